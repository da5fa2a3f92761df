"""Points of the real line known to any precision, and functions sampled right beside them."""

from collections.abc import Callable
from dataclasses import replace

from flint import acb, arb, ctx

from haarlab.numeric.balls import log2
from haarlab.numeric.failures import Divergent, OutOfTime, Undecided
from haarlab.numeric.functions import NAN
from haarlab.numeric.nodes import Function, Scope

MAX_PRECISION = 20_000
GUARD_BITS = 48


class Place:
    """A limit of integration or a cut. It is `rough` if the integrand may misbehave there."""

    def __init__(self, compute: Callable[[], arb], rough: bool = True) -> None:
        self._compute = compute
        self.rough = rough
        self.near = compute()
        self._known = {ctx.prec: self.near}
        self.finite = self.near.is_finite()
        #: An offset below this would lose digits when it is added.
        self.grain = abs(self.near.mid()) * arb((1, -GUARD_BITS // 2))

    @classmethod
    def exactly(cls, value: arb | int, rough: bool = True) -> Place:
        return cls(lambda: arb(value).mid(), rough)

    def value(self) -> arb:
        """At the current precision."""
        if ctx.prec not in self._known:
            self._known[ctx.prec] = self._compute()
        return self._known[ctx.prec]

    def shifted(self, offset: arb, rough: bool = False) -> Place:
        return Place(lambda: self.value() + offset, rough)

    def distance_to(self, other: Place) -> arb:
        """Accurate even if the two nearly coincide."""
        wanted = ctx.prec - GUARD_BITS // 2
        for factor in (1, 2, 8, 32):
            with ctx.workprec(ctx.prec * factor):
                gap = other.value() - self.value()
            if gap.rel_accuracy_bits() >= wanted:
                return gap.mid()
        raise Undecided("two of its limits or cuts are too close to tell apart")


class Sampler:
    """Evaluates a function at a place plus an offset, at whatever precision that takes.

    (1 - x)^(-0.99) has mass within 1e-3000 of x = 1, and (1 - cos x)/x^2 cancels near 0. The
    balls show when digits are lost, and the point is then done again with more.
    """

    def __init__(
        self, bind: Callable[[Scope], Function], scope: Scope, nested: bool = False
    ) -> None:
        self._bind = bind
        self._functions: dict[tuple[int, int], Function] = {}
        self.scope = scope
        self.nested = nested
        self._precision = ctx.prec
        # An inner integral is only as accurate as it was asked to be.
        self._wanted = scope.bits + (-16 if nested else 6)

    def __call__(self, place: Place, offset: arb, negligible: arb | None = None) -> acb:
        """The value, or NaN. An absolute error below `negligible` is not worth another try."""
        precision = self._precision_at(place, offset)
        value = self._at(place, offset, precision, self.scope.digits)
        if value.rel_accuracy_bits() >= self._wanted:
            return value
        ceiling = min(4 * precision + 4 * abs(log2(offset)), MAX_PRECISION)
        while 2 * precision <= ceiling:
            if negligible is not None and value.is_finite() and value.rad() < negligible:
                break
            self.scope.check_time()
            precision *= 2
            earlier, value = value, self._at(place, offset, precision, self.scope.digits)
            stuck = self.nested and not value.rad() < earlier.rad() / 2**20
            if value.rel_accuracy_bits() >= self._wanted or stuck:
                break
        return value

    def roughly(self, place: Place, offset: arb, accuracy: arb) -> acb:
        """With inner integrals good to one part in `accuracy`. NaN if that saves nothing."""
        digits = 4 * max(log2(accuracy) // 13 + 1, 1)
        if digits >= self.scope.digits:
            return NAN
        return self._at(place, offset, self._precision_at(place, offset), digits)

    def _precision_at(self, place: Place, offset: arb) -> int:
        precision = self._precision
        if abs(offset) < place.grain:
            needed = precision + log2(place.grain) - log2(offset)
            while precision < min(needed, MAX_PRECISION + 1):
                precision *= 2
        return precision

    def _at(self, place: Place, offset: arb, precision: int, digits: int) -> acb:
        if precision > MAX_PRECISION:
            return NAN
        ambient, ctx.prec = ctx.prec, precision
        try:
            function = self._functions.get((precision, digits))
            if function is None:
                function = self._bind(replace(self.scope, digits=digits + 1))
                self._functions[precision, digits] = function
            try:
                return function(acb((place.value() + offset).mid()))
            except OutOfTime:
                raise
            except Undecided:  # An inner integral gave out, perhaps where it does not matter.
                return NAN
            except Divergent:  # With y = 1e-1000000, exp(-x y) cannot be told from a constant.
                if abs(log2(offset)) > 100:
                    return NAN
                raise
        finally:
            ctx.prec = ambient
