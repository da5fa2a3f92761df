"""A model's evaluator as the text of a module. haarlab itself runs the same text."""

from collections.abc import Sequence
from typing import Any

import sympy as sp

from haarlab.codegen import ARB, NUMPY, Formula, UnprintableError, module_source
from haarlab.codegen.expressions import Body, identifier
from haarlab.codegen.targets import Target
from haarlab.models.logarithms import log_of_closed_form, log_of_density, switches, without_cases
from haarlab.models.model import HYPOTHESES, Model
from haarlab.models.reduction import Reduction
from haarlab.models.setting import Setting
from haarlab.proof.binders import binder
from haarlab.proof.matrices import Entry
from haarlab.reading.names import spelt_out
from haarlab_numerics.models.special import IN_BALLS, IN_FLOATS

_SUMMARY = """log e for the model {name}, under the {group} group.

Null: {null}
Alternative: {alternative}

Written by `haarlab derive`; it runs without SymPy. `log_e` gives a float, and
`evaluator([data], {{name: value}}, digits)` a decimal with its error bound."""

_ENTRY = '''

def log_e({samples}{keywords}) -> float:
    """The natural logarithm of the e-statistic. Numbers and decimal strings are taken exactly."""
    return float(evaluator([{lists}], {{{values}}}, digits=17))
'''


def load(source: str) -> Any:
    """The ClosedForm or Quadrature of a module written here. No user's text is code in it."""
    namespace: dict[str, Any] = {}
    exec(compile(source, "<haarlab derive>", "exec"), namespace)
    return namespace["evaluator"]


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


def closed_form_module(setting: Setting, reduction: Reduction) -> str:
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
    return _module(model, "ClosedForm", [*formulas, *spreads], ARB, parts)


def quadrature_module(model: Model) -> str:
    formulas, pairs = [], {}
    for number, (text, label) in enumerate(model.labelled.items(), start=1):
        density = model.density(text)
        constant, varying = log_of_density(density).as_independent(model.x, as_Add=True)
        # The constants come last and together, so that they cost one addition of arrays.
        terms = (*sp.Add.make_args(varying), *sp.Add.make_args(constant))
        name, kinks = f"log_density_{number}", "None"
        formulas.append(
            _formula(model, name, [model.x], terms, f"The terms of the log of {label}.")
        )
        if found := switches(without_cases(density), model.x):
            kinks = f"switches_{number}"
            formulas.append(_formula(model, kinks, [model.x], found, "These are 0 at its kinks."))
        pairs[text] = f"({name}, {kinks})"
    parts = [
        f"{key}={_listed([pairs[text] for text in getattr(model, key)])}" for key in HYPOTHESES
    ]
    return _module(model, "Quadrature", formulas, NUMPY, parts)


def _formula(
    model: Model, name: str, arguments: Sequence[sp.Symbol], value: Any, description: str
) -> Formula:
    """A function of the arguments and then of all the parameters."""
    spelt = {s: sp.Symbol(spelt_out(s.name), **s.assumptions0) for s in model.parameters}
    values = tuple(without_cases(each).xreplace(spelt) for each in sp.flatten([value]))
    value = values if isinstance(value, tuple) else values[0]
    return Formula(name, [*arguments, *spelt.values()], value, model.name, description)


def _module(
    model: Model, kind: str, formulas: list[Formula], target: Target, parts: list[str]
) -> str:
    texts = {key: "; ".join(getattr(model, key)) for key in HYPOTHESES}
    summary = _SUMMARY.format(name=model.name, group=model.group, **texts)
    conditions, where = _conditions(model)
    sections = [_functions(formulas, target, summary)]
    if conditions and target is ARB:
        sections = [_functions([*formulas, *conditions], ARB, summary)]
    elif conditions:
        sections.append(_functions(conditions, ARB, "").removeprefix('""""""'))
    heads, _, bodies = zip(*(section.partition("\n\n\ndef ") for section in sections), strict=True)
    imports = f"\nfrom haarlab_numerics.models import {', '.join(sorted(['Design', kind]))}"
    kinds = {spelt_out(name): each for name, each in model.kinds.items()}
    design = (
        f"Design(\n        {model.group!r},\n        {model.support!r},\n"
        f"        samples={model.samples},\n"
        f"        separate_locations={model.separate_locations},\n"
        f"        parameters={kinds!r},\n        where={_listed(where)},\n    )"
    )
    arguments = "".join(f"    {part},\n" for part in (design, *parts))
    functions = "".join(f"\n\ndef {body}" for body in bodies)
    ending = f"\n\nevaluator = {kind}(\n{arguments})\n{_entry(model)}"
    return "".join(heads) + f"\n{imports}\n{functions}{ending}"


def _functions(formulas: list[Formula], target: Target, summary: str) -> str:
    for formula in formulas:
        library = IN_BALLS if target is ARB else IN_FLOATS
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
        entries.append(f"({text!r}, {condition.rel_op!r}, {name})")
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
