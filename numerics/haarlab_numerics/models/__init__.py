"""What the evaluators that `haarlab derive` writes stand on. It holds no formula of any model."""

from haarlab_numerics.models.design import Design
from haarlab_numerics.models.evaluators import ClosedForm, Quadrature, Value

__all__ = ["ClosedForm", "Design", "Quadrature", "Value"]
