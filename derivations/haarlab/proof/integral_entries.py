"""The table's integrals of powers and exponentials. The numbers are the DLMF's."""

from collections.abc import Iterator
from dataclasses import replace

import sympy as sp

from haarlab.proof.algebra import equal
from haarlab.proof.definedness import above, differs, equals
from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu, log_chi_mgf
from haarlab.proof.shapes import HALF_LINE, LINE, Entry, Known, Shape
from haarlab.proof.terms import collect, distribute, factored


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


ELEMENTARY: tuple[Entry, ...] = (
    _gamma,
    _gaussian,
    _chi_moment,
    _beta,
    _bessel_k,
    _euler,
    _bose,
    _logarithmic,
)
