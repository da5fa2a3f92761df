"""The set network's time and memory, its training, and the level and power of the e-test."""

import time

import numpy as np
from _measure import best_of, peak_megabytes

from haarlab.results.p2.predictive import density_given
from haarlab_numerics.networks import EquivariantLayer, Network, Sets, next_element
from haarlab_numerics.networks.samplers import as_sampler
from haarlab_numerics.networks.training import train
from haarlab_numerics.symmetry import equivariance_test, invariance_test

rng = np.random.default_rng(0)
NETWORK = Network.random(rng, inputs=3, outputs=1)
MAX_PADDED = 2_000_000


def textbook(x, mask, element_noise, set_noise):
    """The same network as it is usually written: on a padded array (sets, slots, features)."""
    sizes = mask.sum(axis=1)

    def dense(layer, h):
        return h @ layer.weight + layer.bias

    def pool(p, h):
        mean = (np.maximum(dense(p.embed, h), 0) * mask).sum(axis=1) / sizes
        return dense(p.mix, mean) + sizes**-0.5 * p.size_weight

    for layer, eta in zip(NETWORK.equivariant, element_noise, strict=True):
        pooled = pool(layer.pool, x)[:, None]
        x = np.maximum(x @ layer.element_weight + pooled + eta @ layer.noise_weight, 0)
    last = NETWORK.invariant
    hidden = np.maximum(pool(last.pool, x) + set_noise @ last.noise_weight, 0)
    return dense(last.output, np.maximum(dense(last.hidden, hidden), 0))


def contenders(sizes):
    """Calls that give the same result, each with its input already laid out."""
    sets = Sets(rng.standard_normal((sum(sizes), 3)), sizes)
    noise = NETWORK.draw_noise(rng, sets)
    columns = [sets.values, np.ones((sum(sizes), 1)), *noise.elements]
    alone = list(zip(*(sets.with_values(c).split() for c in columns), noise.sets, strict=True))

    def one_by_one():
        return np.concatenate(
            [textbook(x[None], mask[None], etas, eta) for x, mask, *etas, eta in alone]
        )

    calls = {"haarlab": lambda: NETWORK(sets, noise), "loop": one_by_one}
    if len(sizes) * max(sizes) <= MAX_PADDED:
        filled = np.arange(max(sizes)) < np.array(sizes)[:, None]
        x, mask, *etas = padded = [np.zeros((*filled.shape, c.shape[1])) for c in columns]
        for target, column in zip(padded, columns, strict=True):
            target[filled] = column
        calls["padded"] = lambda: textbook(x, mask, etas, noise.sets)
    return calls


def forward_pass():
    batches = {f"1 set of {n:,}": [n] for n in (100, 1000, 10_000, 100_000)}
    batches["5,000 sets of 1 to 39"] = rng.integers(1, 40, 5000).tolist()
    batches["1 set of 90,000 and 1,000 of 10"] = [90_000] + [10] * 1000
    print("| batch | haarlab, ms | peak, MB | padded NumPy, ms | loop over sets, ms |")
    print("|---|--:|--:|--:|--:|")
    for name, sizes in batches.items():
        calls = contenders(sizes)
        for call in calls.values():
            np.testing.assert_allclose(call(), calls["haarlab"](), atol=1e-10)
        best = 1e3 * best_of(7, *calls.values())
        ms = {key: f"{value:.2f}" for key, value in zip(calls, best, strict=True)}
        peak, padded = peak_megabytes(calls["haarlab"]), ms.get("padded", "too large")
        print(f"| {name} | {ms['haarlab']} | {peak:.2f} | {padded} | {ms['loop']} |")


def level_and_power(trained):
    x, layer = np.linspace(-2, 2, 6), EquivariantLayer.random(rng, 1, 4)
    shifted, growing = as_sampler(layer, position_shift=0.5), as_sampler(layer, noise_growth=1)
    faulty = as_sampler(trained, position_shift=3)
    cases = {
        "equivariant layer": (equivariance_test, as_sampler(layer), 100, 200),
        "trained network": (invariance_test, as_sampler(trained), 100, 200),
        "layer, with up to 0.5 added by position": (equivariance_test, shifted, 40, 1000),
        "layer, with noise that doubles along the set": (equivariance_test, growing, 40, 1000),
        "trained network, with up to 3 added by position": (invariance_test, faulty, 10, 3000),
        "first element plus noise": (invariance_test, lambda x, rng: rng.normal(x[0]), 40, 1000),
    }
    print("| sampler | rounds at most | rejected | median round |\n|---|--:|--:|--:|")
    for name, (test, sampler, count, rounds) in cases.items():
        runs = [test(sampler, x, rounds=rounds, seed=seed) for seed in range(count)]
        crossings = [run.first_crossing for run in runs if run.rejected]
        median = f"{np.median(crossings):.0f} " if 2 * len(crossings) > count else ""
        print(f"| {name} | {rounds:,} | {len(crossings)} of {count} | {median}|")


def training():
    """Returns the network that was trained with noise."""
    sets, following = next_element.held_out()
    best = next_element.crps_of_density(density_given(sets), following)
    print("| sampler | CRPS | excess over Student t, ± standard error | training, s |")
    print(f"|---|--:|--:|--:|\n| Student t | {best.mean():.3f} | | |")
    networks = {}
    for name, noisy in (("network", True), ("the same, trained and run without noise", False)):
        start = time.process_time()
        networks[name] = train(noisy=noisy).network
        seconds = time.process_time() - start
        samples = next_element.sample(networks[name], sets, 32, noisy=noisy)
        crps = next_element.crps_of_samples(samples, following)
        excess = (crps - best) / best.mean()
        error = excess.std() / np.sqrt(len(sets))
        print(f"| {name} | {crps.mean():.3f} | {excess.mean():.1%} ± {error:.1%} | {seconds:.1f} |")
    return networks["network"]


if __name__ == "__main__":
    forward_pass()
    print()
    trained = training()
    print()
    level_and_power(trained)
