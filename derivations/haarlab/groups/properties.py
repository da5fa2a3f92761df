"""What makes a `Group` right, written once for any group. Each function yields the evidence."""

from collections.abc import Iterator

import sympy as sp

from haarlab.groups.group import Density, Element, Group, density_at
from haarlab.proof import Derivation, Domain, Evidence, above, equals, proved, replace
from haarlab.proof.binders import free
from haarlab.proof.matrices import Cholesky, Jacobian, Triangular
from haarlab.proof.rules import triangular_jacobian


class Properties:
    """A group acting on a sample. `domain` holds the sample, its sizes and any covariates."""

    def __init__(self, group: Group, sample: sp.MatrixSymbol, domain: Domain) -> None:
        self.group, self.sample = group, sample
        self.g, self.h, self.k = (group.element(suffix) for suffix in ("1", "2", "3"))
        symbols = (*domain.symbols, *self.g, *self.h, *self.k)
        self.domain = Domain(*symbols, where=domain.where, spans=domain.spans)

    def action(self) -> Iterator[Evidence]:
        """The group laws, and those of an action."""
        group, g, h, k, x = self.group, self.g, self.h, self.k, self.sample
        compose, act, inverse = group.compose, group.act, group.inverse
        yield from self._is_element("g h", compose(g, h), self.domain)
        yield from self._is_element("g⁻¹", inverse(g), self.domain)
        yield from self._same(
            "(g h) k = g (h k)", compose(compose(g, h), k), compose(g, compose(h, k))
        )
        unit = compose(inverse(g), g)
        yield from self._same("g⁻¹ g = h h⁻¹", unit, compose(h, inverse(h)))
        yield from self._same("(g⁻¹ g) h = h", compose(unit, h), h)
        yield from self._same("g (h x) = (g h) x", (act(g, act(h, x)),), (act(compose(g, h), x),))
        yield from self._same("(g⁻¹ g) x = x", (act(unit, x),), (x,))

    def model(self, density: Density, stated: sp.Expr) -> Iterator[Evidence]:
        """`stated` is the model's density at the parameter that `group.element()` names."""
        group, g, h, x = self.group, self.g, self.h, self.sample

        def model_at(element: Element, sample: sp.MatrixExpr) -> sp.Expr:
            return replace(stated, {x: sample, **dict(zip(group.element(), element, strict=True))})

        volume = Jacobian(group.act(g, x), x)
        yield self._with_jacobians(volume, group.multiplier(g, x.rows), "g stretches volumes")
        moved = model_at(group.compose(g, h), group.act(g, x)) * volume
        yield self._with_jacobians(
            moved, model_at(h, x), "if X has the law at h, g X has that at g h"
        )
        yield from self._same(
            "the model is the orbit of its law at the identity",
            (density_at(group, g, density, x),),
            (model_at(g, x),),
        )

    def haar(self) -> Iterator[Evidence]:
        """Each measure is unchanged by multiplication on its own side."""
        group, g, h = self.group, self.g, self.h
        for side, density, image, product in (
            ("left", group.left_haar, group.compose(h, g), "h g"),
            ("right", group.right_haar, group.compose(g, h), "g h"),
        ):
            yield proved(f"the {side} density is positive", above(density(g)), self.domain)
            moved, why = density(image) * jacobian(image, g), f"it is unchanged by g ↦ {product}"
            yield self._with_jacobians(moved, density(g), why)

    def modular(self) -> Iterator[Evidence]:
        """The modular function by its definition, as a homomorphism, and between the measures."""
        group, g, h = self.group, self.g, self.h
        image, modular = group.compose(g, h), group.modular
        moved = group.left_haar(image) * jacobian(image, g)
        text = "the left measure under g ↦ g h"
        yield self._with_jacobians(moved, modular(h) * group.left_haar(g), text)
        yield from self._same("Δ(g h) = Δ(g) Δ(h)", (modular(image),), (modular(g) * modular(h),))
        between = modular(g) * group.right_haar(g)
        yield from self._same("left = Δ · right", (group.left_haar(g),), (between,))

    def maximal_invariant(self) -> Iterator[Evidence]:
        """m is invariant. As x = frame(x) m(x), samples with the same m share an orbit."""
        group, g, x = self.group, self.g, self.sample
        domain = self.domain.narrowed(*group.acts_freely_if(x))
        frame, m = group.frame(x), group.maximal_invariant
        yield from self._is_element("frame(x)", frame, domain)
        moved = group.act(g, x)
        yield from self._same(
            "frame(g x) = g frame(x)", group.frame(moved), group.compose(g, frame), domain
        )
        yield from self._same("m(g x) = m(x)", (m(moved),), (m(x),), domain)
        yield from self._same("frame(x) m(x) = x", (group.act(frame, m(x)),), (x,), domain)

    def _same(
        self, what: str, left: Element, right: Element, domain: Domain | None = None
    ) -> Iterator[Evidence]:
        for one, other in zip(left, right, strict=True):
            yield proved(what, equals(one, other), domain or self.domain)

    def _is_element(self, name: str, element: Element, domain: Domain) -> Iterator[Evidence]:
        what = f"{name} is in the group"
        for coordinate, value in zip(self.g, element, strict=True):
            if isinstance(coordinate, Triangular):  # only such a matrix is its square's factor
                yield proved(what, equals(Cholesky(value * value.T), value), domain)
            elif coordinate.is_positive:
                yield proved(what, above(value), domain)

    def _with_jacobians(self, left: sp.Expr, right: sp.Expr, why: str) -> Evidence:
        if not left.has(Jacobian):
            return proved(why, equals(left, right), self.domain)
        return Derivation.start(left, self.domain, why).then(triangular_jacobian()).conclude(right)


def jacobian(image: Element, g: Element) -> sp.Expr:
    """Of the map from g to its image, in which no coordinate depends on a later one of g."""
    if any(free(part) & set(g[place + 1 :]) for place, part in enumerate(image)):
        raise ValueError("the Jacobian is not block triangular")
    return sp.Mul(
        *(
            Jacobian(part, coordinate) if coordinate.is_Matrix else abs(part.diff(coordinate))
            for part, coordinate in zip(image, g, strict=True)
        )
    )
