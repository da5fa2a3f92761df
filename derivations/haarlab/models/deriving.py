"""From a model to its e-statistic. All open-ended work runs in workers with limits."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from haarlab.codegen import MPMATH, UnprintableError
from haarlab.errors import InputError
from haarlab.models import crosschecks, simulation
from haarlab.models.cases import cases
from haarlab.models.model import Model, read_model
from haarlab.models.modules import Source, closed_form_source, quadrature_source
from haarlab.models.premises import premises
from haarlab.models.reduction import Reduction, reduce
from haarlab.models.result import DerivedModel
from haarlab.models.setting import Setting
from haarlab.numeric import NoValue
from haarlab.papers import P1
from haarlab.proof import Claim, CrossCheck, Finding, Status, Trial, Verdict
from haarlab.proof.verdict import examine, unfinished
from haarlab.workers import Unfinished, run_limited
from haarlab_numerics.ball.precision import check_digits
from haarlab_numerics.errors import DomainError, PrecisionError
from haarlab_numerics.models.value import Value

SECONDS = 120.0
DIGITS = 15
_MOST_WRITTEN_OUT = 100  # observations, in a quadrature to more digits than float64 has
_WIJSMAN = (
    "That this ratio is the likelihood ratio of a maximal invariant, and so an e-statistic, is "
    "Wijsman's theorem, which is cited and not derived."
)


def derive(
    model: str | Path | Mapping[str, Any],
    *samples: Sequence[Any],
    parameters: Mapping[str, Any] | None = None,
    digits: int = DIGITS,
    seconds: float = SECONDS,
) -> DerivedModel:
    """Check a model, derive its ratio of Haar integrals, and cross-check that.

    `model` is a TOML file, or a mapping with the same keys. With one or two `samples`, and values
    for the `parameters`, the result holds log e to at most `digits` digits. An int, float,
    Fraction or decimal string means exactly that number. `seconds` limits each stage.
    """
    read = read_model(model)
    if not 0 < seconds < math.inf:
        raise InputError("The time limit must be a positive number of seconds.")
    check_digits(digits)
    if parameters and not samples:
        raise InputError(
            "Values of the parameters need data too; the formula holds for all values."
        )
    values = read.read_values(parameters or {}) if samples else {}

    findings = premises(read, seconds / 4)
    claim = Claim(f"{read.name}.premises", _statement(read), P1("Assumption 1"), lambda _: findings)
    result = DerivedModel(read, examine(claim))
    if result.status is Status.REFUTED:
        return result

    # A search that runs out of time costs only the closed form.
    found = _limited(_search, read, seconds=seconds / 4)
    if isinstance(found, Unfinished):
        found = None, f"the search for a closed form {found.reason}"
    examined = _limited(_examine, read, *found, seconds, seconds=seconds)
    if isinstance(examined, Unfinished):
        return replace(result, ratio=unfinished(_ratio_claim(read, None, ""), examined.reason))
    result = DerivedModel(read, result.premises, *examined)
    if not samples or result.failed or result.source is None:
        return result

    data = [list(sample) for sample in samples]
    value = _limited(_value, read, result.source, data, values, digits, seconds, seconds=seconds)
    if isinstance(value, Unfinished):
        return replace(result, no_value=f"The evaluation {value.reason}.")
    if isinstance(value, DomainError):
        raise InputError(str(value))
    if isinstance(value, PrecisionError):
        return replace(result, no_value=str(value))
    return replace(result, value=value)


def _limited(work: Callable[..., Any], *arguments: Any, seconds: float) -> Any:
    ((_, outcome),) = run_limited(_call, [(work, arguments)], seconds=seconds)
    return outcome


def _call(job: tuple[Callable[..., Any], tuple[Any, ...]]) -> Any:
    return job[0](*job[1])


def _statement(model: Model) -> str:
    laws = (f"{key}: {' and '.join(getattr(model, key))}" for key in ("null", "alternative"))
    return f"These are densities of a {model.support} x, with one support; {'; '.join(laws)}."


def _search(model: Model) -> tuple[Reduction | None, str]:
    return reduce(Setting(model)), "the rules find no closed form"


def _ratio_claim(model: Model, reduction: Reduction | None, why_not: str) -> Claim:
    statement = f"The ratio of the two likelihoods, each integrated over the {model.group} group."
    numeric = Finding(Status.NUMERIC, f"{why_not}; it is evaluated by quadrature over the group")
    evidence = reduction.proof if reduction else numeric
    state = (lambda: reduction.identity) if reduction else None
    name = f"{model.name}.ratio"
    return Claim(name, statement, P1("eq. 5"), lambda _: [evidence], state, remark=_WIJSMAN)


def _examine(
    model: Model, reduction: Reduction | None, why_not: str, seconds: float
) -> tuple[Verdict, Source | None, Source | None]:
    """The verdict on the ratio, the source of its evaluator, and that of a standalone one."""
    claim, setting = _ratio_claim(model, reduction, why_not), Setting(model)
    try:
        source = portable = quadrature_source(model)
    except UnprintableError as error:
        return (
            unfinished(claim, f"the densities cannot be integrated in float64: {error}"),
            None,
            None,
        )
    every = cases(model, source.load())
    closed_form = None
    if reduction:
        # A constant that Arb lacks leaves the closed form as it is, and quadrature to evaluate it.
        with suppress(UnprintableError):
            source = closed_form_source(setting, reduction)
            closed_form = source.load()
            portable = closed_form_source(setting, reduction, MPMATH)

    @claim.check
    def by_quadrature(_: Trial) -> CrossCheck:
        if closed_form:
            return crosschecks.against_quadrature(closed_form, every)
        return crosschecks.against_second_quadrature(setting, every, seconds / 8)

    @claim.check
    def by_simulation(_: Trial) -> CrossCheck:
        if reduction:
            log_e = simulation.closed_form_in_floats(setting, reduction)
            return simulation.by_simulation(log_e, every, spares=(1, 4), most=400_000)
        log_e = simulation.quadrature_in_floats
        return simulation.by_simulation(log_e, every, spares=(1,), most=20_000)

    return examine(claim), source, portable


def _value(
    model: Model,
    source: Source,
    data: list[list],
    values: dict[str, Any],
    digits: int,
    seconds: float,
) -> Value | DomainError | PrecisionError:
    evaluator = source.load()
    try:
        value = evaluator(data, values, digits)
    except (DomainError, PrecisionError) as error:
        return error
    if (
        value.method == "quadrature"
        and digits > DIGITS
        and sum(map(len, data)) <= _MOST_WRITTEN_OUT
    ):
        exact = evaluator.design.read_samples(data), evaluator.design.read_parameters(values)
        with suppress(NoValue):
            finer = crosschecks.in_balls(Setting(model), *exact, digits, seconds / 8)
            if abs(Decimal(finer.text) - Decimal(value.text)) > value.error + finer.error:
                return PrecisionError(f"Two quadratures disagree: {value.text} and {finer.text}.")
            value = min(value, finer, key=lambda each: each.error)
    return value
