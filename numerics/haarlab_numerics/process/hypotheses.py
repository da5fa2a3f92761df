"""What a test on a t-statistic compares: one effect size or a prior, against a null effect."""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypedDict

from haarlab_numerics.catalog import ALTERNATIVES
from haarlab_numerics.errors import DomainError

PRIORS = ("gaussian", "cauchy", "moment")
MAX_EFFECT = 1e29  # Beyond this, each row would need its own evaluation in Arb.

Number = float | Decimal


class Choice(TypedDict, total=False):
    """The keywords that choose the hypotheses; see `Hypotheses`."""

    delta: Number | None
    delta0: Number
    prior: str | None
    scale: Number | None
    alternative: str | None


@dataclass(frozen=True)
class Hypotheses:
    """Either `delta`, or `prior` and `scale`.

    `delta` alone is that signed effect. With `alternative`, "two-sided" puts half the mass on
    each of ±delta, and "less" means `-|delta|`. A prior is two-sided unless told otherwise.
    """

    delta: Number | None = None
    delta0: Number = 0
    prior: str | None = None
    scale: Number | None = None
    alternative: str | None = None

    def __post_init__(self) -> None:
        if (self.delta is None) == (self.prior is None):
            raise DomainError("Give either delta, or a prior and its scale.")
        if self.alternative not in (None, *ALTERNATIVES):
            raise DomainError(f"alternative must be one of {', '.join(ALTERNATIVES)}.")
        if self.delta0 != 0 and (self.prior or self.alternative):
            raise DomainError("delta0 goes with delta alone, without a prior or an alternative.")
        if self.delta is None:
            if self.prior not in PRIORS:
                raise DomainError(f"prior must be one of {', '.join(PRIORS)}.")
            if self.scale is None or not 0 < float(self.scale) < math.inf:
                raise DomainError("A prior needs a positive, finite scale.")
        elif self.scale is not None:
            raise DomainError("scale goes with a prior, not with delta.")
        elif not all(abs(float(effect)) <= MAX_EFFECT for effect in (self.delta, self.delta0)):
            raise DomainError(
                f"delta and delta0 must be finite, and at most {MAX_EFFECT:g} in size."
            )
        elif self.alternative == "greater" and self.delta < 0:
            raise DomainError('The alternative "greater" needs a positive delta.')

    @property
    def evaluator(self) -> tuple[str, dict[str, Any]]:
        """The name of the function of (t, df, n_eff), and its other arguments."""
        if self.delta is None:
            side = self.alternative or "two-sided"
            return f"log_e_t_{self.prior}", {"scale": self.scale, "alternative": side}
        delta = self.delta
        if self.alternative == "two-sided":
            return "log_e_t_two_sided", {"delta": _with_sign(delta, 1)}
        if self.alternative == "less":
            delta = _with_sign(delta, -1)
        return "log_e_t", {"delta": delta, "delta0": self.delta0}


def _with_sign(value: Number, sign: int) -> Number:
    # Decimal's own minus and abs round to the precision of the current context.
    return value.copy_sign(sign) if isinstance(value, Decimal) else math.copysign(value, sign)
