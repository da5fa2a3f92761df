"""The entries of the table of integrals. The numbers are the DLMF's."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import sympy as sp

from haarlab.proof.algebra import equal
from haarlab.proof.definedness import above, differs, equals
from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu, log_chi_mgf
from haarlab.proof.hypergeometric import HALF
from haarlab.proof.series import generalised_hypergeometric
from haarlab.proof.shapes import HALF_LINE, LINE, Known, Shape
from haarlab.proof.terms import collect, distribute, factored

Entry = Callable[[Shape], Iterator[Known]]


def _gamma(shape: Shape) -> Iterator[Known]:
    """x^(s-1) exp(-b x^p) on the half-line."""
    if shape.limits == HALF_LINE and not shape.other_bases and len(shape.exponent) == 1:
        ((monomial, coefficient),) = shape.exponent.items()
        if p := shape.power_of_x(monomial):
            order, rate = shape.degree / p, -coefficient
            value = sp.gamma(order) * rate**-order / abs(p)
            yield Known("gamma integral", value, (above(order), above(rate)))


def _gaussian(shape: Shape) -> Iterator[Known]:
    """x^m exp(-b x² + a x) on the line, for a whole m; also times sin, cos or erf of u + v x."""
    x, order, call = shape.x, shape.degree - 1, shape.call
    is_quadratic = x**2 in shape.exponent and shape.exponent.keys() <= {x, x**2}
    if shape.limits != LINE or not (is_quadratic and order.is_Integer and 0 <= order <= 24):
        return
    a, b = sp.Dummy(real=True), sp.Dummy(positive=True)
    mass = sp.sqrt(sp.pi / b) * sp.exp(a**2 / (4 * b))
    if shape.other_bases:
        is_known = isinstance(call, sp.sin | sp.cos | sp.erf | sp.erfc)
        if not call or not is_known or not (line := shape.as_line(call.args[0])):
            return
        centre, spread = line[0] + line[1] * a / (2 * b), line[1] ** 2 / b
        if isinstance(call, sp.sin | sp.cos):
            mass *= sp.exp(-spread / 4) * call.func(centre)
        else:
            mass *= call.func(centre / sp.sqrt(1 + spread))
    values = {a: shape.exponent.get(x, sp.S.Zero), b: -shape.exponent[x**2]}
    yield Known("Gaussian integral", sp.diff(mass, a, order).xreplace(values), (above(values[b]),))


def _chi_moment(shape: Shape) -> Iterator[Known]:
    """x^(k-1) exp(-b x² + a x) on the half-line: after a change of scale, the definition of L."""
    x, k = shape.x, shape.degree
    if shape.limits == HALF_LINE and not shape.other_bases and shape.exponent.keys() == {x, x**2}:
        a, b = shape.exponent[x], -shape.exponent[x**2]
        value = sp.gamma(k / 2) * b ** (-k / 2) / 2 * sp.exp(log_chi_mgf(k, a / sp.sqrt(2 * b)))
        yield Known("chi moment integral", value, (above(k), above(b)))


def _beta(shape: Shape) -> Iterator[Known]:
    """x^(s-1) (u + v x^p)^c on the half-line, or from 0 to the root of the bracket."""
    if shape.limits[0] != 0 or shape.exponent or not shape.other_bases:
        return
    # The normal form has taken (1 - x²)^c apart. Positive factors may be put together again.
    c, *others = {shape.powers[base] for base in shape.other_bases}
    several = len(shape.other_bases) > 1
    if others or (several and not all(map(shape.inside.positive, shape.other_bases))):
        return
    parts = collect(sp.Mul(*shape.other_bases), shape.x)
    parts = {part: factor for part, factor in parts.items() if factor != 0}
    u = parts.pop(sp.S.One, None)
    if u is None or len(parts) != 1 or not (p := shape.power_of_x(*parts)):
        return
    (v,), a, end = parts.values(), shape.degree / p, shape.limits[1]
    if end == sp.oo:
        value = u**c * (u / v) ** a * sp.beta(a, -c - a) / abs(p)
        yield Known("beta integral", value, (above(u), above(v), above(a), above(-c - a)))
    elif shape.facts.positive(p):
        value = u**c * end**shape.degree * sp.beta(a, c + 1) / p
        needs = (above(u), above(end), equals(u + v * end**p), above(a), above(c + 1))
        yield Known("beta integral", value, needs)


def _bessel_k(shape: Shape) -> Iterator[Known]:
    """x^(s-1) exp(-a x^p - b x^-p) on the half-line (10.32.10)."""
    if shape.limits == HALF_LINE and not shape.other_bases and len(shape.exponent) == 2:
        (p, q), (a, b) = (
            map(shape.power_of_x, shape.exponent),
            (-c for c in shape.exponent.values()),
        )
        if p and q and distribute(p + q) == 0:
            if not shape.facts.positive(p):
                p, a, b = q, b, a
            v = shape.degree / p
            value = 2 * (b / a) ** (v / 2) * sp.besselk(v, 2 * sp.sqrt(a * b)) / abs(p)
            yield Known("Bessel K integral", value, (above(a), above(b)))


def _euler(shape: Shape) -> Iterator[Known]:
    """Powers of linear functions times exp(r x), from a finite point (13.4.1, 13.4.4, 15.6.1).

    With x = low + length · t it is scale · t^(s-1) (1 - t)^(m-1) exp(r t) Π (1 + w t)^c.
    """
    (low, high), x = shape.limits, shape.x
    if low.is_infinite or high == -sp.oo or not shape.exponent.keys() <= {x}:
        return
    is_finite, rate = high != sp.oo, shape.exponent.get(x, sp.S.Zero)
    length = high - low if is_finite else sp.S.One
    scale, s, m, r = length * sp.exp(rate * low), sp.S.One, sp.S.One, rate * length
    brackets, needs = [], [above(length)]
    for base, c in shape.powers.items():
        if not (line := shape.as_line(base)):
            return
        first, rise = factored(line[0] + line[1] * low), line[1] * length
        if equal(first, 0, shape.facts):
            s, height = s + c, rise
        elif is_finite and equal(first + rise, 0, shape.facts):
            m, height = m + c, first
        else:
            height, w = first, factored(rise / first)
            brackets.append((w, c))
            needs.append(above(1 + w if is_finite else w))
        scale *= height**c
        needs.append(differs(height) if c.is_integer else above(height))
    needs += [above(s), above(m)]
    match is_finite, r == 0, brackets:
        case True, _, []:
            value = sp.beta(s, m) * hyp1f1(s, s + m, r)
        case True, True, [(w, c)]:
            value = sp.beta(s, m) * hyp2f1(-c, s, s + m, -w)
        case False, False, []:
            value = sp.gamma(s) * (-r) ** -s
        case False, False, [(w, c)]:
            value = sp.gamma(s) * w**-s * hyperu(s, s + c + 1, -r / w)
        case False, True, [(w, c), *more] if len(more) <= 1:
            v, d = more[0] if more else (w, 0)
            value = w**-s * sp.beta(s, -c - d - s) * hyp2f1(-d, s, -c - d, 1 - v / w)
            needs.append(above(-c - d - s))
        case _:
            return
    needs += [above(-r)] if r != 0 and not is_finite else []
    yield Known("Euler integral", scale * value, tuple(needs))


def _bose(shape: Shape) -> Iterator[Known]:
    """x^(s-1) exp(-a x) / (exp(w x) ± 1) on the half-line (25.11.25, 25.11.35)."""
    x, s, others = shape.x, shape.degree, shape.other_bases
    if shape.limits != HALF_LINE or len(others) != 1 or not shape.exponent.keys() <= {x}:
        return
    sign, wave = others[0].as_coeff_Add()
    if shape.powers[others[0]] == -1 and sign in (1, -1) and isinstance(wave, sp.exp):
        w = distribute(wave.args[0] / x)
        a = 1 - shape.exponent.get(x, 0) / w
        alternating = (sp.zeta(s, a / 2) - sp.zeta(s, (a + 1) / 2)) / 2**s
        if not w.has(x):
            value = sp.gamma(s) / w**s * (sp.zeta(s, a) if sign < 0 else alternating)
            yield Known("zeta integral", value, (above(w), above(a), above(s, 1)))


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


def _logarithmic(shape: Shape) -> Iterator[Known]:
    """A factor log(f) is the derivative with respect to the power of f.

    The conditions of these entries are strict inequalities. So the integral converges absolutely
    for all nearby powers, and may be differentiated under the sign.
    """
    logs = {f: m for f, m in shape.powers.items() if isinstance(f, sp.log)}
    if not logs or not all(m.is_Integer and m > 0 for m in logs.values()):
        return
    extra = {f: sp.Dummy(real=True) for f in logs}
    powers = {base: power for base, power in shape.powers.items() if base not in logs}
    for f, step in extra.items():
        powers[f.args[0]] = powers.get(f.args[0], 0) + step
    nearby, at_zero = replace(shape, powers=powers), dict.fromkeys(extra.values(), sp.S.Zero)
    for known in (known for entry in (_gamma, _beta, _euler) for known in entry(nearby)):
        value = known.value.replace(
            lambda f: isinstance(f, hyp1f1 | hyp2f1) and f.args[-1] == 0, lambda f: sp.S.One
        )
        if not value.has(hyp1f1, hyp2f1, hyperu):
            value = sp.diff(value.rewrite(sp.gamma), *((extra[f], m) for f, m in logs.items()))
            needs = (
                n.func(*sp.Tuple(*n.args).xreplace(at_zero), evaluate=False)
                for n in known.conditions
            )
            yield Known(f"derivative of the {known.name}", value.xreplace(at_zero), tuple(needs))


ENTRIES: tuple[Entry, ...] = (
    *(_gamma, _gaussian, _chi_moment, _beta, _bessel_k, _euler),
    *(_bose, _laplace, _beta_mixture, _mellin, _fourier, _von_mises, _logarithmic),
)
