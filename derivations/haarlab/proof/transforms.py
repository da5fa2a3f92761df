"""The table's integrals that hold a wave or a special function. The numbers are the DLMF's."""

from collections.abc import Iterator

import sympy as sp

from haarlab.proof.definedness import above, differs
from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu
from haarlab.proof.hypergeometric import HALF
from haarlab.proof.series import generalised_hypergeometric
from haarlab.proof.shapes import HALF_LINE, Entry, Known, Shape
from haarlab.proof.terms import collect, distribute, factored


def _as_series(call: sp.Expr) -> tuple[sp.Expr, sp.Expr, list, list, sp.Expr, int] | None:
    """(k, r, upper, lower, c, n), where the call at z is k z^r pFq(upper; lower; c z^n)."""
    one, zero, quarter = sp.S.One, sp.S.Zero, sp.Rational(1, 4)
    match call:
        case sp.cos():
            return one, zero, [], [HALF], -quarter, 2
        case sp.sin():
            return one, one, [], [3 * HALF], -quarter, 2
        case sp.erf():
            return 2 / sp.sqrt(sp.pi), one, [HALF], [3 * HALF], -one, 2
        case sp.besseli(args=(v, _)) | sp.besselj(args=(v, _)):
            sign = 1 if isinstance(call, sp.besseli) else -1
            return 2**-v / sp.gamma(v + 1), v, [], [v + 1], sign * quarter, 2
        case sp.lowergamma(args=(a, _)):
            return 1 / a, a, [a], [a + 1], -one, 1
        case hyp1f1(args=(a, b, _)):
            return one, zero, [a], [b], one, 1
        case hyp2f1(args=(a, b, c, _)):
            return one, zero, [a, b], [c], one, 1
    return None


def _laplace(shape: Shape) -> Iterator[Known]:
    """x^(s-1) exp(-b x^p) pFq(c x^p) on the half-line: the series term by term (16.5.3)."""
    call = shape.call
    if shape.limits != HALF_LINE or len(shape.exponent) != 1 or not call:
        return
    ((monomial, coefficient),), series = shape.exponent.items(), _as_series(call)
    if not series or sp.Tuple(*call.args[:-1]).has(shape.x):
        return
    (k, r, upper, lower, c, n), b = series, -coefficient
    p, inner = shape.power_of_x(monomial), shape.as_monomial(call.args[-1])
    if not p or not inner or len(upper) > 1:
        return
    w, order, speed = inner[0], (shape.degree + r * inner[1]) / p, distribute(n * inner[1] / p)
    if speed == 1:
        upper, z = [*upper, order], factored(c * w**n / b)
    elif speed == 2 and not upper:  # Γ(order + 2 i), by the duplication formula
        upper, z = [order / 2, (order + 1) / 2], factored(4 * c * w**n / b**2)
    else:
        return
    needs = [above(b), above(p), above(order), *map(above, lower)]
    needs += ([above(1, z)] if len(upper) > 1 else []) + ([] if r.is_Integer else [above(w)])
    series_value = generalised_hypergeometric(upper, lower, z, shape.facts)
    value = k * w**r * sp.gamma(order) * b**-order / p * series_value
    yield Known("Laplace transform of a series", value, tuple(needs))


def _beta_mixture(shape: Shape) -> Iterator[Known]:
    """x^(s-1) (1 - x)^(m-1) pFq(c x) from 0 to 1: the series term by term (16.5.2)."""
    x, s = shape.x, shape.degree
    calls = [base for base in shape.other_bases if base != 1 - x]
    if shape.limits != (0, 1) or shape.exponent or len(calls) != 1 or shape.powers[calls[0]] != 1:
        return
    if not isinstance(calls[0], hyp1f1 | hyp2f1):
        return
    (*upper, lower, z), m = calls[0].args, shape.powers.get(1 - x, 0) + 1
    c = factored(z / x)
    if not sp.Tuple(*upper, lower, c).has(x):
        series = generalised_hypergeometric([*upper, s], [lower, s + m], c, shape.facts)
        needs = (above(s), above(m), above(lower), *([above(1, c)] if len(upper) > 1 else []))
        if series is not None:
            yield Known("beta mixture of a series", sp.beta(s, m) * series, needs)


def _mellin(shape: Shape) -> Iterator[Known]:
    """x^(s-1) f(w x^p) on the half-line, for a named f."""
    call = shape.call
    if shape.limits != HALF_LINE or shape.exponent or not call or not call.is_Function:
        return
    inner = shape.as_monomial(call.args[-1])
    if not inner or sp.Tuple(*call.args[:-1]).has(shape.x):
        return
    (w, p), gamma = inner, sp.gamma
    s, v = shape.degree / p, call.args[0]
    sign = -1 if isinstance(call, sp.sin | sp.cos | hyp1f1) and shape.facts.positive(-w) else 1
    w *= sign
    match call:
        case sp.sin():  # 5.9.7
            value, needs = sign * sp.pi / (2 * gamma(1 - s) * sp.cos(sp.pi * s / 2)), [s + 1, 1 - s]
        case sp.cos():  # 5.9.6
            value, needs = gamma(s) * sp.cos(sp.pi * s / 2), [s, 1 - s]
        case sp.erfc():  # 7.14.3
            value, needs = gamma((s + 1) / 2) / (s * sp.sqrt(sp.pi)), [s]
        case sp.uppergamma():  # 8.14.4
            value, needs = gamma(s + v) / s, [s, s + v]
        case sp.besselk():  # 10.43.19
            value, needs = 2 ** (s - 2) * gamma((s - v) / 2) * gamma((s + v) / 2), [s - v, s + v]
        case sp.besselj():  # 10.22.43
            value = 2 ** (s - 1) * gamma((v + s) / 2) / gamma((v - s) / 2 + 1)
            needs = [s + v, 3 * HALF - s, v - s + 2]
        case hyp1f1(args=(a, b, _)) if sign < 0:  # 13.10.10
            value = gamma(s) * gamma(a - s) * gamma(b) / (gamma(a) * gamma(b - s))
            needs = [s, a - s, b - s]
        case hyperu(args=(a, b, _)):  # 13.10.11
            value = gamma(s) * gamma(a - s) * gamma(s - b + 1) / (gamma(a) * gamma(a - b + 1))
            needs = [s, a - s, s - b + 1]
        case _:
            return
    yield Known("Mellin transform", value * w**-s / abs(p), tuple(map(above, (w, *needs))))


def _fourier(shape: Shape) -> Iterator[Known]:
    """cos(w x) or sin(w x), times x^(s-1) exp(-b x) or (u + v x²)^-c, on the half-line."""
    x, s = shape.x, shape.degree
    waves = [
        f for f in shape.other_bases if isinstance(f, sp.sin | sp.cos) and shape.powers[f] == 1
    ]
    line = shape.as_line(waves[0].args[0]) if len(waves) == 1 else None
    if shape.limits != HALF_LINE or not line or line[0] != 0:
        return
    wave, w = waves[0], line[1]
    others = [base for base in shape.other_bases if base != wave]
    if not others and shape.exponent.keys() == {x}:  # the gamma integral at the rate b - i w
        b = -shape.exponent[x]
        angle = sp.atan(w / b)
        if s == 0 and isinstance(wave, sp.sin):
            yield Known("Laplace transform", angle, (above(b),))
        else:
            value = sp.gamma(s) * (b**2 + w**2) ** (-s / 2) * wave.func(s * angle)
            yield Known("Laplace transform", value, (above(b), above(s)))
    elif len(others) == 1 and not shape.exponent and s == (1 if wave.func is sp.cos else 2):
        parts, c = collect(others[0], x), -shape.powers[others[0]]
        if parts.keys() == {sp.S.One, x**2}:  # Basset's integral (10.32.11), and its derivative
            u, v = parts[sp.S.One], parts[x**2]
            z = sp.sqrt(u / v)
            value = sp.sqrt(sp.pi) * v**-c / sp.gamma(c) * (abs(w) / (2 * z)) ** (c - HALF)
            value *= sp.besselk(c + HALF - s, abs(w) * z) * (z * w / abs(w)) ** (s - 1)
            yield Known(
                "Basset's integral", value, (above(u), above(v), above(c, (s - 1) / 2), differs(w))
            )


def _von_mises(shape: Shape) -> Iterator[Known]:
    """exp(k cos y) cos(n y), where y = x + c runs over a period, or from 0 to π (10.32.3)."""
    if len(shape.exponent) != 1 or shape.degree != 1 or any(e.is_infinite for e in shape.limits):
        return
    ((wave, k),), (low, high), call = shape.exponent.items(), shape.limits, shape.call
    line = shape.as_line(wave.args[0]) if isinstance(wave, sp.cos | sp.sin) else None
    if not line or line[1] not in (1, -1):
        return
    n = sp.S.Zero
    if shape.other_bases:
        if not (isinstance(call, sp.cos) and isinstance(wave, sp.cos)):
            return
        n = factored(call.args[0] / wave.args[0])
    length = distribute(high - low)
    is_half = (wave, low, high) == (sp.cos(shape.x), 0, sp.pi)
    if n.is_integer and not n.has(shape.x) and (is_half or length == 2 * sp.pi):
        yield Known("von Mises integral", length * sp.besseli(abs(n), k), ())


TRANSFORMS: tuple[Entry, ...] = (_laplace, _beta_mixture, _mellin, _fourier, _von_mises)
