from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import flint
import mpmath
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from haarlab.numeric import Divergent, Estimate, Evaluator, Undecided, Undefined, evaluate
from haarlab.proof.functions import log_chi_mgf
from haarlab.reading import parse_expression, read_symbols
from haarlab.reading.names import FUNCTIONS


def value_of(text, digits=25):
    return evaluate(parse_expression(text, {}, as_written=True), digits=digits)


@pytest.mark.parametrize("name", sorted(FUNCTIONS))
@pytest.mark.parametrize("last", ["3/8", "-5/2", "7/2"])
def test_each_function_is_sympys_on_its_branches_too(name, last):
    leading = ["2", "5/4", "1/4"][: FUNCTIONS[name][1][0] - 1]
    text = f"{name}({', '.join([*leading, last])})"
    try:
        ours = complex(value_of(text).value)
    except Undecided:  # Outside the real domain, no value is as good as the right one.
        assert last != "3/8"
        return
    try:
        theirs = complex(parse_expression(text, {}).evalf(20))
    except ValueError, TypeError:
        pytest.skip("SymPy has no value here")
    assert ours == pytest.approx(theirs, rel=1e-12)


@pytest.mark.parametrize(
    ("text", "closed_form"),
    [
        ("Integral(x^(10^-6 - 1), (x, 0, 1))", "10^6"),
        ("Integral(log(x) * x^(10^-9 - 1), (x, 0, 1))", "-10^18"),
        ("Integral(exp(-x/10^40), (x, 0, oo))", "10^40"),
        ("Integral(exp(-(log(x) - 10^9)^2) / x, (x, 0, oo))", "sqrt(pi)"),
        ("Integral(exp(-x^2) * cosh(1000*x), (x, -oo, oo))", "sqrt(pi) * exp(250000)"),
        ("Integral(exp(-x^2) * cos(20*x), (x, -oo, oo))", "sqrt(pi) * exp(-100)"),
        ("Integral(exp(-x^2) + exp(-cosh(x - 10^5)), (x, -oo, oo))", "sqrt(pi) + 2*besselk(0, 1)"),
        ("Integral(exp(-x) * (1 + (x/7358)^19999), (x, 0, oo))", "1 + 19999!/7358^19999"),
        ("hyper((), (3/2,), 1/4)", "sinh(1)"),
        ("Integral(cos(x)^2000, (x, 0, 10*pi))", "10*pi * binomial(2000, 1000) / 2^2000"),
        ("Integral(log(x) * sin(x) / x, (x, 0, oo))", "-EulerGamma * pi / 2"),
        ("Integral(x * sin(x^3), (x, 0, oo))", "gamma(2/3) * sqrt(3) / 6"),
        ("Integral(floor(x), (x, 10, 0))", "-45"),
        ("Integral(x*y, (y, 0, x), (x, 0, 1))", "1/8"),
        ("Integral(exp(-x - 2*y), (y, x, oo), (x, 0, oo))", "1/6"),
        ("Sum((-1)^j / sqrt(j), (j, 1, oo))", "(sqrt(2) - 1) * zeta(1/2)"),
        ("Sum((1 + (-1)^j) / j^2, (j, 1, oo))", "pi^2 / 12"),
        ("Sum((-50)^j / j!, (j, 0, oo))", "exp(-50)"),
        ("Sum(0.9999^j, (j, 0, oo))", "10000"),
        ("Sum(floor(j/3), (j, 1, 9))", "12"),
        ("Product(1 - 1/j^2, (j, 2, oo))", "1/2"),
        ("Limit((2^h - 1) / h, h, 0)", "log(2)"),
    ],
)
def test_the_ball_holds_the_true_value_and_has_the_digits(text, closed_form):
    found = value_of(text)
    assert found.digits >= 25
    assert found.ball.real.overlaps(value_of(closed_form, 60).ball.real)


@pytest.mark.parametrize(
    "text",
    [
        "Integral(1/x, (x, -1, 1))",
        "Integral(x, (x, -oo, oo))",
        "Integral(sin(x), (x, 0, oo))",
        "Integral(tan(x), (x, 0, pi))",
        "Integral(1/(x*log(x)), (x, 2, oo))",
        "Integral(sin(x)^2/x, (x, 1, oo))",
        "Integral(exp(-x) + 10^-100, (x, 0, oo))",
        "Integral(1/(x^3 - 2), (x, 0, 3))",
        "0 * Integral(exp(exp(x)), (x, 0, oo))",
        "Sum(1/j, (j, 1, oo))",
        "Sum(2^j, (j, 0, oo))",
        "Sum((-1)^j * j/(j + 1), (j, 0, oo))",
        "Sum(j!/1000^j, (j, 0, oo))",
    ],
)
def test_divergence_is_said(text):
    with pytest.raises(Divergent, match="diverges"):
        value_of(text)


@pytest.mark.parametrize("text", ["0/0", "0 * log(0)", "gamma(-1)", "1/sin(pi)"])
def test_poles(text):
    with pytest.raises(Undefined):
        value_of(text)


def test_the_chi_moment_function_where_its_closed_form_cancels():
    assert evaluate(log_chi_mgf(1000, -10)).text(20) == "-292.46793862439226652"


def test_many_digits_as_an_mpmath_number():
    found = value_of("Integral(4/(1 + x^2), (x, 0, 1))", 100).value
    with mpmath.workdps(110):
        assert abs(found - mpmath.pi) < mpmath.mpf(10) ** -100


def test_only_closed_forms_count_as_enclosures():
    assert value_of("Sum(gamma(j/3), (j, 1, 5))").rigorous
    assert not value_of("1 + Integral(exp(x), (x, 0, 1))").rigorous


def test_threads_leave_the_precision_alone():
    before = flint.ctx.prec
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda d: value_of("Integral(exp(-x), (x, 0, oo))", d), [10, 60, 20, 40])
        assert all(estimate.ball.contains(1) for estimate in found)
    assert flint.ctx.prec == before


SYMBOLS = read_symbols({"k": "positive", "m": "real", "s": "positive"})
SHIFTED, GAMMA = (
    Evaluator(parse_expression(text, SYMBOLS, as_written=True))
    for text in ("Integral(Abs(x-m)^(k-1)*exp(-Abs(x-m)/s), (x, -oo, oo))", "2*gamma(k)*s^k")
)
SCALES = st.builds(lambda m, e: m * Fraction(10) ** e, st.integers(1, 99), st.integers(-3, 2))


@given(SCALES, SCALES, st.integers(-(10**12), 10**12), st.booleans())
def test_a_peak_of_any_shape_anywhere(k, s, m, second_opinion):
    point = dict(zip(SYMBOLS.values(), (k, sp.Rational(m, 7), s), strict=True))
    found = SHIFTED(point, 20, second_opinion=second_opinion)
    assert found.digits >= 20
    assert found.ball.overlaps(GAMMA(point, 40).ball)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Integral(exp(-10^400*t), (t, 0, oo))*10^400", 1),
        ("Integral(exp(-t*exp(-300)), (t, 0, oo))*exp(-300)", 1),
        ("Integral(10^100*exp(-10^100*(t - 1)) + exp(1 - t), (t, 1, oo))", 2),
        ("Integral(exp(-t/10^16)/10^16 + exp(-t), (t, 0, oo))", 2),
        ("Integral(t^8*exp(-t*10^45)*10^405/8! + exp(-t), (t, 0, oo))", 2),
        ("Sum(2^(-k) + 10^40/(10^40 + k)/(10^40 + k + 1), (k, 0, oo))", 3),
        ("Limit(1 - exp(-t*exp(-5000)), t, oo)", 1),
    ],
)
def test_mass_at_a_remote_scale_is_found(text, expected):
    assert abs(value_of(text, 15).ball - expected) < 1e-14


@pytest.mark.parametrize("nines", [5, 12, 38])
def test_a_power_just_above_one_over_t_converges(nines):
    assert value_of(f"Integral(t^-0.{'9' * nines}, (t, 0, 1))").ball.contains(10**nines)


@pytest.mark.parametrize(
    "text",
    [
        "Integral(exp(-t*exp(-exp(x))), (t, 0, oo))",
        "Sum((1 - exp(-10^5))^k, (k, 0, oo))",
        "Integral(t^(exp(-x) - 1)*exp(-t), (t, 0, oo))",
        f"Integral(t^-0.{'9' * 60}, (t, 0, 1))",
        "Integral(exp(-log(t)^2*exp(-x)), (t, 1, oo))",
        "Sum(k^(-1 - exp(-x)), (k, 1, oo))",
        "polylog(oo - 1, 1/2)",
    ],
)
def test_what_is_out_of_reach_is_undecided(text):
    symbols = read_symbols({"x": "real"})
    with pytest.raises(Undecided):
        evaluate(parse_expression(text, symbols, as_written=True), {symbols["x"]: 130})


@pytest.mark.parametrize(
    ("ball", "text"),
    [("5.6e-50 +/- 7e-52", "6e-50"), ("0 +/- 9.02e-93", "0 ± 1e-92"), ("1.6 +/- 0.2", "2 ± 1e0")],
)
def test_a_wide_ball_is_not_padded_with_digits(ball, text):
    assert Estimate(flint.acb(flint.arb(ball)), True).text(15) == text
