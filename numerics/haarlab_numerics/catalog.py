"""What each evaluator takes and computes, as data. Importing this loads no numerical library."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from haarlab_numerics.generated import catalog_tables

ALTERNATIVES = ("two-sided", "greater", "less")


class Argument(NamedTuple):
    """One argument. It is required if `default` is None. A number is finite unless `infinite`."""

    name: str
    kind: Literal["number", "vector", "matrix", "choice"] = "number"
    default: int | str | None = None
    above: int | None = None
    at_least: int | None = None
    infinite: bool = False

    @property
    def domain(self) -> str:
        if self.kind == "choice":
            return f"{self.name} one of {', '.join(ALTERNATIVES)}"
        if self.kind != "number":
            return f"{self.name} a finite {self.kind}"
        bound = "real"
        if self.above is not None:
            bound = f"> {self.above}"
        if self.at_least is not None:
            bound = f">= {self.at_least}"
        return f"{self.name} {bound}{' or infinite' if self.infinite else ''}"


class Function(NamedTuple):
    """One evaluator, the same in `hn`, `hn.mp` and `hn.ball`."""

    name: str
    summary: str
    arguments: tuple[Argument, ...]
    condition: str = ""  # What the domain asks of the arguments together.

    @property
    def domain(self) -> str:
        parts = [argument.domain for argument in self.arguments]
        return "; ".join([*parts, self.condition] if self.condition else parts)

    @property
    def claim(self) -> str:
        """The id of the claim that the evaluator is generated from."""
        return getattr(catalog_tables, self.name.upper())[0]

    @property
    def formula(self) -> str:
        """That claim's closed form, as text."""
        return getattr(catalog_tables, self.name.upper())[1]


_T = Argument("t", infinite=True)
_T_TEST = (_T, Argument("df", at_least=0), Argument("n_eff", above=0))
_PRIOR = (*_T_TEST, Argument("scale", above=0), Argument("alternative", "choice", "two-sided"))
_EFFECTS = (Argument("delta"), Argument("delta0", default=0))
_HAS_A_SIGN = "t is not 0 if df is 0"

FUNCTIONS: Mapping[str, Function] = {
    function.name: function
    for function in (
        Function(
            "log_chi_mgf",
            "log E exp(a R), where R is chi with k degrees of freedom",
            (Argument("k", above=0), Argument("a")),
        ),
        Function("log_e_t", "t-test, delta against delta0", (*_T_TEST, *_EFFECTS), _HAS_A_SIGN),
        Function(
            "log_e_t_two_sided",
            "t-test, half the prior mass on each of delta and -delta",
            (*_T_TEST, Argument("delta")),
            _HAS_A_SIGN,
        ),
        Function("log_e_t_gaussian", "t-test, normal prior", _PRIOR, _HAS_A_SIGN),
        Function("log_e_t_cauchy", "t-test, Cauchy prior", _PRIOR, _HAS_A_SIGN),
        Function("log_e_t_moment", "t-test, normal moment prior", _PRIOR, _HAS_A_SIGN),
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
            (
                Argument("t2", at_least=0, infinite=True),
                Argument("n"),
                Argument("d", at_least=1),
                Argument("gamma", at_least=0),
            ),
            "n > d",
        ),
        Function(
            "nct_logpdf",
            "log density of the noncentral t distribution",
            (_T, Argument("df", above=0), Argument("nc")),
        ),
    )
}
