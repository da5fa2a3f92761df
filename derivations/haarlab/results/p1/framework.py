"""The setting of P1's theorems: Assumption 1, and Remarks 1 and 2 on invariant measures."""

from collections.abc import Iterator

import sympy as sp

from haarlab.groups.group import density_at
from haarlab.groups.properties import jacobian
from haarlab.papers import P1
from haarlab.proof import Derivation, Evidence, Trial, cited, claim, equals, instances, proved
from haarlab.proof.matrices import Jacobian
from haarlab.proof.rules import triangular_jacobian
from haarlab.results.p1.finite_problems import Problem, free_problems
from haarlab.results.p1.groups import continuous

EXAMPLES = {
    "scale": continuous.scale,
    "location-scale": continuous.location_scale,
    "lower-triangular": continuous.lower_triangular,
    "regression": continuous.regression,
}


def _about_each_group(*topics: str) -> tuple[str, ...]:
    return tuple(f"group.{name}.{topic}" for name in EXAMPLES for topic in topics)


@claim(
    "framework.assumption",
    P1("Assumption 1"),
    uses=_about_each_group("action", "model", "maximal-invariant"),
    remark="The algebra is in the claims that this one uses; the topology is taken on trust. The "
    "actions are free only off a null set, such as the data of rank below d.",
)
def assumption_1(trial: Trial) -> Iterator[Evidence]:
    """The t-test, the lower-triangular test and regression meet P1's standing assumption. Group and
    sample space are locally compact and Polish. The action is free, continuous and proper. Both
    models are invariant, with densities of one support under a relatively invariant measure."""
    yield cited("P1, Example 1 and Section 4")


@claim("framework.assumption.finite", P1("Assumption 1"))
def finite(trial: Trial) -> Iterator[Evidence]:
    """Problems on finite groups meet Assumption 1, if their laws are positive on orbits of full
    size. The topology is discrete, and the measure counts."""

    def is_invariant(problem: Problem) -> bool:
        group = problem.group
        return all(
            family[group.product(g, h)][problem.act(g, x)] == family[h][x]
            for family in (problem.nulls, problem.alternatives)
            for g in group.elements
            for h in group.elements
            for x in problem.samples
        )

    def is_free(problem: Problem) -> bool:
        return all(len(problem.group.stabiliser(x)) == 1 for x in problem.null)

    def is_positive(problem: Problem) -> bool:
        laws = (*problem.nulls.values(), *problem.alternatives.values())
        return all(law[x] > 0 for law in laws for x in problem.samples)

    problems = free_problems(trial.rng)
    yield instances("the action is free", [(str(p), is_free(p)) for p in problems])
    yield instances("the models are invariant", [(str(p), is_invariant(p)) for p in problems])
    yield instances("the support is the whole space", [(str(p), is_positive(p)) for p in problems])


@claim("framework.invariant-measure", P1("Remark 1"))
def remark_1(trial: Trial) -> Iterator[Evidence]:
    """A relatively invariant measure with multiplier χ becomes invariant when it is divided by a
    function φ with φ(g x) = χ(g) φ(x). Under it, the density at g is that at the identity, taken
    at g⁻¹ x."""
    yield cited("Bourbaki, Integration, Chapter 7, as P1 cites it")


@claim("framework.invariant-measure.normal", P1("Remark 1"), uses=_about_each_group("model"))
def invariant_measure(trial: Trial) -> Iterator[Evidence]:
    """For the scale, location-scale, lower-triangular and regression groups, the multiplier of a
    sample's own frame is such a φ, and the normal densities move as the remark says."""
    for name, make in EXAMPLES.items():
        example = make()
        group, x, g = example.group, example.sample, example.properties.g
        domain = example.properties.domain.narrowed(*group.acts_freely_if(x))
        back = group.act(group.inverse(g), x)
        here, moved, before = (
            group.multiplier(group.frame(sample), x.rows) for sample in (x, group.act(g, x), back)
        )
        equivariant = equals(moved, group.multiplier(g, x.rows) * here)
        yield proved(f"{name}: φ(g x) = χ(g) φ(x)", equivariant, domain)
        at_g = density_at(group, g, example.at_identity, x) * here
        shifted = equals(at_g, example.at_identity(back) * before)
        yield proved(f"{name}: the density at g", shifted, domain)


@claim("framework.haar-measures", P1("Remark 2"))
def remark_2(trial: Trial) -> Iterator[Evidence]:
    """On a locally compact group, inversion turns a left Haar measure into a right one. That right
    measure is the left one divided by the modular function."""
    yield cited("Eaton (1989), Section 1.3, as P1 cites it")


@claim(
    "framework.haar-measures.inversion", P1("Remark 2"), uses=_about_each_group("haar", "modular")
)
def inversion(trial: Trial) -> Iterator[Evidence]:
    """For the scale, location-scale, lower-triangular and regression groups, the left Haar measure
    of the inverse is the left one divided by the modular function."""
    for name, make in EXAMPLES.items():
        properties = make().properties
        group, g = properties.group, properties.g
        inverse = group.inverse(g)
        moved = sp.sympify(group.left_haar(inverse) * jacobian(inverse, g))
        proof = Derivation.start(
            moved, properties.domain, f"{name}: the left measure under g ↦ g⁻¹"
        )
        proof = proof.then(triangular_jacobian()) if moved.has(Jacobian) else proof
        yield proof.conclude(group.left_haar(g) / group.modular(g))
