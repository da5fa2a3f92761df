"""False or undefined statements, each with the steps that come nearest to deriving it."""

import pytest
import sympy as sp

from haarlab.papers import STANDARD
from haarlab.proof import (
    Derivation,
    Domain,
    Identity,
    Status,
    counterexample,
    derived,
    differs,
    proved,
    rules,
)
from haarlab.proof.matrices import (
    Cholesky,
    Det,
    Entry,
    Jacobian,
    MatrixIntegral,
    Triangular,
    norm2,
    trace,
    vector,
)
from haarlab.prover import prove

x, y, r = sp.symbols("x y r", real=True)
a, u = sp.symbols("a u", positive=True)
h = sp.Symbol("h", nonnegative=True)
i, j = sp.symbols("i j", integer=True)
n = sp.Symbol("n", integer=True, nonnegative=True)
d, m = sp.symbols("d m", integer=True, positive=True)
A, T, v = Triangular("A", d, d), Triangular("T", d, d), vector("v", d)
DOMAIN = Domain(a, h, r, y, j, n, d, m, A, T, v, where=[j >= 1])
oo, exp, Sum, Integral = sp.oo, sp.exp, sp.Sum, sp.Integral

ENDLESS, ENDLESS_TOO = Integral(1 / x, (x, d, oo)), Integral(1 / u, (u, d, oo))
NO_VALUE = ENDLESS - ENDLESS_TOO
HARMONIC = Sum(1 / (i + a), (i, 1, oo))
ZERO = sp.sin(1) ** 2 + sp.cos(1) ** 2 - 1


def lemma(left, right, domain, *steps):
    def derive(proof):
        for step in steps:
            proof = proof.then(step)
        return proof

    return derived("lemma", STANDARD, lambda: Identity(left, right, domain))(derive)


def decay(rate, variable=x):
    return Integral(exp(-rate * variable), (variable, 0, oo))


def root_decay(rate, variable):
    """It converges for a positive rate, and the table does not have it."""
    return Integral(exp(-rate * variable) / (1 + sp.sqrt(variable) + variable), (variable, 0, oo))


DECAY = lemma(decay(a), 1 / a, Domain(a), rules.known_integral())
LOG = lemma(sp.log(a**2 + a), sp.log(a) + sp.log(a + 1), Domain(a))
SLOPE = lemma(sp.Derivative(r * x**2, x), 2 * r * x, Domain(r, x), rules.differentiate())
VANISHING = Integral(ZERO / x, (x, 1, oo))
BY_A_ZERO_FACTOR = Derivation.start(VANISHING, DOMAIN).then(rules.antiderivative(sp.S.Zero))

DROPPED = {
    "in a telescoping sum": (
        Sum(ENDLESS * (2 * i - d - 1), (i, 1, d)),
        [rules.telescope(lambda k: ENDLESS * k * (k - d))],
        0,
    ),
    "against a substitution's slope": (
        Integral(exp(-x / ENDLESS_TOO) / ENDLESS_TOO, (x, 0, oo)),
        [rules.substitute(x, ENDLESS_TOO * a, a), rules.known_integral()],
        1,
    ),
    "in matching a lemma": (
        sp.log(a**2 + a + NO_VALUE**2),
        [rules.by(LOG)],
        sp.log(a) + sp.log(a + 1),
    ),
    "in matching a lemma's integral": (
        Integral((1 + NO_VALUE) * exp(-a * y), (y, 0, oo)),
        [rules.by(DECAY)],
        1 / a,
    ),
    "as the value of a lemma's symbol": (
        decay(ENDLESS_TOO),
        [rules.by(DECAY, {a: ENDLESS_TOO})],
        1 / ENDLESS_TOO,
    ),
    "in a Cholesky factor": (
        trace(Cholesky(sp.MatMul(1 + NO_VALUE**2, A, A.T))),
        [rules.same_factor(A)],
        trace(A),
    ),
    "in a Jacobian": (Jacobian(sp.MatMul(1 + NO_VALUE, v), v), [rules.triangular_jacobian()], 1),
    "in a Gaussian exponent": (
        MatrixIntegral(exp(HARMONIC * (a + 1) - HARMONIC * a - HARMONIC - norm2(v) / 2), v),
        [rules.gaussian_vector()],
        (2 * sp.pi) ** (d / 2),
    ),
    "by a weight of zero": (
        Sum(i * decay(i), (i, 0, 1)),
        [rules.exchange_integrals(i), rules.simplify(), rules.known_integral()],
        1,
    ),
    "beside a multiple of it by zero": (
        sp.S.Zero,
        [rules.backwards(BY_A_ZERO_FACTOR.conclude(0))],
        VANISHING + NO_VALUE,
    ),
    "beside its like for another range of the index": (
        Sum(decay(j, y) - decay(j, u), (j, -1, 0)) + decay(j),
        [rules.simplify(), rules.known_integral()],
        1 / j,
    ),
    "after its like converged elsewhere": (
        Sum(root_decay(j, y), (j, -1, -1)) * 2 + root_decay(j, x),
        [rules.at(root_decay(j, x), rules.converges())],
        None,
    ),
}

EMPTY = {
    "a mean of no terms": (Sum(1 / n, (i, 1, n)), [], 1),
    "a mean, simplified": (Sum(2 * i / (n * (n + 1)), (i, 1, n)), [rules.simplify()], 1),
    "a mean, telescoped": (Sum(1 / n, (i, 1, n)), [rules.telescope(lambda k: k / n)], 1),
    "a mean, termwise": (n * Sum(1 / n**2, (i, 1, n)), [rules.termwise([1 / n**2])], 1),
    "a geometric mean": (sp.Product(a ** (1 / n), (i, 1, n)), [], a),
    "a mean of no pairs": (Sum(Sum(2 / (d * (d - 1)), (j, 1, i - 1)), (i, 1, d)), [], 1),
    "a mean over no interval": (
        Integral(1 / h, (x, 0, h)),
        [rules.simplify(), rules.antiderivative(x)],
        1,
    ),
    "a factor that leaves and cancels": (
        h * Integral(1 / h**2, (x, 0, h)),
        [rules.termwise([1 / h**2]), rules.antiderivative(x)],
        1,
    ),
    "a substitution onto no interval": (
        Integral(1, (x, 0, 1)),
        [rules.substitute(x, u / h, u, (0, h))],
        Integral(1 / h, (u, 0, h)),
    ),
}

OTHERS = {
    "division by a hidden zero": (a / sp.erf(ZERO), [], None),
    "identities of two sizes": (sp.Identity(d), [], sp.Identity(m)),
    "a sum of two sizes": (trace(sp.MatAdd(sp.Identity(d), sp.Identity(m))), [], 2 * d),
    "a product of two sizes": (norm2(sp.MatMul(v, sp.Identity(1), vector("v", d).T, v)), [], 0),
    "the determinant of a column": (Det(v), [], None),
    "a derivative where the integrand ends": (
        sp.Derivative(Integral(((sp.sqrt(r) + 1) ** 2 - 2 * sp.sqrt(r)) * exp(-x), (x, 0, oo)), r),
        [rules.differentiate()],
        1,
        Domain(r, where=[r >= 0]),
    ),
    "a domain with no point": (abs(r), [], r, Domain(r, where=[r > 1, r < 0])),
}
CASES = DROPPED | EMPTY | OTHERS


def derivation(left, steps, right, domain=DOMAIN):
    proof = Derivation.start(left, domain)
    for step in steps:
        proof = proof.then(step)
    return proof.conclude(right)


@pytest.mark.parametrize("case", CASES)
def test_the_steps_leave_the_statement_open(case):
    assert derivation(*CASES[case]).status is Status.OPEN


@pytest.mark.parametrize("case", EMPTY)
def test_the_steps_succeed_on_a_range_that_is_not_empty(case):
    assert derivation(*EMPTY[case], DOMAIN.narrowed(n > 0, h > 0, d > 1)).unmet == []


@pytest.mark.parametrize("case", EMPTY)
def test_the_search_does_not_overlook_an_empty_range(case):
    left, _, right = EMPTY[case]
    assert prove(left, right, DOMAIN, 0.2) is None


@pytest.mark.parametrize("kind", ["prime", "irrational", "noninteger", "zero"])
def test_a_value_must_bear_out_every_assumption_on_its_symbol(kind):
    symbol = sp.Symbol("s", real=True, **{kind: True})
    same = lemma(sp.erfi(symbol + 1), sp.erfi(symbol + 1), Domain(symbol))
    assert derivation(sp.erfi(2), [rules.by(same, {symbol: 1})], None).status is Status.OPEN


def test_a_lemmas_parameter_does_not_become_its_variable():
    with pytest.raises(NotImplementedError, match="cannot put y"):
        derivation(sp.Derivative(y**3, y), [rules.by(SLOPE, {r: y, x: y})], 2 * y**2)


def test_no_branch_is_chosen_by_quadrature():
    assert Derivation.start(abs(decay(a) - 1), DOMAIN).unmet


def test_the_facts_about_a_matrix_do_not_hold_of_a_variable_of_that_name():
    gap = Entry(T, 1, 1) - 1
    start = MatrixIntegral(abs(gap + 1) * exp(abs(gap) - norm2(T)), T)
    proof = Derivation.start(start, DOMAIN.narrowed(gap > 0)).then(rules.complete_square())
    assert proof.line.has(sp.Abs)


def test_a_size_that_varies_with_the_index_stays_under_the_sum():
    w = vector("w", i)
    start = Sum(MatrixIntegral(exp(-norm2(w)), w), (i, 1, d))
    proof = Derivation.start(start, DOMAIN.facts).then(rules.exchange_integrals(i))
    assert proof.unmet


@pytest.mark.parametrize(
    "statement",
    [differs(sp.erf(ZERO)), sp.Eq(ENDLESS, ENDLESS)],
    ids=str,
)
def test_a_doubtful_statement_is_not_proved(statement):
    assert proved("it", statement, Domain(a)).status is Status.OPEN


def test_a_hidden_zero_refutes_nothing():
    assert counterexample("it", {}, sp.erf(ZERO), "==", 0).status is Status.OPEN
