import subprocess
import sys
import tracemalloc

import array_api_strict
import jax
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from haarlab_numerics.errors import DomainError, PrecisionError
from haarlab_numerics.networks import Network, Noise, Sets, next_element, training

sizes = st.lists(st.integers(1, 40), min_size=1, max_size=6)
NETWORK = Network.random(np.random.default_rng(0), inputs=2, outputs=3, noise=2)


def batch(sizes):
    rng = np.random.default_rng(sizes)
    sets = Sets.of([rng.standard_normal((n, 2)) for n in sizes])
    return sets, NETWORK.draw_noise(rng, sets)


@given(sizes)
def test_the_mean_is_each_sets_own(sizes):
    sets, _ = batch(sizes)
    np.testing.assert_allclose(sets.mean(), [x.mean(axis=0) for x in sets.split()], atol=1e-14)


@given(sizes)
def test_permuting_elements_with_their_noise(sizes):
    sets, noise = batch(sizes)
    keys = np.random.default_rng(1).random(sum(sizes))
    order = np.argsort(np.repeat(np.arange(len(sizes)), sizes) + keys)
    moved = sets.with_values(sets.values[order])
    moved_noise = Noise(tuple(eta[order] for eta in noise.elements), noise.sets)
    layer = NETWORK.equivariant[0]
    np.testing.assert_allclose(
        layer(moved, moved_noise.elements[0]).values,
        layer(sets, noise.elements[0]).values[order],
        atol=1e-12,
    )
    np.testing.assert_allclose(NETWORK(moved, moved_noise), NETWORK(sets, noise), atol=1e-12)


def test_an_element_sees_the_other_elements_but_not_their_noise():
    sets, noise = batch([5])
    layer, eta = NETWORK.equivariant[0], noise.elements[0]
    bump = 3 * np.eye(5)[:, :1]

    def changed_rows(other):
        return (other.values != layer(sets, eta).values).any(axis=1).tolist()

    assert changed_rows(layer(sets, eta + bump)) == [True] + [False] * 4
    assert changed_rows(layer(sets.with_values(sets.values + bump), eta)) == [True] * 5


def test_a_set_is_untouched_by_its_batch():
    sets, noise = batch([5, 7, 30])
    spoiled = sets.values.copy()
    spoiled[:5] = np.nan
    result = NETWORK(sets.with_values(spoiled), noise)
    np.testing.assert_array_equal(result[1:], NETWORK(sets, noise)[1:])


@pytest.mark.parametrize(("xp", "tolerance"), [(array_api_strict, 1e-12), (jax.numpy, 1e-4)])
def test_other_array_libraries_agree_with_numpy(xp, tolerance):
    sets, noise = batch([3, 2])
    result = NETWORK(Sets.of(map(xp.asarray, sets.split())), noise)
    assert result.__array_namespace__() is xp
    np.testing.assert_allclose(np.from_dlpack(result), NETWORK(sets, noise), atol=tolerance)


def test_memory_follows_the_elements_not_the_longest_set():
    def peak(sizes):
        sets, noise = batch(sizes)
        tracemalloc.start()
        NETWORK(sets, noise)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak([10_000] + [10] * 1000) < 25 * peak([1000])


def test_every_weight_gets_a_gradient():
    rng = np.random.default_rng(0)
    network = Network.random(rng, 1, 1, widths=[4])
    sets, following = next_element.simulate(rng, training.BATCH_SIZES)
    noise = Noise(network.draw_noise(rng, sets, [2]).elements, rng.normal(size=(1, 2, 60, 1)))
    gradient = jax.jit(jax.grad(training.crps_loss))(network, sets.values, noise, following)
    assert all(abs(leaf).max() > 0 for leaf in jax.tree.leaves(gradient))


def test_jax_weights_work_on_numpy_data():
    sets, noise = batch([3, 2])
    value, _ = jax.jit(jax.value_and_grad(lambda network: network(sets, noise).sum()))(NETWORK)
    np.testing.assert_allclose(value, NETWORK(sets, noise).sum(), rtol=1e-4)
    by_noise = jax.jit(lambda traced: NETWORK(sets, traced))(noise)
    np.testing.assert_allclose(by_noise, NETWORK(sets, noise), atol=1e-4)


def test_without_jax_the_layers_load_and_training_says_how_to_install_it():
    code = (
        "import sys; sys.modules['jax'] = None\n"
        "import haarlab_numerics.networks.next_element; print('loaded')\n"
        "import haarlab_numerics.networks.training"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == "loaded\n"
    assert 'pip install ".[jax]"' in result.stderr


def test_both_crps_estimates_match_the_normal_closed_form():
    y, normal = np.array([-3.0, 0.0, 0.7, 12.0]), stats.norm()
    exact = y * (2 * normal.cdf(y) - 1) + 2 * normal.pdf(y) - np.pi**-0.5
    np.testing.assert_allclose(next_element.crps_of_density(normal.pdf, y), exact, rtol=1e-4)
    # Two draws a set: an estimator with any bias would be far off.
    pairs = np.random.default_rng(0).standard_normal((2, 100_000))
    scores = next_element.crps_of_samples(pairs, np.full(100_000, 0.7))
    assert abs(scores.mean() - exact[2]) < 4 * stats.sem(scores)
    with pytest.raises(PrecisionError):
        next_element.crps_of_density(lambda t: 2 * normal.pdf(t), y)


SETS, NOISE = batch([2, 3])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Sets.of([]), "at least one set"),
        (lambda: Sets.of([[1.0], []]), "Set 1 is empty"),
        (lambda: Sets.of([1.0, 2.0]), r"one set x is \[x\]"),
        (lambda: Sets.of([[[1, 2]], [[1]]]), "one number of features"),
        (lambda: Sets.of([[[1, 2], [1]]]), "rectangular"),
        (lambda: Sets.of([np.array([1j])]), "real number"),
        (lambda: NETWORK.draw_noise(np.random.default_rng(0), [[1.0]]), "takes Sets"),
        (lambda: Sets(np.zeros((3, 1)), [3, 0]), "Set 1 is empty"),
        (lambda: Sets(np.zeros((3, 1)), [1.5, 1.5]), "whole numbers"),
        (lambda: Sets(np.zeros((3, 1)), [2, 2]), "add up to 4"),
        (lambda: NETWORK(np.zeros((5, 2)), NOISE), "takes Sets"),
        (lambda: NETWORK(SETS.with_values(np.zeros((5, 3))), NOISE), "2 features"),
        (lambda: NETWORK(SETS, NOISE.sets), "needs a Noise"),
        (lambda: NETWORK.equivariant[0](SETS, np.zeros((1, 2))), "row for each element"),
        (lambda: NETWORK(SETS, NOISE._replace(sets=np.zeros((5, 2)))), "row for each set"),
        (lambda: Network.random(np.random.default_rng(0), 1, 0), "positive whole"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(DomainError, match=message):
        call()
