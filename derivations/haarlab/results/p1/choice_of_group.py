"""P1 Section 5.2 and Appendix B: two groups may describe the same hypotheses."""

import itertools
from collections.abc import Iterator

from haarlab.groups.finite import CommonSign, Cycles, Element, FiniteGroup, Permutations, Signs
from haarlab.papers import P1
from haarlab.proof import Evidence, Trial, cited, claim, instances
from haarlab.results.p1.finite_problems import Law, Problem, image, random_law
from haarlab.results.p1.optimality.finite_groups import corollary_3


@claim(
    "choice-of-group",
    P1("Appendix B"),
    uses=(corollary_3.id,),
    remark="The two statistics need not be equal: see erratum.choice-of-group.",
)
def same_growth(trial: Trial) -> Iterator[Evidence]:
    """If two groups describe the same hypotheses, and each meets the assumptions of Theorem 2, then
    both give a GROW e-statistic. So the two have the same worst-case growth."""
    yield cited("P1, Corollary 3, for each group: growth does not refer to a group")


def _fixed_by(group: FiniteGroup, flip: Element, law: Law) -> Law:
    """The law averaged with its image under an element of order 2."""
    flipped = image(law, lambda x: group.act(flip, x))
    return {x: (law[x] + flipped[x]) / 2 for x in law}


def _hypotheses(problem: Problem) -> list[set[frozenset]]:
    families = problem.nulls, problem.alternatives
    return [{frozenset(law.items()) for law in family.values()} for family in families]


@claim("choice-of-group.finite", P1("Section 5.2"))
def finite(trial: Trial) -> Iterator[Evidence]:
    """Let both laws be unchanged by one swap, or by one change of sign. Then permutations and
    cycles, or separate signs and a common sign, describe the same hypotheses. Their maximal
    invariants differ, and their likelihood ratios are the same."""
    described, distinct, same = [], [], []
    for large, small, flip, points in (
        (Permutations(3), Cycles(3), (1, 0, 2), list(itertools.product(range(3), repeat=3))),
        (Signs(2), CommonSign(2), (1, -1), list(itertools.product((-2, -1, 1, 2), repeat=2))),
    ):
        laws = [_fixed_by(large, flip, random_law(points, trial.rng)) for _ in range(2)]
        for n in (1, 2):
            one, other = (Problem(group, laws[0], laws[1], n) for group in (large, small))
            name = f"{one} and {other}"
            described.append((name, _hypotheses(one) == _hypotheses(other)))
            distinct.append(
                (name, len({*one.invariant.values()}) < len({*other.invariant.values()}))
            )
            same.append((name, one.statistic == other.statistic))
    yield instances("the hypotheses are the same sets of laws", described)
    yield instances("the smaller group has more orbits", distinct)
    yield instances("the ratios are equal at every sample", same)
