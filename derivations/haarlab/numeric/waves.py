"""Oscillating and slowly falling tails, cut off by a smooth window.

Let w fall from 1 to 0 like erfc, over many periods. Then a wave times 1 - w integrates, and sums,
to almost nothing: its error falls like a Gaussian in the window's width. What is left of the tail
is the part that does not oscillate, and for that a sum equals its integral (Poisson summation).
Two windows must agree, so a wave that the analysis here misses gives no result, not a wrong one.
"""

import math
from collections import defaultdict
from dataclasses import dataclass

import sympy as sp
from flint import acb, arb, ctx

from haarlab.numeric.balls import log2, size
from haarlab.numeric.failures import Divergent, Undecided
from haarlab.numeric.functions import ZERO
from haarlab.numeric.nodes import Compile, Function, Node, Scope
from haarlab.reading.literal import evaluated

MAX_WAVES = 300
_FAR, _FARTHER = 2**50, 2**100
_OSCILLATING = (sp.cos, sp.sin, sp.sinc, sp.besselj, sp.bessely, sp.Si, sp.Ci)

Terms = dict[sp.Expr, sp.Expr]


class _NotWaves(Exception):
    """The expression oscillates, but is no finite sum of waves."""


@dataclass(frozen=True)
class Wave:
    """`term` is exp(i `phase`) times something that does not oscillate."""

    phase: Node
    term: Node


def waves_of(expression: sp.Expr, x: sp.Symbol, compile: Compile) -> list[Wave] | None:
    """The expression as a sum of waves, or None if it is not one."""
    try:
        terms = _split(evaluated(expression), x)
        return [Wave(compile(phase), compile(term)) for phase, term in terms.items()]
    except _NotWaves, Undecided:
        return None


def _split(part: sp.Expr, x: sp.Symbol) -> Terms:
    if not part.has(x) or part.is_Symbol:
        return {sp.S.Zero: part}
    if (own := _elementary_wave(part, x)) is not None:
        return own
    if isinstance(part, sp.Piecewise | sp.Integral | sp.Sum | sp.Product | sp.Derivative):
        return {sp.S.Zero: part}
    if isinstance(part, sp.floor | sp.ceiling | sp.frac | sp.tan | sp.cot | sp.sec | sp.csc):
        raise _NotWaves
    pieces = [_split(argument, x) for argument in part.args]
    if all(list(piece) == [0] for piece in pieces):
        return {sp.S.Zero: part}
    if part.is_Add:
        return _gathered([pair for piece in pieces for pair in piece.items()])
    if part.is_Pow and part.exp.is_Integer and len(pieces[0]) == 1:
        return {phase * part.exp: term**part.exp for phase, term in pieces[0].items()}
    if part.is_Pow and part.exp.is_Integer and 0 < part.exp <= 16:
        pieces = [pieces[0]] * int(part.exp)
    elif not part.is_Mul:
        if _surely_oscillates(part, x):
            raise _NotWaves
        return {sp.S.Zero: part}  # As log(q^x) is, unless q < 0. Then two windows disagree.
    product: Terms = {sp.S.Zero: sp.S.One}
    for piece in pieces:
        product = _gathered([(p + q, s * t) for p, s in product.items() for q, t in piece.items()])
    return product


def _surely_oscillates(part: sp.Expr, x: sp.Symbol) -> bool:
    powers = (power for power in part.atoms(sp.Pow) if power.base.is_negative)
    return part.has(sp.I) or any(w.has(x) for w in (*part.atoms(*_OSCILLATING), *powers))


def _gathered(pairs: list[tuple[sp.Expr, sp.Expr]]) -> Terms:
    by_phase = defaultdict(list)
    for phase, term in pairs:
        by_phase[phase].append(term)
    if len(by_phase) > MAX_WAVES:
        raise _NotWaves
    return {phase: sp.Add(*terms) for phase, terms in by_phase.items()}


def _elementary_wave(part: sp.Expr, x: sp.Symbol) -> Terms | None:
    u = part.args[-1]
    if not isinstance(u, sp.Expr) or not u.has(x) or any(a.has(x) for a in part.args[:-1]):
        return None
    if isinstance(part, sp.exp):
        return {sp.im(u, evaluate=False): part} if u.has(sp.I) else None
    if part.is_Pow:
        angle = sp.im(sp.log(part.base, evaluate=False), evaluate=False)
        return None if part.base.is_positive else {u * angle: part}
    if isinstance(part, sp.binomial):  # As a function of a real u, this side alternates exactly.
        return {sp.pi * u: (-1) ** u * sp.rf(-part.args[0], u) / sp.factorial(u)}
    if isinstance(part, _OSCILLATING) and (
        u.has(sp.I) or any(w.has(x) for w in u.atoms(sp.sin, sp.cos))
    ):
        raise _NotWaves
    if isinstance(part, sp.cos | sp.sin | sp.sinc):
        weight = {sp.cos: sp.S.One, sp.sin: -sp.I, sp.sinc: -sp.I / u}[part.func] / 2
        return {u: weight * sp.exp(sp.I * u), -u: weight.subs(sp.I, -sp.I) * sp.exp(-sp.I * u)}
    # For each of these, `forward` is a wave with the phase u, and its real part is the function.
    if isinstance(part, sp.besselj | sp.bessely):
        forward = sp.besselj(*part.args) + sp.I * sp.bessely(*part.args)
        forward *= 1 if isinstance(part, sp.besselj) else -sp.I
    elif isinstance(part, sp.Si | sp.Ci):
        forward = sp.Ci(abs(u)) + sp.I * (sp.Si(abs(u)) - sp.pi / 2)
        forward *= 1 if isinstance(part, sp.Ci) else -sp.I * sp.sign(u)
    else:
        return None
    steady = {sp.S.Zero: sp.sign(u) * sp.pi / 2} if isinstance(part, sp.Si) else {}
    return {u: forward / 2, -u: sp.conjugate(forward, evaluate=False) / 2, **steady}


class Tail:
    """Some waves at given parameters, far out in one direction, sorted into fast and steady.

    On the integers (`discrete`), a frequency counts only up to multiples of 2 pi.
    """

    def __init__(
        self, waves: list[Wave], x: sp.Symbol, scope: Scope, direction: int, discrete: bool
    ) -> None:
        self.x, self.scope, self.direction, self.discrete = x, scope, direction, discrete
        self.fast: list[tuple[Wave, int]] = []
        self.steady: list[tuple[Wave, int]] = []
        with ctx.workprec(ctx.prec + 600):
            for wave in waves:
                turns = 0
                if discrete:
                    step = self._advance(wave, 0, arb(_FAR), arb(_FAR + 1)) / (2 * arb.pi())
                    turns = int((step + 0.5).mid().floor().unique_fmpz() or 0)
                drift = abs(self._advance(wave, turns, arb(_FAR), arb(_FARTHER)))
                (self.fast if drift > 10**6 else self.steady).append((wave, turns))

    def _at(self, node: Node, distance: arb) -> acb:
        return node.value(self.scope.where(self.x, acb(self.direction * distance)))

    def _advance(self, wave: Wave, turns: int, start: arb, end: arb) -> arb:
        advance = (self._at(wave.phase, end) - self._at(wave.phase, start)).real
        return advance - 2 * arb.pi() * turns * (end - start) if advance.is_finite() else arb(0)

    def advances(self, start: arb, end: arb) -> list[float]:
        """How far each fast phase moves between two distances."""
        return [abs(float(self._advance(wave, turns, start, end))) for wave, turns in self.fast]

    def amplitude(self, distance: arb) -> arb:
        """What the fast waves add to a partial sum, or a partial integral, out there."""
        by_speed: dict[str, acb] = defaultdict(lambda: ZERO)
        with ctx.workprec(ctx.prec + 100 + 5 * abs(log2(distance))):
            for wave, turns in self.fast:  # Waves of one frequency may cancel.
                speed = self._advance(wave, turns, distance, distance + 1)
                weight = 1 if self.discrete else 1 / speed
                by_speed[speed.str(15, radius=False)] += self._at(wave.term, distance) * weight
        return sum((term.abs_lower() for term in by_speed.values()), arb(0)).mid()

    def require_decay(self) -> None:
        """A window would give a value even to 1 - 1 + 1 - ..., so this comes first."""
        far, farther = self.amplitude(arb(_FAR)), self.amplitude(arb(_FARTHER))
        if far > 0 and not farther.is_finite():
            far, farther = self.amplitude(arb(2**30)), far
        if farther > 0 and farther > far * (1 - 1e-9):
            if self.amplitude(arb(2**1000)) < farther / 2:
                raise Undecided("it oscillates, and dies down only very far out")
            raise Divergent("diverges: it oscillates without dying down")
        if not farther <= far * 0.9:
            raise Undecided("it oscillates, and may not die down")

    def steady_part(self, scope: Scope) -> Function:
        """The waves that do not oscillate, as a smooth function of a real x."""
        terms = [
            (wave.term.function_of(self.x, scope), -2 * turns * self.direction)
            for wave, turns in self.steady
        ]
        return lambda x: sum((f(x) * (k * x).exp_pi_i() if k else f(x) for f, k in terms), ZERO)

    def window(self, start: arb) -> Window:
        """The shortest window from `start` that silences every fast wave."""
        depth = math.sqrt((self.scope.digits + 3) * math.log(10))
        needed = 4 * depth**2
        length = arb(needed / math.pi if self.discrete else 2.0**-40)
        if self.discrete and not self.fast:
            length /= 2
        for _ in range(400):
            # A phase may speed up or slow down, so its slower end counts.
            quarters = ((start, start + length / 4), (start + length * 0.75, start + length))
            slowest = 4 * min((a for q in quarters for a in self.advances(*q)), default=needed)
            shortfall = needed / max(slowest, 1e-9)
            if shortfall <= 1:
                return Window(start, length.mid(), depth, self.direction)
            length *= min(max(math.sqrt(shortfall), 1.05), 16)
        raise Undecided("it oscillates too slowly")


@dataclass(frozen=True)
class Window:
    """Falls from 1 at the distance `start` to 0 at `start + length`, to within exp(-depth^2)."""

    start: arb
    length: arb
    depth: float
    direction: int

    def _argument(self, x: acb) -> arb:
        return (2 * (self.direction * x.real - self.start) / self.length - 1) * self.depth

    def kept(self, x: acb) -> arb:
        return self._argument(x).erfc() / 2

    def dropped(self, x: acb) -> arb:
        argument = self._argument(x)
        return arb(1) if argument > 2 * self.depth else (-argument).erfc() / 2


def agreed(first: acb, second: acb) -> acb:
    """The results of two windows as one ball."""
    if size(first - second) > 1000 * (first.rad() + second.rad()):
        raise Undecided("its tail does not settle")
    return first.union(second)
