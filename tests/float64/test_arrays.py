"""The conventions of scipy.special."""

import math
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial

import numpy as np
import pytest

import haarlab_numerics as hn
from haarlab_numerics.float64.elementwise import BLOCK, FEW

pytestmark = pytest.mark.filterwarnings("error")

USUAL = {
    "log_chi_mgf": (3, 1),
    "log_e_t": (2, 9, 10, 1, -1),
    "log_e_t_two_sided": (2, 9, 10, 1),
    "log_e_t_gaussian": (2, 9, 10, 1),
    "log_e_t_moment": (2, 9, 10, 1),
    "log_e_t_cauchy": (2, 9, 10, 1),
    "log_e_hotelling": (4, 10, 2, 1),
    "nct_logpdf": (2, 9, 1),
}
FUNCTIONS = [(getattr(hn, name), usual) for name, usual in USUAL.items()] + [
    (partial(getattr(hn, name), alternative="less"), USUAL[name])
    for name in ("log_e_t_moment", "log_e_t_cauchy")
]
each_function = pytest.mark.parametrize(("function", "usual"), FUNCTIONS)


@each_function
def test_any_two_arguments_broadcast(function, usual):
    for first in range(len(usual)):
        for second in range(first):
            arguments = list(usual)
            arguments[first] = usual[first] * np.array([[1], [1.5], [40]])
            arguments[second] = usual[second] * np.array([1, -1, 2, 3, 9, 70], dtype=np.int16)
            with np.errstate(all="raise"):
                found = function(*arguments)
            with np.errstate(invalid="ignore"):
                one_by_one = np.vectorize(lambda *point: function(*map(float, point)))(*arguments)
            np.testing.assert_allclose(found, one_by_one, rtol=1e-13, atol=1e-13)


@each_function
def test_shapes_and_types(function, usual):
    first, *others = usual
    wanted = function(*usual)
    for same in (np.array(first), np.float32(first), np.uint8(first), Fraction(first)):
        found = function(same, *others)
        assert type(found) is np.float64
        assert found == pytest.approx(wanted, rel=1e-14)
    for shape in ((0,), (2, 0), (1, 1)):
        assert function(np.full(shape, first), *others).shape == shape
    masked = function(np.ma.array([first, first], mask=[False, True]), *others)
    assert np.isnan(masked).tolist() == [False, True]


@pytest.mark.parametrize("name", USUAL)
def test_nan_exactly_where_mp_refuses(name):
    for index in range(len(USUAL[name])):
        for odd in (math.nan, math.inf, -math.inf, -3.0, 0.0, -0.0, 0.25):
            arguments = [*USUAL[name][:index], odd, *USUAL[name][index + 1 :]]
            try:
                wanted = float(getattr(hn.mp, name)(*arguments, digits=17))
            except hn.DomainError:
                wanted = math.nan
            found = getattr(hn, name)(*arguments)
            arguments[index] = [odd, *[USUAL[name][index]] * FEW]
            in_array, neighbour, *_ = getattr(hn, name)(*arguments)
            np.testing.assert_allclose(
                [found, in_array], wanted, 1e-12, 1e-12, err_msg=str(arguments)
            )
            assert math.isfinite(neighbour)


def test_one_observation_of_zero_has_no_sign():
    assert np.isnan(hn.log_e_t([0, 1], 0, 1, 0.5)).tolist() == [True, False]


@pytest.mark.parametrize(
    "shape", [(2 * BLOCK + 5,), (3, BLOCK + 1), (BLOCK // 2, 5), (1, 2, BLOCK)]
)
def test_blocks_cover_the_array(shape):
    rng = np.random.default_rng(1)
    t, df = rng.normal(size=shape), rng.integers(1, 900, (*shape[:-1], 1))
    before = t.copy()
    found = hn.log_e_t(t, df, 30, 0.4)
    assert np.array_equal(t, before)
    for flat in (0, BLOCK - 1, BLOCK, t.size - 1):
        at = np.unravel_index(flat, shape)
        assert found[at] == pytest.approx(hn.log_e_t(t[at], df[at[:-1]][0], 30, 0.4), abs=1e-13)


@pytest.mark.parametrize("bad", ["1.5", 1j, [[1, 2], [3]], [1, 2, 3], {}])
def test_what_is_no_array_of_reals_is_named(bad):
    with pytest.raises(hn.DomainError, match="log_chi_mgf"):
        hn.log_chi_mgf([1, 2], bad)


def test_unknown_alternative():
    with pytest.raises(hn.DomainError, match="'greater' or 'less', not 'left'"):
        hn.log_e_t_cauchy(1, 9, 10, 1, "left")


def test_memory_is_little_more_than_the_output():
    t = np.arange(2 * 10**6, dtype=np.int32) % 7
    tracemalloc.start()
    result = hn.log_e_t(t, 29, 30, 0.3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * result.nbytes


def test_threads_agree():
    t = np.random.default_rng(2).normal(size=500)

    def everything(_):
        return [function(usual[0] + t, *usual[1:]) for function, usual in FUNCTIONS]

    with ThreadPoolExecutor(4) as pool:
        for found in pool.map(everything, range(4)):
            np.testing.assert_array_equal(found, everything(0))


def test_only_numpy_is_loaded():
    script = (
        "import sys, haarlab_numerics as hn; hn.log_e_hotelling(9e3, 900, 2, 5);"
        "print({'scipy', 'sympy', 'mpmath', 'flint', 'haarlab'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
