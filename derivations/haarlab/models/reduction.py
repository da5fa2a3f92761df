"""The search for a closed form. It is not trusted: the kernel checks each step that it proposes."""

from collections.abc import Iterator
from dataclasses import dataclass

import sympy as sp

from haarlab.models.setting import Setting
from haarlab.proof import Derivation, Identity, Status, above, equals
from haarlab.proof.binders import Binder, binder, free, improper_parts
from haarlab.proof.facts import Facts
from haarlab.proof.matrices import Entry
from haarlab.proof.normal import logarithm
from haarlab.proof.rules import at, known_integral, simplify, substitute
from haarlab.proof.terms import collect, factored
from haarlab.report.text import formula_text


@dataclass(frozen=True)
class Reduction:
    """A derivation of the ratio. The identity names each sum over the data."""

    proof: Derivation
    identity: Identity
    assumed: tuple[sp.Expr, ...]  # positive for the data whose Haar integrals converge

    def in_names(self, expression: sp.Expr) -> sp.Expr:
        return expression.xreplace({sum_: name for name, sum_ in self.identity.names.items()})


def reduce(setting: Setting) -> Reduction | None:
    """The ratio without an integral, if the rules reach that."""
    ratio, assumed = setting.ratio(), list[sp.Expr]()
    variables = setting.symbol("u", positive=True), setting.symbol("t", real=True)
    for _ in range(6):
        domain = setting.domain([above(each) for each in assumed])
        proof = _attempt(Derivation.start(ratio, domain, "P1 eq. 5"), setting, *variables)
        if proof.status is Status.SYMBOLIC:
            sums = sorted(proof.line.atoms(sp.Sum), key=sp.default_sort_key)
            names = {setting.symbol(f"S{k}", real=True): each for k, each in enumerate(sums, 1)}
            right = proof.line.xreplace({each: name for name, each in names.items()})
            return Reduction(proof, Identity(ratio, right, domain, names), tuple(assumed))
        # What an integral asks of the data, such as a spread that is not 0, joins the domain.
        needs = (_asked_of_data(condition.formula, proof.facts) for condition in proof.unmet)
        if not (new := [need for need in dict.fromkeys(needs) if need not in (None, *assumed)]):
            return None
        assumed += new
    return None


def _asked_of_data(statement: sp.Basic | None, facts: Facts) -> sp.Expr | None:
    """A function of the data's sums that is to be positive."""
    if not isinstance(statement, sp.Gt | sp.Ge) or not statement.has(sp.Sum):
        return None
    factors = sp.Mul.make_args(factored(statement.lhs - statement.rhs))
    core = sp.Mul(*(factor for factor in factors if not facts.positive(factor)))
    outside_sums = core.xreplace(dict.fromkeys(core.atoms(sp.Sum), sp.Dummy()))
    return None if outside_sums.has(Entry, sp.Integral) else sp.expand_mul(core)


def _attempt(proof: Derivation, setting: Setting, u: sp.Symbol, t: sp.Symbol) -> Derivation:
    # The kernel cancels an integral from the ratio only once it is in the table's form.
    if (
        not (multiplied := proof.then(simplify(), "multiply the densities out")).unmet
        or len(setting.locations) < 2
    ):
        proof = multiplied
    for variable in filter(None, [*setting.locations, setting.scale]):
        if proof.unmet:
            return proof
        changes = {
            node: _change_of_variable(bound, proof.facts, u, t)
            for node, bound in _innermost(proof.line, variable)
        }
        if None in changes.values():
            return proof
        if not changes:
            continue
        for change in dict.fromkeys(changes.values()):
            if change is not None and change != variable:
                rule = substitute(variable, change, u if change.has(u) else t)
                nodes = [node for node in changes if changes[node] == change]
                why = formula_text(equals(variable, change))
                proof = proof.then(rule if len(nodes) > 1 else at(nodes[0], rule), why)
        if not proof.unmet:
            proof = proof.then(known_integral())
        if not (tidier := proof.then(simplify())).unmet and tidier.line != proof.line:
            proof = tidier
    if proof.unmet or improper_parts(proof.line):
        return proof
    products = proof.line.atoms(sp.Product)
    as_sums = {product: sp.exp(logarithm(product, proof.facts)) for product in products}
    return proof.conclude(proof.line.xreplace(as_sums) if products else None)


def _innermost(line: sp.Expr, variable: sp.Symbol) -> Iterator[tuple[sp.Basic, Binder]]:
    for node in sorted(improper_parts(line), key=sp.default_sort_key):
        if (bound := binder(node)) and bound.variable == variable:
            yield node, bound


def _change_of_variable(bound: Binder, facts: Facts, u: sp.Symbol, t: sp.Symbol) -> sp.Expr | None:
    """What to put for the variable, so that the exponent has only the powers 1, 2 or -1 of it."""
    variable, inside = bound.variable, facts.inside(bound)
    if improper_parts(bound.body):
        return None
    parts = set(collect(logarithm(bound.body, inside), variable)) - {sp.S.One}
    if any(part.has(sp.Sum) for part in parts):
        return None  # the data do not separate from the group element
    additive = sp.log(variable) if variable.is_positive else variable
    if parts <= {additive, additive**2}:
        return sp.exp(t) if variable.is_positive else variable
    # Each other part must be exp(rate · additive), which for a scale is a power.
    rates = [
        sp.expand(sp.expand_log(sp.log(part)) / additive) for part in parts if part != additive
    ]
    if any(variable in free(rate) for rate in rates):
        return None
    if variable.is_positive and len(rates) == 1 and rates[0].is_Rational:
        return 1 / u
    for rate in sorted(rates, key=lambda rate: rate.could_extract_minus_sign(), reverse=True):
        if {sp.cancel(other / rate) for other in rates} <= {1, 2, -1}:
            return u ** (1 / rate) if variable.is_positive else sp.log(u) / rate
    return None
