"""Whether arguments lie in a function's domain. NaN never does."""

from collections.abc import Iterator, Sequence

import sympy as sp

from haarlab.codegen import NUMPY, Formula, Table
from haarlab.proof import Claim, at_least
from haarlab.proof.definedness import assumptions_about
from haarlab.results.p1 import chi, hotelling
from haarlab.results.p1.t_tests import cauchy_prior, noncentral_t, t_priors, t_test

_PRIORS = ("log_e_t_gaussian", "log_e_t_moment", "log_e_t_cauchy")


def formulas() -> Iterator[Formula | Table]:
    for formula in _formulas():
        yield formula
        for name in _PRIORS if formula.name == "prior" else (formula.name,):
            yield _table(name, formula)


def _formulas() -> Iterator[Formula]:
    t, df, n_eff, delta = t_priors.two_sided.identity.domain.symbols
    yield _formula("log_chi_mgf", chi.mgf, (chi.k, chi.a))
    yield _formula("log_e_t", t_priors.two_sided, (t, df, n_eff, delta, t_test.delta0), t)
    yield _formula("log_e_t_two_sided", t_priors.two_sided, (t, df, n_eff, delta), t)
    # The scale is positive just where the variance is.
    yield _formula("prior", t_priors.gaussian, (t, df, n_eff, cauchy_prior.scale), t)
    yield _formula("nct_logpdf", noncentral_t.density, (t, t_test.df, noncentral_t.nc), t)
    t2, gamma = hotelling.t2, hotelling.gamma
    arguments = (t2, hotelling.n, hotelling.d, gamma)
    yield _formula("log_e_hotelling", hotelling.likelihood_ratio, arguments, t2, (t2, gamma))


def _table(name: str, formula: Formula) -> Table:
    """The same conditions as data, for exact arguments and for messages."""
    conditions = formula.values
    intervals = []
    for symbol in formula.arguments:
        own = [each for each in conditions if each.free_symbols == {symbol}]
        lower = [each for each in own if each.lhs == symbol and each.rel_op in (">", ">=")]
        tightest = max(lower, key=lambda each: (each.rhs, each.rel_op == ">"), default=None)
        bound = ("", 0) if tightest is None else (tightest.rel_op, int(tightest.rhs))
        intervals.append((symbol.name, *bound, not any(each.rhs is sp.oo for each in own)))
    together = sorted(
        str(each).replace(" + Abs(t)", " + |t|")
        for each in conditions
        if len(each.free_symbols) > 1
    )
    description = "Each argument's lower bound and whether it may be infinite; joint conditions."
    return Table(name.upper(), (intervals, together), formula.claim, description)


def _formula(
    name: str,
    claim: Claim,
    arguments: Sequence[sp.Symbol],
    may_be_infinite: sp.Symbol | None = None,
    may_be_zero: Sequence[sp.Symbol] = (),
) -> Formula:
    """The claim's domain, with the ends at which the evaluator gives the limit."""
    # Plain symbols keep SymPy from deciding the conditions by the symbols' own assumptions.
    plain = {symbol: sp.Symbol(symbol.name) for symbol in arguments}
    conditions = []
    for statement in claim.identity.domain.where:
        # Only the sign of df + t² counts, and t² would underflow.
        sides = (side.subs(t_test.t**2, abs(t_test.t)).xreplace(plain) for side in statement.args)
        conditions.append(statement.func(*sides))
    for symbol, value in plain.items():
        size = value if symbol.is_nonnegative else abs(value)
        conditions += (
            [at_least(value)] if symbol in may_be_zero else assumptions_about(symbol, value)
        )
        if symbol != may_be_infinite:
            conditions.append(sp.Lt(size, sp.oo, evaluate=False))
        elif not any(condition.has(value) for condition in conditions):
            conditions.append(at_least(size))  # False for NaN alone.
    # They stay apart, because NumPy is slow to join an array of truths with a single one.
    inside = tuple(sorted(set(conditions), key=str))
    description = "The conditions of the domain."
    return Formula(name, tuple(plain.values()), inside, claim.id, description, targets=(NUMPY,))
