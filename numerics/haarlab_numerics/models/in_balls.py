"""A closed form in Arb's ball arithmetic, which is how haarlab itself evaluates one."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from flint import arb

from haarlab_numerics.ball import chi
from haarlab_numerics.ball.precision import enclose
from haarlab_numerics.ball.rounding import round_to_decimal
from haarlab_numerics.errors import PrecisionError
from haarlab_numerics.models.closed_form import ClosedForm
from haarlab_numerics.models.value import Value

IN_BALLS: dict[str, Callable[..., arb]] = {
    "log_chi_mgf": chi.log_mgf,
    "log_gamma": arb.lgamma,
    "log_besselk": lambda order, z: z.bessel_k(order, scaled=True).log() - z,
    "besselk": lambda order, z: z.bessel_k(order),
    "besseli": lambda order, z: z.bessel_i(order),
    "lowergamma": lambda a, z: z.gamma_lower(a),
    "uppergamma": lambda a, z: z.gamma_upper(a),
    "zeta": lambda s: s.zeta(),
}


class InBalls(ClosedForm):
    """Each digit is proved, at whatever precision the cancellation demands."""

    def __call__(
        self, data: Sequence[Sequence[Any]], parameters: Mapping[str, Any], digits: int = 15
    ) -> Value:
        problem = partial(self.at, *self.read(data, parameters), arb, IN_BALLS)
        try:
            text = round_to_decimal(problem, digits)
        except PrecisionError:
            if not enclose(problem, digits).contains(0):
                raise
            text = "0"  # to thousands of places, as when the data cannot tell the two laws apart
        return Value(text, Decimal(f"5e{Decimal(text).adjusted() - digits}"), "closed form")
