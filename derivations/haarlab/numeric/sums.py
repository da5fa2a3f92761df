"""Finite and infinite sums and products."""

import math
from collections.abc import Iterator

import sympy as sp
from flint import acb, arb, ctx

from haarlab.numeric.balls import size, widened
from haarlab.numeric.extrapolation import extrapolated_sum
from haarlab.numeric.failures import Divergent, Undecided, Undefined
from haarlab.numeric.functions import ONE, ZERO
from haarlab.numeric.integrals import OverRange
from haarlab.numeric.nodes import Scope
from haarlab.numeric.places import GUARD_BITS, Place, Sampler
from haarlab.numeric.waves import Tail, agreed
from haarlab.reading.literal import literal

MAX_TERMS = 2_000_000
PLAIN_TERMS = 1500


def _whole(limit: Place) -> int:
    number = limit.near.unique_fmpz()
    if number is None or limit.near.rad() > 1e-20:
        raise Undecided("a limit of its sum or product is not a whole number")
    return int(number)


def _indices(first: int, stop: int, scope: Scope) -> Iterator[int]:
    if stop - first > MAX_TERMS:
        raise Undecided(f"it has more than {MAX_TERMS:,} terms")
    for index in range(first, stop):
        if index % 16 == 0:
            scope.check_time()
        yield index


def _finite(lower: Place, upper: Place, scope: Scope) -> tuple[Iterator[acb], bool]:
    """The indices, and whether the limits are reversed. If so, those of the gap between them."""
    first, stop = _whole(lower), _whole(upper) + 1
    return map(acb, _indices(min(first, stop), max(first, stop), scope)), first > stop


def _reversed(node: OverRange) -> Undefined:
    # Papers take it to be empty. SymPy takes the gap between the limits, inverted.
    return Undefined(f"{node.name} has reversed limits, on which conventions differ")


class Product(OverRange):
    def _between(self, scope: Scope, lower: Place, upper: Place) -> acb:
        if not (lower.finite and upper.finite):
            return self._by_logarithms(scope)
        indices, is_reversed = _finite(lower, upper, scope)
        product = math.prod(map(self.body.function_of(self.variable, scope), indices), start=ONE)
        if is_reversed and product != ONE:
            raise _reversed(self)
        return product

    def _by_logarithms(self, scope: Scope) -> acb:
        body, limits = self.expression.args
        try:
            return self.compile(literal(sp.Sum, literal(sp.log, body), limits)).value(scope).exp()
        except Divergent as divergence:
            if divergence.sign < 0:
                return ZERO
            if divergence.sign > 0:
                raise Divergent("diverges", 1) from None
            raise Undecided("the logarithms of its factors have no sum") from None


class Sum(OverRange):
    def _between(self, scope: Scope, lower: Place, upper: Place) -> acb:
        if lower.finite and upper.finite:
            indices, is_reversed = _finite(lower, upper, scope)
            total = sum(map(self.body.function_of(self.variable, scope), indices), ZERO)
            if is_reversed and not (total.is_finite() and total.contains(0)):
                raise _reversed(self)
            return total
        if not lower.near < upper.near:
            raise Undecided("its infinite limits are reversed")
        if lower.finite:
            return self._series(scope, _whole(lower), 1)
        if upper.finite:
            return self._series(scope, -_whole(upper), -1)
        try:
            return self._series(scope, 0, 1) + self._series(scope, 1, -1)
        except Divergent as divergence:  # The other half may diverge the other way.
            raise Divergent(str(divergence)) from None

    def _series(self, scope: Scope, first: int, direction: int) -> acb:
        """The sum of the terms at direction * n, for n from `first` up."""
        terms = _Terms(self._sampler(scope), first, direction)
        ends = [Place.exactly(direction * first), Place.exactly(direction * arb.pos_inf())]
        lower, upper = ends[::direction]
        remote = self._remote_bits(scope)
        marks = self.landmarks.between(scope, lower, upper, remote)
        last_mark = max((float(direction * mark.near) for mark in marks), default=first)
        if last_mark - first > MAX_TERMS:
            raise Undecided("its terms have a feature too far out to reach")
        clear = math.ceil(last_mark) + 8
        stop = self._where_negligible(terms, clear, remote)
        if stop is not None and (stop - first < PLAIN_TERMS or not self.waves):
            return terms.total(stop)
        try:
            return self._windowed(terms, max(clear, 8))
        except Undecided:
            if stop is not None:
                return terms.total(stop)
            # Extrapolation sees only the first terms, which must be like all the rest.
            falling = terms.height(clear + 64) < terms.height(clear + 8)
            if remote or clear - first > 200 or not falling:
                raise
        fine = scope.finer(scope.digits + 10)
        with ctx.workprec(fine.bits + GUARD_BITS):
            terms = _Terms(self._sampler(fine), first, direction)
            start = max(clear, 8) + 3 * scope.second_opinion
            return terms.total(start) + extrapolated_sum(terms.at, start, scope, self.scale_bits)

    def _where_negligible(self, terms: _Terms, clear: int, remote: int) -> int | None:
        """An index past which nothing is left, judged by probes at doubling distances."""
        scope = terms.sample.scope
        largest = max(terms.height(n) for n in (terms.first, terms.first + 2, clear - 8))
        stop, previous, quiet = None, arb.pos_inf(), 0
        for doubling in (*range(3, 24), 30, 40, 60, *range(90, 91 + remote, 30)):
            scope.check_time()
            index = clear - 8 + 2**doubling
            height = terms.height(index)
            if not height.is_finite():
                break
            largest = largest.max(height).mid()
            if height * 2**doubling > largest * scope.tolerance / 256 or height > previous:
                stop, quiet = None, 0
            else:
                stop, quiet = stop or index, quiet + 1
            previous = height
            if not self.body.quick and (quiet >= 3 or doubling >= 12):
                break
        return stop if stop is not None and stop - terms.first <= MAX_TERMS else None

    def _windowed(self, terms: _Terms, start: int) -> acb:
        scope = terms.sample.scope
        if self.waves is None:
            raise Undecided("its terms fall slowly and irregularly")
        tail = Tail(self.waves, self.variable, scope, terms.direction, discrete=True)
        if tail.fast:
            tail.require_decay()
        results = []
        for shift in (20, 31) if scope.second_opinion else (0, 9):
            window = tail.window(arb(start + shift))
            steady = self._steady_tail(tail, window)
            stop = start + shift + math.ceil(float(window.length))
            kept = (
                terms.at(n) * window.kept(acb(terms.direction * n))
                for n in _indices(start + shift, stop, scope)
            )
            results.append(terms.total(start + shift) + sum(kept, ZERO) + steady)
        return agreed(*results)


class _Terms:
    """The terms of a series, each computed once."""

    def __init__(self, sample: Sampler, first: int, direction: int) -> None:
        self.sample, self.first, self.direction = sample, first, direction
        self._origin = Place.exactly(0)
        self._known: dict[int, acb] = {}

    def at(self, n: int) -> acb:
        if n not in self._known:
            self._known[n] = self.sample(self._origin, arb(self.direction * n))
        return self._known[n]

    def height(self, n: int) -> arb:
        """The size of the terms near n. Every second or third one may be zero."""
        near = [self.at(n + k) for k in range(1 if self.sample.nested and n > 64 else 3)]
        if not all(term.is_finite() for term in near):
            return arb.pos_inf() if n > self.first + 2 else arb(0)
        return max(term.abs_lower() for term in near)

    def total(self, stop: int) -> acb:
        scope = self.sample.scope
        total, mass = ZERO, arb(0)
        for n in _indices(self.first, stop, scope):
            total += self.at(n)
            mass += size(self.at(n))
        if not total.is_finite():
            raise Undecided("one of its terms has no value")
        return widened(total, mass * scope.tolerance / 16)
