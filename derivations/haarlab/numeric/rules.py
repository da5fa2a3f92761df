"""Two quadrature rules, each for one cell of the range, each with an estimate of its error."""

import math
from functools import lru_cache
from itertools import count, pairwise

from flint import acb, arb, ctx

from haarlab.numeric.balls import sign, size
from haarlab.numeric.failures import Divergent, Undecided
from haarlab.numeric.functions import NAN, ZERO
from haarlab.numeric.places import Place, Sampler

COARSE_STEP = 0.5
FINEST_STEP = 1 / 1024
REMOTE_NODE = 60
LAST_NODE = 160


class Cell:
    """A part of the range. `mass` is the integral of the modulus, which errors are held against."""

    value: acb
    error: arb
    mass: arb

    def __init__(self, sample: Sampler, lower: Place, upper: Place) -> None:
        self.sample, self.lower, self.upper = sample, lower, upper

    def refine(self) -> bool:
        """Use more nodes. False if it is better to cut the cell."""
        raise NotImplementedError

    def cut(self) -> Place:
        raise NotImplementedError


@lru_cache(maxsize=64)
def _gauss_nodes(order: int, precision: int) -> list[tuple[arb, arb]]:
    pairs = (arb.legendre_p_root(order, k, weight=True) for k in range(order))
    return [(((1 + x) / 2).mid(), (weight / 2).mid()) for x, weight in pairs]


class GaussLegendre(Cell):
    """For a cell that is no wider than its distance from anything rough, or a polynomial."""

    def __init__(
        self, sample: Sampler, lower: Place, upper: Place, degree: int | None = None
    ) -> None:
        super().__init__(sample, lower, upper)
        self.length = lower.distance_to(upper)
        digits = sample.scope.digits
        self.orders = [3 * digits, 2 * digits, 4 * digits // 3, 3 * digits // 4]
        if degree is not None:
            self.orders = [degree // 2 + 2, degree // 2 + 1]
        self.value, self.mass, self.error = ZERO, arb(0), arb(0)
        self.refine()
        self.refine()

    def refine(self) -> bool:
        if not self.orders or (len(self.orders) == 2 and self.error > self.mass / 1000):
            return False
        total, mass = ZERO, arb(0)
        for node, weight in _gauss_nodes(self.orders.pop(), ctx.prec):
            term = self.sample(self.lower, self.length * node) * weight
            total += term
            mass += size(term)
        if not total.is_finite():
            raise Undecided("its integrand has no value at some point of the range")
        total *= self.length
        self.error, self.value, self.mass = size(total - self.value), total, mass * self.length
        return True

    def cut(self) -> Place:
        return self.lower.shifted(self.length / 2)


@lru_cache(maxsize=100_000)
def _stretch(t: float, spread: float, steep: bool, precision: int) -> tuple[arb, arb]:
    """exp(v) and dv/dt, where v is spread sinh t, or spread (t + 1 - exp(-t)) if `steep`."""
    with ctx.workprec(precision + 2 * int(abs(t)) + 20):
        fall = arb(-t).exp()
        v, speed = (t + 1 - fall, 1 + fall) if steep else arb(t).sinh_cosh()
        return (spread * v).exp().mid(), (spread * speed).mid()


class DoubleExponential(Cell):
    """The trapezoid rule in t, where v = log(centre) + spread sinh t.

    In a finite cell v is the logit of the position; in an infinite one it is the log of the
    distance from the finite end. The nodes crowd towards both ends at every scale, so the rule
    copes with singular ends and slow tails, and sees a narrow peak that sits on an end.
    """

    def __init__(self, sample: Sampler, lower: Place, upper: Place, centre: arb | None) -> None:
        super().__init__(sample, lower, upper)
        self.length = lower.distance_to(upper) if lower.finite and upper.finite else None
        self.centre = arb(1) if centre is None else centre
        self.spread = 1.25 if self.length is None else 2.5
        if sample.scope.second_opinion:
            self.centre, self.spread = self.centre * 1.3125, self.spread * 0.8125
        self.off_centre = self.steep = False
        for _ in range(12):
            self._survey()
            if not self._recentre():
                break
        else:
            raise Undecided("its integrand has a peak too narrow to resolve")
        self._use_steep_tail()
        self.step = COARSE_STEP
        self.value, self.mass, self.change = ZERO, arb(0), arb(0)
        self._add(
            [t for t, term in self.terms.items() if t % COARSE_STEP == 0 and term.is_finite()],
            kept=0,
        )
        self.refine()

    def _stretch(self, t: float) -> tuple[arb, arb]:
        return _stretch(t, self.spread, self.steep, ctx.prec)

    def _use_steep_tail(self) -> None:
        """A tail that falls exponentially by itself does with a gentler map and fewer nodes."""
        top = max(list(self.terms), key=self._density)
        peak, edge = (self._stretch(t)[0] for t in (top, self.reach[1] - COARSE_STEP))
        wide = self.spread * math.sinh(top) - self.spread * math.sinh(self.reach[0]) > 20
        if self.length is None and self.spread > 1 and wide and edge < 300 * peak:
            self.centre = (self.centre * peak / 2).mid()
            self.steep, self.spread = True, self.spread * 0.8
            self._survey()

    def _node(self, t: float) -> tuple[Place, arb, arb]:
        """The nearer end, the offset from it, and dx/dt."""
        stretch, speed = self._stretch(t)
        odds = self.centre * stretch
        if self.length is None:
            if self.lower.finite:
                return self.lower, odds, odds * speed
            return self.upper, -odds, odds * speed
        share = 1 / (1 + odds)
        to_upper = self.length * share
        to_lower = to_upper * odds
        if odds < 1:
            return self.lower, to_lower, to_lower * share * speed
        return self.upper, -to_upper, to_lower * share * speed

    def _term(self, t: float, beside: tuple[float, ...] = ()) -> acb:
        """The terms `beside` it tell how few digits an inner integral may need."""
        if t not in self.terms:
            place, offset, weight = self._node(t)
            negligible, value = self.negligible / weight, NAN
            near = self.sample.nested and [size(self.terms[s]) for s in beside if s in self.terms]
            if near and self.negligible > 0:
                value = self.sample.roughly(place, offset, max(near) / self.negligible)
            if not value.rad() < 256 * negligible:
                value = self.sample(place, offset, negligible)
            self.terms[t] = value * weight
        return self.terms[t]

    def _survey(self) -> None:
        """Walk out on both sides, in coarse steps, until the terms no longer matter."""
        self.terms: dict[float, acb] = {}
        self.negligible = arb(0)
        self.reach = (self._walk(-1), self._walk(1))

    def _walk(self, side: int) -> float:
        floor = self.sample.scope.tolerance / 256
        far_enough = 0 if self.steep else 4 if self.sample.nested else 60
        walked: list[float] = []
        last_that_matters = 0.0
        for t in count(0.0, side * COARSE_STEP):
            self.sample.scope.check_time()
            term = self._term(t, (t - side * COARSE_STEP,))
            if not term.is_finite() or abs(t) > LAST_NODE:
                del self.terms[t]
                if walked and abs(walked[-1]) > abs(last_that_matters):
                    break
                # log(1 - erf(x)) cancels completely a long way after it has ceased to matter.
                halfway = t - side * COARSE_STEP / 2
                if walked and abs(self._term(halfway)) < self.negligible:
                    return halfway
                self._require_no_divergence(walked, side)
                raise Undecided("its integrand cannot be followed far enough towards an end")
            magnitude = term.abs_upper()
            self.negligible = self.negligible.max(size(term) * floor).mid()
            rising = bool(walked) and magnitude > self.terms[walked[-1]].abs_upper()
            noise = term.contains(0) and not 0 < 10**4 * self.negligible < magnitude
            if (magnitude > self.negligible or rising) and not noise:
                last_that_matters = t
            elif self.spread * math.sinh(abs(t)) > far_enough:
                break
            walked.append(t)
            if abs(t) == REMOTE_NODE:
                self._require_no_divergence(walked, side)
        return last_that_matters + side * COARSE_STEP

    def _require_no_divergence(self, walked: list[float], side: int) -> None:
        """Far out, a convergent integrand falls faster than 1/x, and than 1/(x log x)."""
        last = [t for t in walked if self.terms[t].rel_accuracy_bits() > 55][-3:]
        if len(last) < 3:
            return
        distance = self.spread * math.sinh(abs(last[-1]))
        terms = [self.terms[t] for t in last]
        if abs(last[-1]) < LAST_NODE:
            speeds = [self._stretch(t)[1] for t in last]
            terms = [term / speed for term, speed in zip(terms, speeds, strict=True)]
        for parts in ([term.real for term in terms], [term.imag for term in terms]):
            earlier, later = ((b / a).log() for a, b in pairwise(parts))
            # A logarithm can make x^(-1 + 1e-9) rise for a long way, but ever more slowly.
            lasting = (
                abs(last[-1]) >= REMOTE_NODE
                or (distance > 1000 and later > 0.999 * earlier)
                or (distance > 30 and abs(later) < 1e-14)
                or ((distance > 30 or later > 1e9) and later > 1.5 * earlier)
            )
            if earlier > -1e-14 and later > -1e-14 and lasting:
                at_upper = side > 0 if self.lower.finite else side < 0
                end = (self.upper if at_upper else self.lower).near
                where = end.str(6, radius=False) if end.is_finite() else "infinity"
                real = all(term.imag.contains(0) for term in terms)
                raise Divergent(f"diverges at {_tidy(where)}", sign(parts[0]) if real else 0)

    def _density(self, t: float) -> arb:
        """The modulus of the integrand, with v as the variable."""
        term = self._term(t)
        return size(term / self._stretch(t)[1]) if term.is_finite() else arb(0)

    def _recentre(self) -> bool:
        """Climb the highest peak. If the coarse nodes straddle it, make it the centre.

        Arb never underflows, so the nodes beside a peak stand out however far below it they are.
        """
        top, step = max(list(self.terms), key=self._density), COARSE_STEP
        if self.terms[top].contains(0):
            return False
        for side in (-step, step):  # The edge of a plateau is no peak.
            ratios = (self._density(top + side * share) / self._density(top) for share in (1, 0.5))
            if all(0.5 < ratio < 2 for ratio in ratios):
                return False
        while step > 1e-12:
            height, below, above = (self._density(top + k * step) for k in (0, -1, 1))
            if max(below, above) > height:
                top += step if above > below else -step
            elif below * above * 50 > height**2:
                break
            step /= 2
        if step >= COARSE_STEP / 4:
            return False
        stretch, speed = self._stretch(top)
        self.centre = (self.centre * stretch).mid()
        self.spread = min(1.25, 2.0 ** round(math.log2(2 * step * float(speed))))
        self.off_centre = True
        return True

    def _add(self, nodes: list[float], kept: float) -> None:
        total, mass = ZERO, arb(0)
        for t in nodes:
            term = self._term(t, (t - self.step, t + self.step))
            total += term
            mass += size(term)
            if self.sample.nested:
                self.sample.scope.check_time()
        if not total.is_finite():
            raise Undecided("its integrand has no value at some point of the range")
        value = self.value * kept + total * self.step
        change = size(value - self.value)
        self.error = change
        if self.sample.scope.in_a_nest and self.step < 0.25 and change < self.change / 10**5:
            # The digits double with each step. Trusting half of that saves a step in each variable.
            self.error = (change * change / self.change).mid()
        self.gaining = change < self.change / 30 and change < self.mass / 1000
        self.change, self.value = change, value
        self.mass = self.mass * kept + mass * self.step

    def refine(self) -> bool:
        if self.step <= FINEST_STEP or (self.step <= 1 / 32 and not self.gaining):
            return False
        first, last = self.reach
        self.step /= 2
        inside = range(round(first / self.step) + 1, round(last / self.step))
        self._add([k * self.step for k in inside if k % 2], kept=0.5)
        return True

    def cut(self) -> Place:
        place, offset = self._node(0)[:2] if self.length is None else (self.lower, self.length / 2)
        return place.shifted(offset.mid(), rough=self.off_centre)


def _tidy(number: str) -> str:
    return number.rstrip("0").rstrip(".") if "." in number and "e" not in number else number
