import math
import tracemalloc

import numpy as np
import pytest

from haarlab_numerics import process
from haarlab_numerics.errors import DomainError
from haarlab_numerics.process import interpolation


@pytest.mark.parametrize(("paths", "length"), [(3, 7000), (2000, 140), (17_000, 20), (1, 3)])
@pytest.mark.parametrize(
    "choice",
    [
        {"delta": 0.4, "delta0": 0.1},
        {"delta": 2, "alternative": "two-sided"},
        {"prior": "moment", "scale": 1, "alternative": "less"},
    ],
)
def test_simulated_paths_are_the_paths_of_the_same_normals(paths, length, choice):
    data = 0.2 + np.random.default_rng(5).standard_normal((length, paths))
    expected = process.t_test(data.T, **choice)
    blocks = process.simulate_t_blocks(paths, length, effect=0.2, seed=5, **choice)
    np.testing.assert_allclose(np.vstack(list(blocks)).T, expected, rtol=1e-11, atol=1e-11)


def test_the_summary_is_that_of_the_paths():
    options = {"effect": 0.3, "seed": 2, "delta": 0.5}
    paths = np.vstack(list(process.simulate_t_blocks(900, 50, **options))).T
    result = process.simulate_t(900, 50, alpha=0.1, at=[1, 19], **options)
    assert list(result.first_crossing) == [process.first_crossing(p, 0.1) or 0 for p in paths]
    assert 0.2 < result.rejection_rate < 0.9
    assert np.array_equal(result.maximum, paths.max(axis=1))
    assert np.array_equal(result.final, paths[:, -1])
    assert np.array_equal(result.at[19], paths[:, 18])


def test_villes_bound_holds_and_is_nearly_tight():
    result = process.simulate_t(10_000, 200, delta=0.3)
    assert 0.03 < result.rejection_rate < 0.05
    assert result.standard_error == pytest.approx(math.sqrt(0.04 * 0.96 / 10_000), rel=0.15)


def test_memory_does_not_grow_with_the_length():
    process.simulate_t(1000, 50, delta=0.3)
    tracemalloc.start()
    process.simulate_t(1000, 10_000, delta=0.3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1000 * 10_000 * 8 / 3


@pytest.mark.parametrize("options", [{"paths": 0}, {"paths": 10**9}, {"at": [11]}, {"alpha": 1}])
def test_bad_input(options):
    with pytest.raises(DomainError):
        process.simulate_t(**{"paths": 5, "length": 10, "delta": 1, **options})


@pytest.mark.parametrize(("paths", "length"), [(2000, 200), (20, 20_000)])
def test_the_series_stands_in_for_most_values_of_a_dear_prior(monkeypatch, paths, length):
    sizes, evaluate = [], interpolation.evaluate

    def counted(*arguments):
        sizes.append((values := evaluate(*arguments)).size)
        return values

    monkeypatch.setattr(interpolation, "evaluate", counted)
    choice = {"prior": "cauchy", "scale": 0.7, "alternative": "greater"}
    found = np.vstack(list(process.simulate_t_blocks(paths, length, seed=1, **choice)))
    assert sum(sizes) < found.size / 10
    data = np.random.default_rng(1).standard_normal((length, paths))[:, : paths // 10]
    expected = process.t_test(data.T, **choice).T
    np.testing.assert_allclose(found[:, : paths // 10], expected, rtol=1e-11, atol=1e-11)


def test_a_path_with_nan_has_no_first_crossing():
    with pytest.raises(DomainError, match="NaN"):
        process.first_crossing([0, math.nan, 1])
