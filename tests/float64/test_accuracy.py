"""Against reference values, and against hn.mp at random points and on both sides of each seam."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import haarlab_numerics as hn
from haarlab_numerics.float64 import chi, chi_table, elementwise, hotelling, normal

VALUES = Path(__file__).parents[1] / "data" / "values.jsonl"
ALTERNATIVES = ["two-sided", "greater", "less"]


def tolerance(name, value):
    return 1e-14 * abs(value) if name == "log_chi_mgf" else 1e-12 * max(1, abs(value))


def check(name, *arguments):
    """One call with floats, and one with arrays: they take different paths."""
    wanted = float(getattr(hn.mp, name)(*arguments, digits=20))
    arrays = [x if isinstance(x, str) else np.full(elementwise.FEW + 1, x) for x in arguments]
    for found in (getattr(hn, name)(*arguments), getattr(hn, name)(*arrays)[-1]):
        assert found == wanted or abs(found - wanted) <= tolerance(name, wanted), arguments


def sizes(low, high):
    return st.floats(low, high).map(lambda exponent: 10**exponent)


def signed(magnitudes):
    return st.builds(math.copysign, magnitudes, st.sampled_from([1, -1]))


ts = signed(sizes(-2, 1.5) | sizes(-8, 6) | st.just(math.inf))
dfs = sizes(-2, 3) | sizes(0, 9).map(round)


def test_reference_values():
    cases = [json.loads(line) for line in VALUES.read_text().splitlines()]
    assert len({case["function"] for case in cases}) == 10
    for case in cases:
        name, wanted = case["function"], float(case["value"])
        assert abs(getattr(hn, name)(**case["args"]) - wanted) <= tolerance(name, wanted), case


@given(sizes(-0.3, 9), signed(sizes(-300, 6) | sizes(-2, 6)))
def test_chi_anywhere(k, a):
    check("log_chi_mgf", k, a)


@pytest.mark.parametrize("limit", chi.LIMITS)
def test_chi_at_the_seams_in_k(limit):
    for k in (math.nextafter(limit, 0), limit, limit + 0.25):
        for a in np.geomspace(1e-3, 1e4, 30):
            check("log_chi_mgf", k, a)
            check("log_chi_mgf", k, -a)


@pytest.mark.parametrize("k", [0.5, 0.61, 1, 2, 7.3, 41, 99])
def test_chi_in_every_cell_of_the_table(k):
    for place in np.linspace(-1, 1, 4 * chi_table.A_CELLS + 1)[1:-1]:
        check("log_chi_mgf", k, (2 * k**0.5 + 4) * place / (1 - abs(place)) or 1e-305)


def test_chi_with_every_method_in_one_array():
    rng = np.random.default_rng(0)
    k = np.concatenate([10 ** rng.uniform(-1, 4, 300), np.arange(1, 101)])
    a = rng.normal(size=400) * 10.0 ** rng.choice([-200, 0, 1], 400)
    wanted = [float(hn.mp.log_chi_mgf(*point, digits=20)) for point in zip(k, a, strict=True)]
    np.testing.assert_allclose(hn.log_chi_mgf(k, a), wanted, rtol=1e-14, atol=0)


@given(ts, dfs, sizes(-1, 9), signed(sizes(-4, 2)), st.just(0.0) | signed(sizes(2.1, 3)))
def test_t_anywhere(t, df, n_eff, delta, delta0):
    check("log_e_t", t, df, n_eff, delta, delta0)
    check("log_e_t_two_sided", t, df, n_eff, delta)


@given(ts, dfs, signed(sizes(-3, 4)))
def test_nct_anywhere(t, df, nc):
    check("nct_logpdf", t, df, nc)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("log_e_t", (1e9, 9, 10, 3e8)),
        ("log_e_t", (math.inf, 29, 30, 1e6)),
        ("log_e_t", (-1.0, 0, 1, 0.5)),
        ("log_e_t", (1e-200, 0, 1, 0.5)),
        ("log_e_t", (45.92, 6547147, 98000234.5, 0.009277911821693945)),
        ("log_e_t", (15811.4, 1e9 - 1, 1e9, 0.50001, 0.49999)),
        ("log_e_t", (2.0, 9, 1e40, 1e-20)),
        ("nct_logpdf", (1e4, 1e9, 1e4 + 1)),
        ("nct_logpdf", (1e300, 3, 2)),
        ("log_e_hotelling", (3.6e-15, 1.000002, 1, 1e9)),
        ("log_e_hotelling", (math.inf, 5, 2, 1e12)),
        ("log_e_hotelling", (23209.5, 17172695, 2, 0.005406144819911953)),
        ("log_e_hotelling", (1e12, 10**6, 10**6 - 1, 3.0)),
    ],
)
@pytest.mark.parametrize("wide", [np.longdouble, np.float64])
def test_where_large_terms_cancel(name, arguments, wide, monkeypatch):
    monkeypatch.setattr(elementwise, "WIDE", wide)
    check(name, *arguments)


@pytest.mark.parametrize("prior", ["gaussian", "moment", "cauchy"])
@pytest.mark.parametrize("scale", [1e-200, 1e-40, 1e80])
def test_priors_of_any_width_need_no_balls(prior, scale, monkeypatch):
    monkeypatch.setattr(elementwise, "from_arb", None)
    check(f"log_e_t_{prior}", 3.0, 9, 10, scale, "greater")


@pytest.mark.parametrize("name", ["log_e_t_gaussian", "log_e_t_moment"])
@given(t=ts, df=dfs, n_eff=sizes(-1, 9), scale=sizes(-4, 3), side=st.sampled_from(ALTERNATIVES))
def test_normal_priors_anywhere(name, t, df, n_eff, scale, side):
    check(name, t, df, n_eff, scale, side)


@pytest.mark.parametrize("name", ["log_e_t_gaussian", "log_e_t_moment"])
@pytest.mark.parametrize("df", [0.1, 1, 4, 30, 1e3, 1e9])
def test_half_priors_at_their_seam(name, df):
    for factor in (0.5, 0.999, 1.001, 1.5, 3, 10, 50):
        t = math.sqrt(df * math.expm1(factor * normal.SEAM / (df + 7)))
        check(name, t, df, 1e6, 1e3, "less")


@pytest.mark.parametrize("side", ALTERNATIVES)
@pytest.mark.parametrize(
    "arguments",
    [
        (-10, 99, 100, 0.5**0.5),
        (0.0, 1, 2, 1.0),
        (5.5, 1e9, 1e9, 1e-9),  # Two modes.
        (3e4, 1e9, 1e9, 0.7),
        (1e30, 1, 2, 0.7),
        (1e200, 5, 6, 0.7),
        (math.inf, 0.9, 2, 0.7),
        (math.inf, 1, 2, 0.7),
        (2.0, 0, 1, 1e4),
    ],
)
def test_cauchy(arguments, side):
    check("log_e_t_cauchy", *arguments, side)


@given(sizes(-3, 9), sizes(0, 9).map(round), sizes(0, 4).map(round), sizes(-9, 3))
def test_hotelling_anywhere(t2, spare, d, gamma):
    check("log_e_hotelling", t2, d + spare, d, gamma)


@pytest.mark.parametrize(("n", "d"), [(2, 1), (40, 31), (10**3, 3), (10**9, 2), (10**5, 10**4)])
def test_hotelling_at_its_seam(n, d):
    for peak in hotelling.BELL_FROM * np.array([0.5, 0.999, 1.001, 2]):
        z = peak * (d / 2 + peak) / (n / 2 + peak)
        check("log_e_hotelling", n - 1, n, d, 4 * z / n)
