"""The clues to an expression's sign. Each gives a set that holds the true sign.

Every clue presumes that the expression is defined and real; `definedness` sees to that.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import product
from typing import TYPE_CHECKING

import sympy as sp

from haarlab.proof.binders import Binder, binder, free
from haarlab.proof.constants import enclosure, has_doubtful_constant
from haarlab.proof.functions import Magnitude, hyp1f1, hyperu, incomplete_beta
from haarlab.proof.signs import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    POSITIVE,
    ZERO,
    Signs,
    of_whole_power,
    plus,
    times,
)
from haarlab.proof.terms import distribute, factored, factors, terms

if TYPE_CHECKING:
    from haarlab.proof.facts import Facts

_CHAIN_LENGTH = 4  # how many assumed inequalities one conclusion may combine


def possible_signs(expression: sp.Expr, facts: Facts) -> Signs:
    """The signs that no clue excludes."""
    return _signs(expression, facts, _CHAIN_LENGTH)


@lru_cache(maxsize=1 << 16)
def _signs(expression: sp.Expr, facts: Facts, chain: int) -> Signs:
    signs = ANY
    for clue in _clues(expression, facts, chain):
        signs &= clue
        if len(signs) <= 1:
            break
    return signs


def _clues(expression: sp.Expr, facts: Facts, chain: int) -> Iterator[Signs]:
    if expression.is_Atom:
        yield _by_assumptions(expression)
    else:
        if expression.is_number:
            ball = enclosure(expression)
            yield POSITIVE if ball > 0 else NEGATIVE if ball < 0 else ANY
        yield _by_structure(expression, facts, chain)
    if chain:
        yield from _by_bounds(expression, facts, chain)
    if expression.is_Add and chain == _CHAIN_LENGTH:
        yield _by_shifting(expression, facts)
        parts = factors(expression)
        if len(parts) > 1 or parts[0][1] != 1:
            of_parts = (of_whole_power(_signs(b, facts, chain - 1), p) for b, p in parts)
            yield reduce(times, of_parts)
        if not expression.has(sp.MatrixSymbol, sp.Sum, sp.Integral):
            yield from _by_ranges(expression, facts)
            yield from _by_logarithms(expression, facts)
            yield from _by_discriminant(expression, facts)


def _by_assumptions(expression: sp.Expr) -> Signs:
    excluded = {
        1: expression.is_extended_nonpositive,
        0: expression.is_extended_nonzero,
        -1: expression.is_extended_nonnegative,
    }
    return frozenset(sign for sign, impossible in excluded.items() if not impossible)


def _by_shifting(expression: sp.Expr, facts: Facts) -> Signs:
    # A positive whole number is at least 1.
    whole = [s for s in free(expression) if s.is_Symbol and s.is_integer and s.is_positive]
    for symbol in sorted(whole, key=sp.default_sort_key):
        facts = facts.with_sign(symbol, POSITIVE)
    return _signs(expression, facts, _CHAIN_LENGTH - 1) if whole else ANY


def _by_bounds(expression: sp.Expr, facts: Facts, chain: int) -> Iterator[Signs]:
    # Subtract the multiple of an assumed expression that removes one term.
    if not facts.bounds:
        return
    own = {part: number for number, part in (t.as_coeff_Mul() for t in terms(expression))}
    for bound, signs in facts.bounds:
        shared = (t.as_coeff_Mul() for t in terms(bound))
        for multiple in {
            own[part] / number for number, part in shared if part in own and part != 1
        }:
            rest = distribute(expression) - distribute(multiple * bound)
            yield plus(times(_by_assumptions(multiple), signs), _signs(rest, facts, chain - 1))


def _of_part(part: sp.Expr, facts: Facts) -> Signs:
    return _signs(part, facts, _CHAIN_LENGTH - 1) & _signs(factored(part), facts, _CHAIN_LENGTH - 1)


def _linear_in(expression: sp.Expr, atom: sp.Expr) -> tuple[sp.Expr, sp.Expr]:
    """(c, slope), where the expression is c + slope · atom. Both may hold the atom too."""
    having, rest = sp.sift(terms(expression), lambda t: atom in sp.Mul.make_args(t), binary=True)
    return sp.Add(*rest), sp.Add(*(term / atom for term in having))


def ends(atom: sp.Expr, facts: Facts) -> Iterator[tuple[sp.Expr, Signs]]:
    """Bounds on an atom, each with the signs of atom - bound."""
    base, power = atom.as_base_exp()
    if isinstance(base, sp.sin | sp.cos) and power in (1, 2):
        # The sine is 1 or -1 only where the cosine is 0, and the other way round.
        partner = (sp.cos if isinstance(base, sp.sin) else sp.sin)(*base.args)
        touching = frozenset() if facts.nonzero(partner) else ZERO
        yield from ((sp.S.One, NEGATIVE | touching), (sp.S.NegativeOne, POSITIVE | touching))
    elif isinstance(atom, sp.erf | sp.tanh):
        yield from ((sp.S.One, NEGATIVE), (sp.S.NegativeOne, POSITIVE))
    elif atom.is_Symbol:
        for bound, signs in facts.bounds:
            rest, slope = _linear_in(bound, atom)
            if slope.is_Rational and slope != 0:
                yield -rest / slope, times(signs, _by_assumptions(slope))
    else:
        return
    yield sp.S.Zero, _signs(atom, facts, 0)


def _by_ranges(expression: sp.Expr, facts: Facts) -> Iterator[Signs]:
    # A linear function lies between its values at two bounds of its variable.
    squares = {f**2: 1 - sp.cos(*f.args) ** 2 for f in expression.atoms(sp.sin)}
    expression = expression.xreplace(squares)
    atoms = {atom for term in terms(expression) for atom in sp.Mul.make_args(term)}
    for atom in sorted(atoms, key=sp.default_sort_key):
        rest, slope = _linear_in(expression, atom)
        if atom.is_Symbol and slope.is_number:
            continue
        lows: list[tuple[Signs, Signs]] = []
        highs: list[tuple[Signs, Signs]] = []
        for end, side in ends(atom, facts):
            if side <= NONNEGATIVE or side <= NONPOSITIVE:
                at_end = _of_part(distribute(rest + slope * end), facts)
                yield plus(at_end, times(_of_part(slope, facts), side))
                (lows if side <= NONNEGATIVE else highs).append((at_end, side))
        for (at_low, past_low), (at_high, to_high) in product(lows, highs):
            if at_low == at_high and len(at_low) == 1:
                yield at_low
            elif 0 not in past_low & to_high:
                yield plus(times(at_low, times(to_high, NEGATIVE)), times(at_high, past_low))


def _by_logarithms(expression: sp.Expr, facts: Facts) -> Iterator[Signs]:
    # c exp(u) - d, with c and d positive, has the sign of u + log c - log d.
    atoms = {atom for term in terms(expression) for atom in sp.Mul.make_args(term)}
    for atom in sorted(atoms, key=sp.default_sort_key):
        if isinstance(atom, sp.exp):
            exponent = atom.args[0]
        elif atom.is_Pow and not atom.exp.is_Integer and _of_part(atom.base, facts) == POSITIVE:
            exponent = atom.exp * sp.log(atom.base)
        else:
            continue
        rest, slope = _linear_in(expression, atom)
        for sign, side in ((1, POSITIVE), (-1, NEGATIVE)):
            if _of_part(sign * slope, facts) == _of_part(-sign * rest, facts) == POSITIVE:
                gap = exponent + sp.log(sign * slope) - sp.log(-sign * rest)
                yield times(side, _of_part(gap, facts))


def _by_discriminant(expression: sp.Expr, facts: Facts) -> Iterator[Signs]:
    for x in sorted(free(expression), key=sp.default_sort_key):
        lower, a = _linear_in(expression, x**2)
        c, b = _linear_in(lower, x)
        if a != 0 and b != 0:
            gap = _of_part(distribute(4 * a * c - b**2), facts)
            if gap <= NONNEGATIVE and (leading := _of_part(a, facts)) in (POSITIVE, NEGATIVE):
                yield leading | (gap & ZERO)


def _of_sine(angle: sp.Expr, facts: Facts, chain: int) -> Signs:
    for turn in (0, -1, 1):
        sides = (angle - turn * sp.pi, (turn + 1) * sp.pi - angle)
        signs = frozenset().union(*(_signs(distribute(side), facts, chain) for side in sides))
        if signs <= NONNEGATIVE:
            return times(signs, NEGATIVE if turn else POSITIVE)
    return ANY


def _by_structure(expression: sp.Expr, facts: Facts, chain: int) -> Signs:
    def of(part: sp.Expr) -> Signs:
        return _signs(part, facts, chain)

    arguments = expression.args
    if bound := binder(expression):
        return _of_binder(bound, facts, chain)
    match expression:
        case sp.Add():
            return reduce(plus, map(of, arguments))
        case sp.Mul():
            return reduce(times, map(of, arguments))
        case sp.Pow(base=base, exp=power):
            if power.is_integer:
                return of_whole_power(of(base), power)
            return (
                POSITIVE
                if of(base) <= POSITIVE
                else NONNEGATIVE
                if of(base) <= NONNEGATIVE
                else ANY
            )
        case sp.exp() | sp.cosh() | sp.erfc():
            return POSITIVE
        case sp.Abs() | Magnitude():
            return frozenset(map(abs, of(arguments[0])))
        case sp.sign() | sp.erf() | sp.atan() | sp.sinh() | sp.tanh() | sp.asinh():
            return of(arguments[0])
        case sp.asin() | sp.atanh():
            return of(arguments[0])
        case sp.sin() | sp.cos():
            lead = sp.pi / 2 if isinstance(expression, sp.cos) else 0
            return _of_sine(arguments[0] + lead, facts, chain)
        case sp.besselk() | sp.uppergamma() | sp.factorial():
            return POSITIVE
        case sp.besseli() | sp.lowergamma():
            is_even = expression.func is sp.besseli and arguments[0] == 0
            is_inside = of(arguments[0]) <= NONNEGATIVE and of(arguments[1]) <= POSITIVE
            return POSITIVE if is_even or is_inside else ANY
        case sp.log():
            return of(arguments[0] - 1)
        case sp.gamma() | sp.beta() | hyperu() | incomplete_beta():
            return POSITIVE if all(of(part) <= POSITIVE for part in arguments) else ANY
        case hyp1f1():
            return POSITIVE if all(of(part) <= NONNEGATIVE for part in arguments) else ANY
    return ANY if has_doubtful_constant(expression) else _by_assumptions(expression)


def _of_binder(bound: Binder, facts: Facts, chain: int) -> Signs:
    body = _signs(bound.body, facts.inside(bound), chain)
    if bound.kind is sp.Product:
        finite = sp.oo not in bound.limits and -sp.oo not in bound.limits
        return body | POSITIVE if finite and body <= NONNEGATIVE else ANY
    if not (body <= NONNEGATIVE or body <= NONPOSITIVE):
        return ANY
    if not bound.limits:
        return body or ANY
    low, high = bound.limits
    length = sp.oo if low == -sp.oo or high == sp.oo else high - low + int(bound.is_discrete)
    if low == high and not bound.is_discrete:
        return ZERO
    # An empty range makes the facts inside contradictory, and `body` may then be empty too.
    return times(body or ZERO, _signs(length, facts, chain))
