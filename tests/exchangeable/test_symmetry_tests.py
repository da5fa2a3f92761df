import copy
import itertools

import numpy as np
import pytest
from scipy import stats

from haarlab_numerics.errors import DomainError
from haarlab_numerics.networks import EquivariantLayer, Network
from haarlab_numerics.networks.samplers import as_sampler
from haarlab_numerics.symmetry import equivariance_test, invariance_test
from haarlab_numerics.symmetry.scores import Scores
from haarlab_numerics.symmetry.sequential import orbit_log_e, with_rivals

LAYER = EquivariantLayer.random(np.random.default_rng(0), 1, 4)
NETWORK = Network.random(np.random.default_rng(0), 1, 1)
X = np.array([-1.5, 0.2, 0.2, 0.9, 2.0, -0.4])


@pytest.mark.parametrize("rows", [1, 4], ids=["invariant", "equivariant"])
def test_a_fitted_bet_averages_exactly_one_over_the_orbit(rows):
    """Would fail if a score learned from the current round, or favoured the first order."""
    rng, scores = np.random.default_rng(0), Scores(X[:4], 0)
    for _ in range(30):
        order = rng.permutation(4)
        scores.score_then_learn(with_rivals(order, rng), np.argsort(order)[:rows, None] + 0.0)
    output = rng.normal(1.5, 1, (rows, 1))
    orders = [with_rivals(np.array(order), rng) for order in itertools.permutations(range(4))]
    e = np.exp([orbit_log_e(copy.deepcopy(scores).score_then_learn(o, output)) for o in orders])
    assert e.max() > 3
    np.testing.assert_allclose(e.mean(axis=0), 1, rtol=1e-12)


def test_sampled_rivals_are_uniform_whatever_the_true_order():
    rng = np.random.default_rng(0)
    rivals = np.vstack([with_rivals(np.arange(5), rng)[1:] for _ in range(200)])
    counts = np.unique(rivals, axis=0, return_counts=True)[1]
    assert len(counts) == 120 and stats.chisquare(counts).pvalue > 0.01


@pytest.mark.parametrize("size", [3, 6])
@pytest.mark.parametrize(
    ("test", "model"), [(equivariance_test, LAYER), (invariance_test, NETWORK)], ids=["eq", "inv"]
)
def test_the_level_holds_on_the_layers(test, model, size):
    runs = [test(as_sampler(model), X[:size], rounds=50, alpha=0.2, seed=s) for s in range(60)]
    assert np.mean([run.rejected for run in runs]) <= 0.2


def shared_with_a_neighbour(x, rng):
    noise = rng.standard_normal(len(x))
    return x + noise + np.roll(noise, 1)


FAULTS = {
    "position": (equivariance_test, as_sampler(LAYER, position_shift=0.5)),
    "noise by index": (equivariance_test, as_sampler(LAYER, noise_growth=1)),
    "neighbour's noise": (equivariance_test, shared_with_a_neighbour),
    "convolution": (equivariance_test, lambda x, rng: rng.normal(x + 0.3 * np.roll(x, 1))),
    "ties by position": (equivariance_test, lambda x, rng: np.argsort(np.argsort(x))),
    "first element": (invariance_test, lambda x, rng: rng.normal(x[0])),
    "noise by index, pooled": (
        invariance_test,
        lambda x, rng: x @ rng.normal(0, 2.0 ** np.arange(len(x))),
    ),
    "small and deterministic": (invariance_test, lambda x, rng: x.sum() + 1e-3 * x[-1]),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_planted_faults_are_caught(fault):
    test, sampler = FAULTS[fault]
    for seed in range(5):
        result = test(sampler, X, seed=seed)
        assert result.first_crossing == len(result.log_e)


def test_a_fault_on_one_of_several_inputs():
    def sampler(x, rng):
        return rng.normal(x[0] if len(x) > 4 else x.sum())

    assert not invariance_test(sampler, X[:3], rounds=300, seed=0).rejected
    assert invariance_test(sampler, X[:3], X, seed=0).rejected


@pytest.mark.parametrize(
    "sampler",
    [lambda x, rng: float(x.astype("f4").cumsum()[-1]), lambda x, rng: (x - x.mean()).sum()],
)
def test_rounding_is_no_evidence(sampler):
    result = invariance_test(sampler, X, rounds=100, seed=0)
    np.testing.assert_allclose(result.log_e, 0, atol=1e-12)


def test_a_sampler_may_overwrite_its_input():
    def sampler(x, rng):
        x.sort()
        return rng.normal(x[0])

    x = X.copy()
    assert not invariance_test(sampler, x, rounds=100, seed=0).rejected
    np.testing.assert_array_equal(x, X)


def test_stopping_only_cuts_the_path_short():
    test, sampler = FAULTS["first element"]
    short, full = (test(sampler, X, rounds=150, seed=0, stop=stop) for stop in (True, False))
    assert len(full.log_e) == 150 > len(short.log_e) == full.first_crossing
    np.testing.assert_array_equal(full.log_e[: len(short.log_e)], short.log_e)


@pytest.mark.parametrize(
    ("sampler", "inputs", "options", "message"),
    [
        (lambda x, rng: x, [], {}, "at least one input"),
        (lambda x, rng: x, [[]], {}, "empty"),
        (lambda x, rng: x, [[1.0]], {}, "2 or more rows"),
        (lambda x, rng: x, [["a", "b"]], {}, "real number"),
        (lambda x, rng: x, [X], {"alpha": 1}, "alpha"),
        (lambda x, rng: x, [X], {"rounds": 0}, "rounds"),
        (X, [X], {}, "must be a function"),
        (lambda x, rng: None, [X], {}, "real number"),
        (lambda x, rng: x.sum(), [X], {}, "a row for each"),
        (lambda x, rng: x * np.nan, [X], {}, "NaN"),
        (lambda x, rng: np.ones((6, rng.integers(1, 4))), [X], {"seed": 0}, "changed its shape"),
        (lambda x, rng: np.ones((6, 40_000)), [X], {}, "over the limit"),
    ],
)
def test_bad_input(sampler, inputs, options, message):
    with pytest.raises(DomainError, match=message):
        equivariance_test(sampler, *inputs, **options)


def test_a_fault_hidden_by_the_tolerance_is_reported():
    def far_out(x, rng):
        return rng.normal(1e7 + x[0])

    assert "taken for rounding" in str(invariance_test(far_out, [0, 1, 2], rounds=50, seed=0))
    assert invariance_test(far_out, [0, 1, 2], tolerance=1e-12, seed=0).rejected
    assert not invariance_test(lambda x, rng: x.sum(), [0.1, 0.2, 0.3], rounds=50).ignored


def test_a_fault_far_below_the_inputs_unit_is_reported():
    assert invariance_test(lambda x, rng: x[0] / 1e18, [1e18, 2e18, 4e18], rounds=50).ignored > 1


def test_an_input_without_any_order_is_refused():
    with pytest.raises(DomainError, match="all equal"):
        invariance_test(lambda x, rng: x[0], np.ones(4))
