"""Users' own models: from two densities and a group to a checked e-statistic.

`model` reads one and `premises` checks it. `setting` states the ratio of Haar integrals for the
kernel, `reduction` looks for its closed form, and `modules` prints the evaluator, which
`crosschecks` and `simulation` test at some `cases`. `deriving` runs these in turn.
"""

from haarlab.models.deriving import derive
from haarlab.models.result import DerivedModel

__all__ = ["DerivedModel", "derive"]
