"""Numerical values of SymPy expressions, in Arb's balls.

Closed forms and finite sums get enclosures. Integrals, series and difference quotients get a
cautious estimate of their error. Whatever does not settle raises an error and gives no number.
"""

from haarlab.numeric.evaluation import Estimate, Evaluator, evaluate
from haarlab.numeric.failures import Divergent, NoValue, Undecided, Undefined

__all__ = ["Divergent", "Estimate", "Evaluator", "NoValue", "Undecided", "Undefined", "evaluate"]
