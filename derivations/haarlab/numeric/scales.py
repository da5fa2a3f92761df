"""How far from 1 the scale of an expression may lie, read off the values of its constants.

c exp(-c t) has no landmark, yet with c = exp(1000) all its mass is within 1e-430 of 0, where no
ordinary node falls.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import sympy as sp
from flint import acb, arb, fmpq

from haarlab.numeric.balls import fraction
from haarlab.numeric.failures import Undecided
from haarlab.numeric.nodes import Node, Scope
from haarlab.numeric.places import Place
from haarlab.reading.sizes import digits_of_constants

#: Every method looks at least this many doublings away from 1, with no help.
ORDINARY_BITS = 60
#: One cell of a quadrature resolves scales this many doublings apart.
RUNG_BITS = 80
MOST_BITS = 20_000
#: The tests for divergence tell exponents apart that differ in this many bits.
FINEST_BITS = 36
_UNDERFLOW = arb((1, -(2**40)))


def remote_bits(body: Node, variable: sp.Symbol, scope: Scope, limits: Sequence[Node] = ()) -> int:
    """The doublings or halvings of `variable` after which `body` has shown all that it does.

    It is 0 if no scale is out of the ordinary.
    """
    inner = [*_constants(body, variable, scope, False)]
    ends = [node for limit in limits for node in _constants(limit, variable, scope, True)]
    bits = sum(_extent(node, scope) for node in {*inner, *ends})
    if bits < ORDINARY_BITS:
        return 0
    # In c t^(1/10), t must move ten times as far as c has.
    bits *= 2 ** min(20, max([0, *(-_log2(node, scope) for node in _exponents(body, inner))]))
    if bits > MOST_BITS:
        raise Undecided("its scales lie too far apart")
    return math.ceil(bits)


def with_rungs(cuts: Sequence[Place], bits: int) -> list[Place]:
    """The cuts, and more at every scale up to `bits` doublings and halvings from each of them."""
    if not bits:
        return list(cuts)
    steps = bits // RUNG_BITS + 1
    offsets = [arb((1, k * RUNG_BITS)) for k in range(-steps, steps + 1)]
    found = [cuts[0]]
    for lower, upper in pairwise(cuts):
        room = lower.distance_to(upper) / 4 if lower.finite and upper.finite else arb.pos_inf()
        fitting = [offset for offset in offsets if offset < room]
        found += [lower.shifted(offset, rough=True) for offset in fitting if lower.finite]
        found += [upper.shifted(-offset, rough=True) for offset in fitting[::-1] if upper.finite]
        found.append(upper)
    return found


def may_mimic_divergence(body: Node, variable: sp.Symbol, scope: Scope) -> bool:
    """Whether a power could be too near 1/t to be told from it, as t^(10^-20 - 1) is.

    No rung reaches its mass, which lies at exp(-10^20). Beside log t, any constant can do that.
    """
    constants = [*_constants(body, variable, scope, False)]
    if not any(logarithm.has(variable) for logarithm in body.expression.atoms(sp.log)):
        constants = _exponents(body, constants)
    return any(
        _extent(node, scope) > FINEST_BITS
        or digits_of_constants(node.expression) * math.log2(10) > FINEST_BITS
        or any(fraction(scope.values[x]).q.bit_length() > FINEST_BITS for x in node.free)
        for node in constants
    )


def has_underflowed(value: acb) -> bool:
    """Arb gives up on exp(-10^400), and returns a minute ball around 0."""
    return value.contains(0) and 0 < value.rad() < _UNDERFLOW


def _constants(node: Node, variable: sp.Symbol, scope: Scope, inside: bool) -> Iterator[Node]:
    """The constants inside a function or a power. A mere factor or term sets no scale.

    The variable of an outer integral is no constant: it is extreme only where it hardly counts.
    """
    fixed = all(x != variable and isinstance(scope.values.get(x), fmpq) for x in node.free)
    if fixed and node.quick:
        yield from [node] * inside
        return
    part = node.expression
    plain = part.is_Add or part.is_Mul or (part.is_Pow and part.base.is_Mul and part.exp == -1)
    for child in node.parts:
        yield from _constants(child, variable, scope, inside or not (plain or fixed))


def _exponents(body: Node, constants: list[Node]) -> list[Node]:
    exponents = {power.exp for power in body.expression.atoms(sp.Pow)}
    return [node for node in constants if node.expression in exponents]


def _extent(constant: Node, scope: Scope) -> float:
    """Its parts count too: in (1 - c)^k, it is c that sets the scale."""
    parts = (_extent(part, scope) for part in constant.used(scope))
    return max([abs(_log2(constant, scope)), *parts])


def _log2(node: Node, scope: Scope) -> float:
    """Of the modulus; 0 if that is 0, infinite or unknown."""
    if has_underflowed(value := node.value(scope)):
        return -math.inf
    logarithm = abs(value).log_base(2)
    return float(logarithm) if logarithm.is_finite() else 0.0
