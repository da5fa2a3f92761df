"""P1 Proposition 13: Ville's bound, and optional stopping."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction

import numpy as np

import haarlab_numerics as hn
from haarlab.papers import P1
from haarlab.proof import Evidence, Trial, cited, claim, instances, numeric, simulation
from haarlab.proof.crosscheck import Z_LIMIT
from haarlab.results.checking.comparing import ordering
from haarlab.results.p1.anytime.martingale import proposition_6
from haarlab.results.p1.finite_problems import Problem, Sample, free_problems
from haarlab_numerics.process.hypotheses import Choice

LEVELS = (Fraction(9, 10), Fraction(2, 3), Fraction(1, 2), Fraction(1, 4))


@claim("anytime.ville", P1("Proposition 13"), uses=(proposition_6.id,))
def proposition_13(trial: Trial) -> Iterator[Evidence]:
    """Under the null, T reaches 1/α at any time with a probability of at most α. Stopped by a rule
    that sees only the maximal invariants, T is still an e-statistic."""
    yield cited("P1, Appendix C, from Ville's inequality and the optional stopping theorem")


def best_stopped_mean(
    stages: Sequence[Problem], seen: Callable[[Problem, Sample], Hashable]
) -> Fraction:
    """The largest null mean of the stopped T, over all rules that know what is `seen` of a sample.

    `stages` is one problem at n = 1, 2, and so on. The best rule is found backwards in time.
    """
    going_on: dict[Sample, Fraction] = {}  # a sample's part in the mean, if the rule goes on
    for stage in reversed(stages):
        law = stage.nulls[stage.group.identity]
        stopping = {x: chance * stage.statistic[x] for x, chance in law.items()}
        gain: dict[Hashable, Fraction] = defaultdict(Fraction)
        for x, part in going_on.items():
            gain[seen(stage, x)] += part - stopping[x]
        earlier: dict[Sample, Fraction] = defaultdict(Fraction)
        for x in law:
            earlier[x[:-1]] += going_on[x] if gain[seen(stage, x)] > 0 else stopping[x]
        going_on = earlier
    return going_on[()]


def _stages(trial: Trial) -> list[list[Problem]]:
    horizons = zip(free_problems(trial.rng), (4, 3, 3, 2), strict=True)
    return [[problem.of_size(n + 1) for n in range(horizon)] for problem, horizon in horizons]


@claim("anytime.ville.finite", P1("Proposition 13"))
def finite(trial: Trial) -> Iterator[Evidence]:
    """On finite groups and up to a horizon, T reaches 1/α with a null probability of at most α, and
    the best rule that sees only the maximal invariants stops it at a mean of 1."""
    bounded, fair = [], []
    for stages in _stages(trial):
        last = stages[-1]
        highest = {x: max(stage.statistic[x[: stage.n]] for stage in stages) for x in last.samples}
        for alpha in LEVELS:
            reached = [x for x, top in highest.items() if top >= 1 / alpha]
            chance = max(sum(law[x] for x in reached) for law in last.nulls.values())
            if reached:  # a level that no path reaches tests nothing
                bounded.append((f"{last}, α = {alpha}", chance <= alpha))
        fair.append((str(last), best_stopped_mean(stages, lambda at, x: at.invariant[x]) == 1))
    yield instances("the probability of reaching 1/α, in fractions", bounded)
    yield instances("the best stopped mean, by backward induction", fair)


@claim("anytime.filtration.finite", P1("Section 3.2"))
def raw_filtration(trial: Trial) -> Iterator[Evidence]:
    """On finite groups, a rule that sees the raw data can stop T at a null mean above 1."""
    outcomes = [
        (str(stages[1]), best_stopped_mean(stages[:2], lambda at, x: x) > 1)
        for stages in _stages(trial)
    ]
    yield instances("the best stopped mean, by backward induction", outcomes)


@claim("anytime.ville.simulated", P1("Proposition 13"))
def simulated(trial: Trial) -> Iterator[Evidence]:
    """Simulated null paths of the t-test reach 1/α less often than α. Stopped at 1/α or at a
    horizon, they have the mean 1."""
    choices: list[Choice] = [{"delta": 0.5}, {"prior": "gaussian", "scale": 0.5}]
    rates, means = [], []
    for choice in choices:
        run = hn.process.simulate_t(trial.count(60_000), 150, seed=trial.rng, **choice)
        for alpha in (0.05, 0.2, 0.5):
            reached = run.maximum >= -np.log(alpha)
            upper = reached.mean() + Z_LIMIT * reached.std() / np.sqrt(reached.size)
            rates.append((f"{choice}, α = {alpha}", upper, alpha))
        data = trial.rng.standard_normal((trial.count(50_000), 20))
        paths = np.exp(hn.process.t_test(data, **choice))
        over = paths >= 4
        stop = np.where(over.any(axis=1), over.argmax(axis=1), -1)
        means.append((f"{choice}", 1.0, paths[np.arange(len(paths)), stop]))
    what = f"the rate in 150 looks, plus {Z_LIMIT} standard errors, against α"
    yield numeric(ordering("simulation", what, rates))
    yield numeric(simulation("T, stopped at 4 or after 20 observations", means))
