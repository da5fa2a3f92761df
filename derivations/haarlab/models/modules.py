"""A model's evaluator as the text of a module, for haarlab to run or for a user to take away."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import sympy as sp
from flint import fmpq

from haarlab.codegen import ARB, MPMATH, NUMPY, Formula, UnprintableError, module_source
from haarlab.codegen.expressions import Body, identifier
from haarlab.codegen.targets import Target
from haarlab.models.logarithms import (
    components,
    log_of_closed_form,
    log_of_density,
    switches,
    without_cases,
)
from haarlab.models.model import HYPOTHESES, Model
from haarlab.models.reduction import Reduction
from haarlab.models.setting import Setting
from haarlab.models.standalone import with_copies
from haarlab.proof.binders import binder
from haarlab.proof.matrices import Entry, NonzeroEntries
from haarlab.reading.names import spelt_out
from haarlab_numerics.ball.exact import exact, is_infinite
from haarlab_numerics.errors import DomainError
from haarlab_numerics.models.in_balls import IN_BALLS
from haarlab_numerics.models.in_mpmath import in_mpmath
from haarlab_numerics.models.special import IN_FLOATS

# For each target: the module and the class that run its functions, and what they may ask for.
_RUNNERS: dict[Target, tuple[str, str, dict[str, Any]]] = {
    ARB: ("in_balls", "InBalls", IN_BALLS),
    MPMATH: ("in_mpmath", "InMpmath", in_mpmath()),
    NUMPY: ("quadrature", "Quadrature", IN_FLOATS),
}

_SUMMARY = """log e for the model {name}, under the {group} group.

Null: {null}
Alternative: {alternative}

Written by `haarlab derive`, which it does not need. `log_e` gives a float, and \
`evaluator([data], {{name: value}}, digits)` a decimal with its estimated error. The model's \
formulas come first, then code that is the same for every model, and last those two."""

_ENTRY = '''

def log_e({samples}{keywords}) -> float:
    """The natural logarithm of the e-statistic. Numbers and decimal strings are taken exactly."""
    return float(evaluator([{lists}], {{{values}}}, digits=17))
'''


@dataclass(frozen=True)
class Source:
    """Generated functions, and last the lines that make an evaluator of them."""

    sections: tuple[str, ...]

    def load(self) -> Any:
        """The evaluator, which reads numbers as haarlab does. No user's text is code in it."""
        namespace: dict[str, Any] = {}
        exec(compile("\n".join(self.sections), "<haarlab derive>", "exec"), namespace)
        evaluator = namespace["evaluator"]
        return replace(evaluator, design=replace(evaluator.design, exact=_finite))

    def standalone(self) -> str:
        return with_copies(*self.sections)


def _finite(given: Any, name: str) -> fmpq:
    if is_infinite(value := exact(given, name)):
        raise DomainError(f"{name} must be finite.")
    return value


def closed_form_formulas(setting: Setting, reduction: Reduction) -> list[Formula]:
    """The term of each sum, and last the logarithm of the ratio."""
    model, names, formulas = setting.model, reduction.identity.names, []
    for name, total in names.items():
        term = binder(total).body.replace(Entry, lambda *_: model.x)  # type: ignore[union-attr]
        formulas.append(_formula(model, f"term_of_{name}", [model.x], term, f"A term of {name}."))
    log = log_of_closed_form(reduction.identity.right)
    return [*formulas, _formula(model, "log_ratio", [*setting.sizes, *names], log, "log e.")]


def density_formula(model: Model, text: str) -> Formula:
    """A density as it was typed, with no logarithm taken."""
    return _formula(model, "density", [model.x], model.density(text), model.labelled[text])


def sample_of(setting: Setting, total: sp.Expr) -> int:
    return next(k for k, sample in enumerate(setting.samples) if total.has(sample))


def closed_form_source(setting: Setting, reduction: Reduction, target: Target = ARB) -> Source:
    model, names = setting.model, reduction.identity.names
    formulas = closed_form_formulas(setting, reduction)
    terms = zip(names.values(), formulas, strict=False)
    sums = [f"({sample_of(setting, total)}, {term.name})" for total, term in terms]
    arguments, purpose = [*setting.sizes, *names], "Positive if the Haar integrals converge."
    spreads = [
        _formula(model, f"spread_{number}", arguments, named, purpose)
        for number, named in enumerate(map(reduction.in_names, reduction.assumed), start=1)
        if not named.has(sp.Sum)
    ]
    parts = [f"sums={_listed(sums)}", "log_ratio=log_ratio"]
    parts.append(f"converges_if_positive={_listed([each.name for each in spreads])}")
    parts.append(f"needs_nonzero_data={isinstance(setting.samples[0], NonzeroEntries)}")
    return _source(model, [*formulas, *spreads], target, parts)


def quadrature_source(model: Model) -> Source:
    formulas, functions = [], {}
    for number, (text, label) in enumerate(model.labelled.items(), start=1):
        density = model.density(text)
        constant, varying = log_of_density(density).as_independent(model.x, as_Add=True)
        # The constants come last and together, so that they cost one addition of arrays.
        terms = (*sp.Add.make_args(varying), *sp.Add.make_args(constant))
        wanted = [
            ("log_density", terms, f"The terms of the log of {label}."),
            ("switches", switches(without_cases(density), model.x), "These are 0 at its kinks."),
            ("components", components(varying), "The logs of what it is a sum of, up to a factor."),
        ]
        names = [f"{name}_{number}" if value else "None" for name, value, _ in wanted]
        for name, (_, value, purpose) in zip(names, wanted, strict=True):
            formulas += [_formula(model, name, [model.x], value, purpose)] if value else []
        functions[text] = f"({', '.join(names)})"
    parts = [
        f"{key}={_listed([functions[text] for text in getattr(model, key)])}" for key in HYPOTHESES
    ]
    return _source(model, formulas, NUMPY, parts)


def _formula(
    model: Model, name: str, arguments: Sequence[sp.Symbol], value: Any, description: str
) -> Formula:
    """A function of the arguments and then of all the parameters."""
    spelt = {s: sp.Symbol(spelt_out(s.name), **s.assumptions0) for s in model.parameters}
    values = tuple(without_cases(each).xreplace(spelt) for each in sp.flatten([value]))
    value = values if isinstance(value, tuple) else values[0]
    return Formula(name, [*arguments, *spelt.values()], value, model.name, description)


def _source(model: Model, formulas: list[Formula], target: Target, parts: list[str]) -> Source:
    texts = {key: "; ".join(getattr(model, key)) for key in HYPOTHESES}
    summary = _SUMMARY.format(name=model.name, group=model.group, **texts)
    module, runner, library = _RUNNERS[target]
    sections = [_functions(formulas, target, library, summary)]
    imports = [f"from haarlab_numerics.models.{module} import {runner}"]
    imports.append("from haarlab_numerics.models.design import Design")
    conditions, where = _conditions(model)
    if conditions:
        sections.append(_functions(conditions, MPMATH, {}, "Conditions on the parameters."))
        imports.append("from haarlab_numerics.models.conditions import satisfied")
        imports.append("from functools import partial")
    kinds = {spelt_out(name): each for name, each in model.kinds.items()}
    design = (
        f"Design(\n        {model.group!r},\n        {model.support!r},\n"
        f"        samples={model.samples},\n"
        f"        separate_locations={model.separate_locations},\n"
        f"        parameters={kinds!r},\n        where={_listed(where)},\n    )"
    )
    arguments = "".join(f"    {part},\n" for part in (design, *parts))
    ending = f"evaluator = {runner}(\n{arguments})\n{_entry(model)}"
    return Source((*sections, "\n".join([*imports, ending])))


def _functions(
    formulas: list[Formula], target: Target, library: dict[str, Any], summary: str
) -> str:
    for formula in formulas:
        if missing := Body(formula, target).callables - library.keys():
            raise UnprintableError(f"{min(missing)} has no {target.name} form")
    return module_source(formulas, target, summary)


def _conditions(model: Model) -> tuple[list[Formula], list[str]]:
    formulas, entries = [], []
    for number, condition in enumerate(model.conditions(), start=1):
        text = str(condition)
        if condition.rel_op in ("<", "<="):
            condition = condition.reversed
        side, name = condition.lhs - condition.rhs, f"condition_{number}"
        formulas.append(_formula(model, name, [], side, f"It must be {condition.rel_op} 0."))
        entries.append(f"({text!r}, partial(satisfied, {name}, {condition.rel_op!r}))")
    return formulas, entries


def _entry(model: Model) -> str:
    samples, keywords = ["x", "y"][: model.samples], dict[str, str]()
    for name in map(spelt_out, model.kinds):
        keyword = identifier(name)
        while keyword in (*samples, *keywords.values(), "evaluator", "float"):
            keyword += "_"
        keywords[name] = keyword
    return _ENTRY.format(
        samples=", ".join(samples),
        keywords="".join(f", {keyword}" for keyword in keywords.values()),
        lists=", ".join(samples),
        values=", ".join(f"{name!r}: {keyword}" for name, keyword in keywords.items()),
    )


def _listed(items: Sequence[str]) -> str:
    return f"[{', '.join(items)}]"
