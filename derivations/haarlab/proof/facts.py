"""What is assumed at a place in a formula. `clues` finds the signs that follow from it."""

from dataclasses import dataclass, replace

import sympy as sp

from haarlab.proof.binders import Binder, free
from haarlab.proof.clues import ends, possible_signs
from haarlab.proof.signs import ALLOWED, NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, ZERO, Signs
from haarlab.proof.terms import distribute


@dataclass(frozen=True)
class Facts:
    """Assumed signs of expressions, and matrices assumed to be positive definite."""

    bounds: tuple[tuple[sp.Expr, Signs], ...] = ()
    definite: frozenset[sp.MatrixExpr] = frozenset()

    @property
    def symbols(self) -> frozenset[sp.Basic]:
        return frozenset().union(*(free(e) for e, _ in self.bounds), *map(free, self.definite))

    def with_sign(self, expression: sp.Expr, signs: Signs) -> Facts:
        expression = distribute(expression)
        if expression.is_integer and signs in (POSITIVE, NEGATIVE):
            expression, signs = expression - min(signs), signs | ZERO
        if expression.is_infinite or (expression, signs) in self.bounds:
            return self
        return replace(self, bounds=(*self.bounds, (expression, signs)))

    def without(self, variable: sp.Basic) -> Facts:
        return Facts(
            tuple(bound for bound in self.bounds if variable not in free(bound[0])),
            frozenset(matrix for matrix in self.definite if variable not in free(matrix)),
        )

    def inside(self, bound: Binder) -> Facts:
        """The facts under a binder. An integral's variable lies strictly between its limits."""
        inner = self.without(bound.variable)
        if not bound.limits or bound.variable in free(sp.Tuple(*bound.limits)):
            return inner
        low, high = bound.limits
        if not bound.is_discrete and not self.ordered(low, high):
            if not self.ordered(high, low):
                return inner._between(bound.variable, low, high)
            low, high = high, low
        signs = NONNEGATIVE if bound.is_discrete else POSITIVE
        if low != -sp.oo:
            inner = inner.with_sign(bound.variable - low, signs)
        return inner if high == sp.oo else inner.with_sign(high - bound.variable, signs)

    def _between(self, x: sp.Symbol, one: sp.Expr, other: sp.Expr) -> Facts:
        """With a strict bound on x wherever both limits, in whichever order, have that bound."""
        symbols = sorted((s for s in free(sp.Tuple(one, other)) if s.is_Symbol), key=str)
        inner = self
        for end in dict.fromkeys(end for symbol in symbols for end, _ in ends(symbol, self)):
            signs = self.signs(one - end) | self.signs(other - end)
            inner = inner.with_sign(x - end, signs) if signs in (POSITIVE, NEGATIVE) else inner
        return inner

    def signs(self, expression: sp.Expr) -> Signs:
        """The signs that the expression may take; all three when nothing is known."""
        return possible_signs(sp.sympify(expression), self)

    def positive(self, expression: sp.Expr) -> bool:
        return self.signs(expression) <= POSITIVE

    def nonnegative(self, expression: sp.Expr) -> bool:
        return self.signs(expression) <= NONNEGATIVE

    def nonzero(self, expression: sp.Expr) -> bool:
        return self.signs(expression) <= NONZERO

    def ordered(self, low: sp.Expr, high: sp.Expr) -> bool:
        """Whether low <= high, where either may be infinite."""
        return low == -sp.oo or high == sp.oo or self.nonnegative(high - low)

    def may_be_empty(self, bound: Binder) -> bool:
        """Whether a range may have no point. What holds inside it then says nothing outside."""
        if not bound.limits or any(limit in (sp.oo, -sp.oo) for limit in bound.limits):
            return False
        low, high = bound.limits
        return not (self.nonnegative if bound.is_discrete else self.nonzero)(high - low)

    def include(self, other: Facts) -> bool:
        """Whether each of the other facts is one of these."""
        return set(other.bounds) <= set(self.bounds) and other.definite <= self.definite

    def entail(self, relation: sp.Basic) -> bool:
        """Whether a relation follows as it is written. `algebra.holds` tries harder."""
        if not relation.is_Relational:
            return relation is sp.true
        return self.signs(relation.lhs - relation.rhs) <= ALLOWED[relation.rel_op]
