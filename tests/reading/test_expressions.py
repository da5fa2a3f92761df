import contextlib
import pickle

import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from haarlab.errors import InputError
from haarlab.proof.functions import hyp1f1
from haarlab.reading import evaluated, parse_conditions, parse_expression, read_symbols
from haarlab.reading.literal import packed, unpacked
from haarlab.reading.names import FORMS, FUNCTIONS

SYMBOLS = read_symbols({"x": "real", "lambda": "positive", "σ": "positive", "beta": "real"})
x, rate, sigma, beta = SYMBOLS.values()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x^2 - x**2", 0),
        ("-x^2", -(x**2)),
        ("2^3^2", 512),
        ("2^-x", 2**-x),
        ("1/2/3*4", sp.Rational(2, 3)),
        ("0.1 + .5 + 2e-3", sp.Rational(602, 1000)),
        ("1.5e-30", sp.Rational(15, 10**31)),
        ("ln(lambda) + log(λ)", 2 * sp.log(rate)),
        ("sigma² − 2·σ×π", sigma**2 - 2 * sigma * sp.pi),
        ("Γ(x) * √(σ)", sp.gamma(x) * sp.sqrt(sigma)),
        ("beta(beta, 2)", sp.beta(beta, 2)),
        ("||x| - |1 - x||/2", abs(abs(x) - abs(1 - x)) / 2),
        ("Phi(σ) + φ(0)", sp.erfc(-sigma / sp.sqrt(2)) / 2 + 1 / sp.sqrt(2 * sp.pi)),
        ("logit(1/3) + expit(0) + pow(2, 3)", sp.Rational(17, 2) - sp.log(2)),
        ("log10(1000) + log2(x)", sp.log(1000) * sp.log(10) ** -1 + sp.log(x) / sp.log(2)),
        ("log1p(x) + expm1(x)", sp.log(1 + x) + sp.exp(x) - 1),
        ("e^x", sp.exp(x)),
        ("4! + 5!!", 39),
        ("log(8, 2)", sp.log(8) * sp.log(2) ** -1),
        ("Rational(1, 3) + S(1)/3", sp.Rational(2, 3)),
        ("diff(x^3, x, 2)", sp.Derivative(x**3, x, 2)),
        ("Piecewise((1, 0 < x < 1), (0, True))", sp.Piecewise((1, (x > 0) & (x < 1)), (0, True))),
        ("hyper([x], (2,), 1)", hyp1f1(x, 2, 1)),
        ("hyper((), (2,), x)", sp.hyper((), (2,), x)),
        ("x +\n\t1", x + 1),
    ],
)
def test_what_people_type(text, expected):
    assert parse_expression(text, SYMBOLS) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1/2x", "character 4: An operator is missing"),
        ("gama(x)", "Did you mean 'gamma'"),
        ("sigm + 1", "Did you mean 'sigma'"),
        ("y", "'y' is not declared"),
        ("x(1 + x)", "Write a product with"),
        ("exp(x, 2)", "takes 1 argument, not 2"),
        ("(x + 1", "never closed"),
        ("x + 1)", "never opened"),
        ("[x + 1]*2", "round brackets"),
        ("Sum()", "needs arguments"),
        ("0,5", "Write decimals as 0.5"),
        ("|x", "never closed"),
        ("2|x|", "operator is missing"),
        ("β(1 - x)", "Write a product with"),
        ("Sum(γ(1 - x), (γ, 0, 1))", "Write a product with"),
        ("Sum(S(1 - x), (S, 0, 1))", "Write a product with"),
        ("Phi(x, 1)", "takes 1 argument"),
        ("1 + phi(10^9)", "character 5: The number is too large"),
        ("x = 1", "without '='"),
        ("x < 1", "belongs in `where`"),
        ("Integral(x, x)", "two limits"),
        ("Integral(t, (t, 0, 1)) + t", "'t' is not declared"),
        (" ", "empty"),
        ("__import__('os')", "not allowed"),
        ("x.func", "not allowed"),
        ("eval(x)", "not a known function"),
        ("9^9^9^9", "too large"),
        ("(9*x)^(9^9)", "too large"),
        ("(10^999)^(10^3)", "too large"),
        ("(10^9)!", "too large"),
        ("factorial(factorial(12))", "too large"),
        ("exp(exp(exp(9)))", "too large"),
        ("1e999999999", "too large"),
        pytest.param("(" * 100 + "x" + ")" * 100, "nests more than", id="brackets"),
        pytest.param("-" * 100 + "x", "nests more than", id="signs"),
        pytest.param("x+" * 5000 + "x", "the limit is", id="length"),
    ],
)
def test_refusals_name_the_cause(text, words):
    with pytest.raises(InputError, match=words):
        parse_expression(text, SYMBOLS)


@pytest.mark.parametrize("text", ["x/x", "0*Integral(1/t, (t, 0, 1))", "sqrt(σ^2)", "x - x"])
def test_nothing_cancels_as_written_or_on_the_way_to_a_worker(text):
    written = parse_expression(text, SYMBOLS, as_written=True)
    assert written.args
    assert not evaluated(written).args
    assert unpacked(pickle.loads(pickle.dumps(packed(written)))) == written


def test_a_bound_variable_does_not_inherit_the_declared_sign():
    assert parse_expression("Integral(Abs(σ), (σ, -1, 1))", SYMBOLS).doit() == 1


def test_chained_conditions():
    conditions = parse_conditions("0 < x ≤ 1 and x ≠ σ", SYMBOLS)
    assert [evaluated(c) for c in conditions] == [sp.Lt(0, x), x <= 1, sp.Ne(x, sigma)]


WORDS = ["x", "σ", "0.5", "oo", "True", "!=", "and", *"t019Ie(()),[]+-*/^!<²"]
CALLS = sorted([*FUNCTIONS, *FORMS * 8])
TREES = st.recursive(
    st.sampled_from(["x", "σ", "t", "0", "1", "-1", "9", "1/2", "oo", "I", "True", "(t, 0, x)"]),
    lambda part: (
        st.builds("({} {} {})".format, part, st.sampled_from([*"+-*/^<,"]), part)
        | st.builds(
            lambda name, parts: f"{name}({', '.join(parts)})",
            st.sampled_from(CALLS),
            st.lists(part, min_size=1, max_size=3),
        )
    ),
    max_leaves=8,
)


@settings(max_examples=400)
@given(TREES | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=20))
def test_any_text_gives_an_expression_or_an_input_error(text):
    with contextlib.suppress(InputError):
        assert isinstance(parse_expression(text, SYMBOLS, as_written=True), sp.Expr)


@given(
    st.recursive(
        st.integers(1, 9).map(sp.Integer) | st.sampled_from([x, sigma]),
        lambda e: st.builds(lambda a, b: a * b - a / (b**2 + 1), e, e) | st.builds(sp.atan, e),
        max_leaves=4,
    )
)
def test_sympys_own_printing_reads_back(expression):
    difference = parse_expression(str(expression), SYMBOLS) - expression
    assert abs(difference.evalf(30, subs={x: 0.7, sigma: 1.3})) < 1e-20
