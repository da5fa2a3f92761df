"""Guesses at antiderivatives and at partial sums. The kernel differentiates or differences them."""

import sys
from collections.abc import Callable
from inspect import CO_GENERATOR
from types import FrameType
from typing import Any

import sympy as sp
from sympy.concrete.gosper import gosper_term
from sympy.simplify.fu import TR8

from haarlab.proof.facts import Facts
from haarlab.proof.normal import normal
from haarlab.proof.shapes import LINE, Shape
from haarlab.proof.terms import collect, distribute, factored, separate
from haarlab.proof.tidy import tidy

_LIBRARY_CALLS = 500_000
_HIGHEST_DEGREE = 24


class _TooLong(BaseException):
    """Not an Exception, which SymPy would catch."""


def within_limit(work: Callable[[], Any]) -> Any:
    """The result of a call of SymPy that might never end, or None. It works in any thread."""
    remaining, previous = _LIBRARY_CALLS, sys.getprofile()

    def count(frame: FrameType, event: str, _: Any) -> None:
        nonlocal remaining
        remaining -= 1
        # Python would ignore an exception from a generator that it is closing.
        if remaining < 0 and event == "call" and not frame.f_code.co_flags & CO_GENERATOR:
            raise _TooLong

    if previous is not None:  # Another profiler could not be put back faithfully.
        return None
    sys.setprofile(count)
    try:
        return work()
    except _TooLong:
        return None
    finally:
        sys.setprofile(None)


def as_waves(expression: sp.Expr) -> sp.Expr:
    """With products of sines and cosines turned into sums."""
    for _ in range(4):
        expression = distribute(TR8(expression))
    return expression


def primitive(body: sp.Expr, x: sp.Symbol, facts: Facts) -> sp.Expr | None:
    """An antiderivative, if the integrand is of one of the textbook kinds."""
    body = normal(body, facts)
    constant, varying = separate(body, x)
    if varying.is_rational_function(x):
        found = _of_rational(varying, x, facts)
        return None if found is None else constant * found
    if (whole := _of_product(varying, x, facts)) is not None:
        return constant * whole
    total = sp.S.Zero
    for part, coefficient in collect(
        as_waves(body) if body.has(sp.sin, sp.cos) else body, x
    ).items():
        is_rational = part.is_rational_function(x)
        if (found := (_of_rational if is_rational else _of_product)(part, x, facts)) is None:
            return None
        total += coefficient * found
    return total


def _of_rational(body: sp.Expr, x: sp.Symbol, facts: Facts) -> sp.Expr | None:
    constants = {c for c in body.atoms(sp.Function, sp.Pow, sp.NumberSymbol) if not c.has(x)}
    masks = {c: sp.Dummy() for c in constants if not (c.is_Pow and c.exp.is_Integer)}
    fractions = sp.apart(body.xreplace(masks), x).xreplace({m: c for c, m in masks.items()})
    total = sp.S.Zero
    for fraction in sp.Add.make_args(fractions):
        constant, varying = separate(fraction, x)
        top, bottom = varying.as_numer_denom()
        scale, bottom = separate(bottom, x)
        base, power = bottom.as_base_exp()
        if bottom == 1:
            found = sp.Poly(top, x).integrate().as_expr()
        elif sp.degree(base, x) == 1 and not top.has(x):
            found = top * _of_power(base, -power) / base.diff(x)
        elif sp.degree(base, x) == 2 and sp.degree(top, x) <= 1:
            found = _over_quadratic(top, base, int(power), x, facts)
        else:
            return None
        total += constant / scale * found
    return total


def _of_power(base: sp.Expr, power: sp.Expr) -> sp.Expr:
    return sp.log(abs(base)) if power == -1 else base ** (power + 1) / (power + 1)


def _over_quadratic(top: sp.Expr, base: sp.Expr, power: int, x: sp.Symbol, facts: Facts) -> sp.Expr:
    a, b, c = sp.Poly(base, x).all_coeffs()
    slope, gap = base.diff(x), factored(4 * a * c - b**2)
    root = normal(sp.sqrt(gap), facts)
    plain = 2 * sp.atan(slope / root) / root
    if facts.positive(-gap):
        root = sp.sqrt(-gap)
        plain = (sp.log(abs(slope - root)) - sp.log(abs(slope + root))) / root
    for n in range(1, power):
        plain = (slope / base**n + 2 * a * (2 * n - 1) * plain) / (n * gap)
    share = top.diff(x) / (2 * a)
    return share * _of_power(base, sp.Integer(-power)) + distribute(top - share * slope) * plain


def _of_product(term: sp.Expr, x: sp.Symbol, facts: Facts) -> sp.Expr | None:
    shape = Shape.of(term, x, LINE, facts, facts)
    m, others = shape.degree - 1, shape.other_bases
    if shape.exponent.keys() <= {x, x**2} and m.is_Integer and 0 <= m <= _HIGHEST_DEGREE:
        a, b = shape.exponent.get(x, sp.S.Zero), -shape.exponent.get(x**2, sp.S.Zero)
        if not others and b != 0:
            return _of_gaussian(int(m), a, b, x)
        wave = shape.call if isinstance(shape.call, sp.sin | sp.cos) else None
        if b == 0 and ((wave and shape.as_line(wave.args[0])) or (not others and a != 0)):
            return _of_wave(int(m), a, wave, x)
    if shape.exponent and len(shape.powers) > 1:
        return None
    # f' f^c and f' exp(f)
    readable, exponent = tidy(term), sp.Add(*(c * part for part, c in shape.exponent.items()))
    candidates = [(sp.exp(exponent), exponent)] if shape.exponent else []
    candidates += [(base**power, base) for base, power in shape.powers.items()]
    for outer, inner in candidates:
        ratio = factored(normal(readable / (outer * inner.diff(x)), facts))
        if not ratio.has(x):
            return ratio * (
                _of_power(inner, shape.powers[inner]) if inner in shape.powers else outer
            )
    return None


def _of_gaussian(m: int, a: sp.Expr, b: sp.Expr, x: sp.Symbol) -> sp.Expr:
    bell, centred = sp.exp(a * x - b * x**2), sp.sqrt(b) * (x - a / (2 * b))
    moments = [sp.S.Zero, sp.sqrt(sp.pi / b) / 2 * sp.exp(a**2 / (4 * b)) * sp.erf(centred)]
    for k in range(m):
        moments.append((a * moments[-1] + k * moments[-2] - x**k * bell) / (2 * b))
    return moments[-1]


def _of_wave(m: int, a: sp.Expr, wave: sp.Expr | None, x: sp.Symbol) -> sp.Expr:
    """Of x^m exp(a x) times a sine or a cosine, if there is one, by parts."""
    angle = wave.args[0] if wave else sp.S.Zero
    w = angle.diff(x)
    c, s = (0, 1) if isinstance(wave, sp.sin) else (1, 0)
    total = sp.S.Zero
    for k in range(m + 1):
        c, s = (a * c - w * s) / (a**2 + w**2), (a * s + w * c) / (a**2 + w**2)
        total += (-1) ** k * sp.ff(m, k) * x ** (m - k) * (c * sp.cos(angle) + s * sp.sin(angle))
    return total * sp.exp(a * x)


def library_primitive(body: sp.Expr, x: sp.Symbol) -> sp.Expr | None:
    found = within_limit(lambda: sp.integrate(body, x, meijerg=False, conds="none"))
    return None if found is None or found.has(sp.Integral) else _generic(found)


def _generic(expression: sp.Expr) -> sp.Expr:
    return expression.replace(sp.Piecewise, lambda *pieces: pieces[0][0])


def partial_sum(body: sp.Expr, j: sp.Symbol, facts: Facts) -> sp.Expr | None:
    """A total(j) whose differences total(j) - total(j - 1) are the terms."""
    body = normal(body, facts)
    total = sp.S.Zero
    is_rational = body.is_rational_function(j)
    for part, c in collect(sp.apart(body, j) if is_rational else body, j).items():
        base, power = part.as_base_exp()
        inner = base.args[0] if isinstance(base, sp.log) and power == 1 else base
        slope = inner.diff(j)
        if not slope.is_positive or slope.has(j) or not (inner != base or power.is_negative):
            break
        z = distribute(inner / slope) + 1
        if inner != base:
            total += c * (j * sp.log(slope) + sp.loggamma(z))
        elif power.is_Integer:
            order = -power - 1
            total += c * slope**power * (-1) ** order * sp.polygamma(order, z) / sp.factorial(order)
    else:
        return total
    term = tidy(body)
    ratio = within_limit(lambda: gosper_term(term, j))  # Gosper's certificate
    return None if ratio is None else factored(ratio + 1) * term
