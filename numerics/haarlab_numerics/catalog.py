"""What each evaluator takes and computes, as data. Importing this loads no numerical library."""

import importlib
import math
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

ALTERNATIVES = ("two-sided", "greater", "less")


class Argument(NamedTuple):
    """One argument. It is required if `default` is None."""

    name: str
    kind: Literal["number", "vector", "matrix", "choice"] = "number"
    default: int | str | None = None


class Interval(NamedTuple):
    """What one number may be. `relation` compares it with `least`, or is empty."""

    relation: str = ""
    least: int = 0
    infinite: bool = False

    def holds(self, value: Any) -> bool:
        if isinstance(value, float) and math.isinf(value) and not self.infinite:
            return False
        return (
            value > self.least if self.relation == ">" else not self.relation or value >= self.least
        )

    def __str__(self) -> str:
        bound = f"{self.relation} {self.least}" if self.relation else "real"
        return f"{bound} or infinite" if self.infinite else bound


class Function(NamedTuple):
    """One evaluator, the same in `hn`, `hn.mp` and `hn.ball`."""

    name: str
    summary: str
    arguments: tuple[Argument, ...]
    shapes: str = ""  # What a function of raw data asks of them. The others' domains are generated.

    def interval(self, argument: str) -> Interval:
        """The part of the claim's domain that is about this number alone."""
        return Interval() if self.shapes else _intervals(self.name)[argument]

    @property
    def domain(self) -> str:
        together = (self.shapes,) if self.shapes else _generated("domains", self.name)[1]
        return "; ".join([*map(self._domain_of, self.arguments), *together])

    @property
    def claim(self) -> str:
        """The id of the claim that the evaluator is generated from."""
        return _generated("catalog", self.name)[0]

    @property
    def formula(self) -> str:
        """That claim's closed form, as text."""
        return _generated("catalog", self.name)[1]

    def _domain_of(self, argument: Argument) -> str:
        if argument.kind == "choice":
            return f"{argument.name} one of {', '.join(ALTERNATIVES)}"
        if argument.kind == "number":
            return f"{argument.name} {self.interval(argument.name)}"
        return f"{argument.name} a finite {argument.kind}"


def _generated(tables: str, function: str) -> Any:
    """Loaded late, because `haarlab generate` reads this catalog in order to write them."""
    module = importlib.import_module(f"haarlab_numerics.generated.{tables}_tables")
    return getattr(module, function.upper())


@cache
def _intervals(function: str) -> dict[str, Interval]:
    return {name: Interval(*rest) for name, *rest in _generated("domains", function)[0]}


def _numbers(names: str) -> tuple[Argument, ...]:
    return tuple(map(Argument, names.split()))


_PRIOR = (*_numbers("t df n_eff scale"), Argument("alternative", "choice", "two-sided"))
_EFFECTS = (Argument("delta"), Argument("delta0", default=0))

FUNCTIONS: Mapping[str, Function] = {
    function.name: function
    for function in (
        Function(
            "log_chi_mgf",
            "log E exp(a R), where R is chi with k degrees of freedom",
            _numbers("k a"),
        ),
        Function("log_e_t", "t-test, delta against delta0", (*_numbers("t df n_eff"), *_EFFECTS)),
        Function(
            "log_e_t_two_sided",
            "t-test, half the prior mass on each of delta and -delta",
            _numbers("t df n_eff delta"),
        ),
        Function("log_e_t_gaussian", "t-test, normal prior", _PRIOR),
        Function("log_e_t_cauchy", "t-test, Cauchy prior", _PRIOR),
        Function("log_e_t_moment", "t-test, normal moment prior", _PRIOR),
        Function(
            "log_e_lower_triangular",
            "normal mean under the lower-triangular group, delta against delta0",
            (Argument("x", "matrix"), Argument("delta", "vector"), Argument("delta0", "vector", 0)),
            "x is n by d, of rank d; delta and delta0 have d entries, or one for all",
        ),
        Function(
            "log_e_regression",
            "coefficient of x in the regression of y on x and z, delta against delta0",
            (Argument("y", "vector"), Argument("x", "vector"), Argument("z", "matrix"), *_EFFECTS),
            "y and x have n entries; z is n by d, of rank d; y is not in the span of z",
        ),
        Function(
            "log_e_hotelling",
            "likelihood ratio of Hotelling's T-squared",
            _numbers("t2 n d gamma"),
        ),
        Function(
            "nct_logpdf",
            "log density of the noncentral t distribution",
            _numbers("t df nc"),
        ),
    )
}
