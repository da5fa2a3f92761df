"""What the closed forms mean for a test. That rests on theorems which are cited, not derived."""

from collections.abc import Iterator

import numpy as np
from scipy import stats

import haarlab_numerics as hn
from haarlab.papers import P1, STANDARD
from haarlab.proof import Evidence, Trial, cited, claim, numeric, simulation
from haarlab.results.checking.frequencies import t_squared, t_statistics


@claim("wijsman", P1("eq. 5"))
def wijsman(trial: Trial) -> Iterator[Evidence]:
    """Let a σ-compact, locally compact group act continuously and properly, and let a relatively
    left-invariant measure dominate both models. Then the likelihood ratio of a maximal invariant
    is the ratio of the two likelihoods, each integrated against the right Haar measure."""
    yield cited("Andersson (1982) and Eaton (1989), Theorem 5.9, as P1 cites them")


@claim("normal-sample", STANDARD)
def normal_sample(trial: Trial) -> Iterator[Evidence]:
    """A linear image of a normal vector is normal, and orthogonal projections of a standard one are
    independent. So the mean of a normal sample of size n is normal, and n - 1 times the sample
    covariance is an independent Wishart matrix with n - 1 degrees of freedom."""
    yield cited("the theory of the multivariate normal law, as P1 Section 4 uses it")


@claim("hotelling.law", P1("Section 5.1"))
def hotelling_law(trial: Trial) -> Iterator[Evidence]:
    """Hotelling's T² is a maximal invariant of the sample mean and covariance under all invertible
    linear maps. In a normal sample, T²/(n - 1) is a ratio of independent chi-squared variables with
    d and n - d degrees of freedom, the first of noncentrality nγ."""
    yield cited("the theory of the multivariate normal law")


def _group(name: str) -> tuple[str, ...]:
    """The claims that let Wijsman's theorem speak of this group's ratio."""
    topics = ("action", "model", "haar", "maximal-invariant")
    return wijsman.id, *(f"group.{name}.{topic}" for topic in topics)


def _null_mean(logs: dict[str, np.ndarray]) -> Evidence:
    rows = [(name, 1.0, np.exp(each)) for name, each in logs.items()]
    return numeric(simulation("the evaluators have the null expectation 1", rows))


def _t(trial: Trial, size: int, effect: float = 0) -> np.ndarray:
    return t_statistics(trial.rng.normal(7 * effect, 7, (trial.count(20_000), size)))


@claim("t-test.e-statistic", P1("Example 1"), uses=("t-test.haar-integral", *_group("scale")))
def t_test(trial: Trial) -> Iterator[Evidence]:
    """The closed form of eq. 6 is the likelihood ratio of a maximal invariant. So its expectation
    is 1 at the effect size δ₀, whatever the variance: it is an e-statistic."""
    yield _null_mean({"δ = 0.5, δ₀ = 0.2": hn.log_e_t(_t(trial, 6, 0.2), 5, 6, 0.5, 0.2)})


_HALVES = ("", ".against", ".along")
_PRIORS = [f"t-test.{p}-prior{half}" for p in ("gaussian", "moment", "cauchy") for half in _HALVES]


@claim(
    "t-test.e-statistic.priors",
    P1("Corollary 9, eq. 19"),
    uses=(t_test.id, "t-test.two-sided", *_PRIORS),
)
def priors(trial: Trial) -> Iterator[Evidence]:
    """A mixture of e-statistics is one. So the ratios under the two-point, normal, moment and
    Cauchy priors, and under their halves, are e-statistics for a zero effect."""
    t = _t(trial, 2)  # in larger samples the Cauchy prior's ratio has no variance
    logs = {"two points": hn.log_e_t_two_sided(t, 1, 2, 0.7)}
    for evaluator in (hn.log_e_t_gaussian, hn.log_e_t_moment):
        for side in ("two-sided", "greater"):
            logs[f"{evaluator.__name__}, {side}"] = evaluator(t, 1, 2, 0.5, side)
    yield _null_mean(logs | {"log_e_t_cauchy": hn.log_e_t_cauchy(t, 1, 2, 0.5)})


@claim(
    "t-test.e-statistic.two-sample",
    P1("Section 4.2"),
    uses=("t-test.two-sample", *_group("location-scale")),
)
def two_sample(trial: Trial) -> Iterator[Evidence]:
    """The two-sample ratio is an e-statistic, whatever the common mean and variance."""
    samples = trial.rng.normal(-3, 7, (trial.count(20_000), 7))
    t = stats.ttest_ind(samples[:, :3], samples[:, 3:], axis=1).statistic
    yield _null_mean({"sizes 3 and 4": hn.log_e_t(t, 5, 12 / 7, 0.6)})


@claim(
    "regression.e-statistic",
    P1("Section 4.2"),
    uses=(
        "regression.likelihood-ratio",
        "regression.density",
        normal_sample.id,
        *_group("regression"),
    ),
)
def regression(trial: Trial) -> Iterator[Evidence]:
    """The regression ratio is the likelihood ratio of the direction of the residuals. So it is an
    e-statistic for γ/σ = δ₀, whatever β and σ."""
    x, z = np.linspace(-1, 1, 6), np.cos(np.outer(np.arange(6), [0, 2]))
    responses = trial.rng.normal(z @ [5, -2], 7, (trial.count(20_000), 6))
    yield _null_mean({"n = 6, d = 2": hn.process.regression(responses, x, z, delta=0.5)[:, -1]})


@claim(
    "lower-triangular.e-statistic",
    P1("Lemma 1"),
    uses=(
        *("lower-triangular.likelihood-ratio", "lower-triangular.marginal", normal_sample.id),
        *_group("lower-triangular"),
    ),
)
def lower_triangular(trial: Trial) -> Iterator[Evidence]:
    """The ratio of Lemma 1 is the likelihood ratio of a maximal invariant, of the raw data and of
    the sample mean and covariance alike. So it is an e-statistic, whatever the covariance."""
    samples = trial.rng.standard_normal((trial.count(20_000), 4, 2)) @ np.array([[2, 1], [0, 3]])
    yield _null_mean({"n = 4, d = 2": hn.process.lower_triangular(samples, [0.3, -0.4])[:, -1]})


@claim(
    "hotelling.e-statistic",
    P1("Section 5.1"),
    uses=("hotelling.likelihood-ratio", hotelling_law.id),
)
def hotelling(trial: Trial) -> Iterator[Evidence]:
    """Hotelling's ratio is an e-statistic for a zero mean, whatever the covariance."""
    samples = trial.rng.standard_normal((trial.count(20_000), 5, 2)) @ np.array([[2, 1], [-1, 3]])
    yield _null_mean({"n = 5, d = 2": hn.log_e_hotelling(t_squared(samples), 5, 2, 0.4)})
