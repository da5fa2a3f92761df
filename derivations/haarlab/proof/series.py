"""The known sums: hypergeometric and binomial ones, and those of rational functions."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import sympy as sp
from sympy.functions.combinatorial.numbers import stirling

from haarlab.proof.algebra import equal, unmet_requirements
from haarlab.proof.binders import Binder, binder, free, improper_parts, replace
from haarlab.proof.definedness import above, at_least, equals
from haarlab.proof.facts import Facts
from haarlab.proof.functions import hyp1f1, hyp2f1
from haarlab.proof.hypergeometric import with_special_values
from haarlab.proof.normal import normal
from haarlab.proof.shapes import Known, best
from haarlab.proof.terms import distribute, factored, factors, separate

_HIGHEST_DEGREE = 12


@dataclass
class Term:
    """start · weight(i) · z^i · down^(last - i) · Π (upper)_i / Π (lower)_i, for i = 0 to last."""

    i: sp.Symbol
    last: sp.Expr
    start: sp.Expr = sp.S.One
    weight: sp.Expr = sp.S.One
    z: sp.Expr = sp.S.One
    down: sp.Expr = sp.S.One
    upper: list[sp.Expr] = field(default_factory=list)
    lower: list[sp.Expr] = field(default_factory=list)

    def rise(self, a: sp.Expr, times: int) -> None:
        (self.upper if times > 0 else self.lower).extend([distribute(a)] * abs(times))

    def take(self, factor: sp.Expr, facts: Facts) -> bool:
        """Multiply by a factor that is defined for each i. False if it is of no known kind."""
        base, power = factor.as_base_exp()
        if self.i not in free(factor):
            self.start *= factor
        elif factor.is_Mul:
            return all(self.take(part, facts) for part in factor.args)
        elif self.i not in free(base):
            return self._take_power(base, power, facts)
        elif not power.is_Integer or abs(power) > _HIGHEST_DEGREE:
            return False
        elif base.is_Function:
            return self._take_call(base, int(power), facts)
        elif power > 0 and base.is_polynomial(self.i):
            self.weight *= factor
        elif line := _linear(base, self.i):  # c + i = c (c + 1)_i / (c)_i
            self.start *= line[0] ** power
            self.rise(line[0] / line[1] + 1, power)
            self.rise(line[0] / line[1], -power)
            return facts.positive(line[0] / line[1]) or facts.positive(line[0] / line[1] + 1)
        else:
            parts = factors(base)
            return parts != ((base, 1),) and all(
                self.take(b ** (p * power), facts) for b, p in parts
            )
        return True

    def _take_power(self, base: sp.Expr, power: sp.Expr, facts: Facts) -> bool:
        if not (line := _linear(power, self.i)):
            return False
        offset, slope = line
        if facts.positive(base) or (slope.is_Integer and (slope > 0 or facts.nonzero(base))):
            self.start, self.z = self.start * base**offset, self.z * base**slope
        elif slope.is_Integer and self.last != sp.oo:
            self.start *= base ** distribute(offset + slope * self.last)
            self.down *= base**-slope
        else:
            return False
        return True

    def _take_call(self, call: sp.Expr, times: int, facts: Facts) -> bool:
        *others, argument = call.args
        if isinstance(call, sp.gamma) and (line := _linear(argument, self.i)):
            offset, m = line
            if not m.is_Integer or abs(m) > _HIGHEST_DEGREE:
                return False
            self.start *= sp.gamma(offset) ** times
            self.z *= m ** (m * times)
            for r in range(abs(m)):  # Gauss's multiplication formula, upwards or downwards
                self.rise((offset + r if m > 0 else 1 - offset + r) / abs(m), times * sp.sign(m))
            return True
        if argument != self.i or len(others) != 1 or self.i in free(others[0]) or times < 0:
            return False
        if isinstance(call, sp.binomial):
            self.z *= (-1) ** times
            self.rise(-others[0], times)
            self.rise(sp.S.One, -times)
        elif isinstance(call, sp.RisingFactorial):
            self.rise(others[0], times)
        return isinstance(call, sp.binomial | sp.RisingFactorial)

    def in_lowest_terms(self) -> None:
        """Cancel equal parameters, and set the factorial of i aside. No (lower)_i is zero."""
        self.upper.append(sp.S.One)
        for a in list(self.upper):
            if a in self.lower:
                self.upper.remove(a)
                self.lower.remove(a)

    def weights(self) -> dict[int, sp.Expr]:
        """The weight as {k: coefficient of i (i - 1) ... (i - k + 1)}."""
        powers = sp.Poly(self.weight, self.i).all_coeffs()[::-1]
        sums = (
            sp.Add(*(c * stirling(n, k) for n, c in enumerate(powers))) for k in range(len(powers))
        )
        return {k: c for k, c in enumerate(sums) if c != 0}


def _linear(expression: sp.Expr, i: sp.Symbol) -> tuple[sp.Expr, sp.Expr] | None:
    slope = distribute(sp.diff(expression, i))
    offset = distribute(expression - slope * i)
    return None if slope == 0 or i in free(sp.Tuple(offset, slope)) else (offset, slope)


def _falling(x: sp.Expr, k: int) -> sp.Expr:
    return sp.Mul(*(x - step for step in range(k)))


def _rising(x: sp.Expr, k: int) -> sp.Expr:
    return _falling(x + k - 1, k)


def generalised_hypergeometric(
    upper: list[sp.Expr], lower: list[sp.Expr], z: sp.Expr, facts: Facts
) -> sp.Expr | None:
    """pFq(upper; lower; z) by its usual name, if it has one."""
    upper, lower = [distribute(a) for a in upper], [distribute(b) for b in lower]
    for b in [b for b in lower if facts.positive(b)]:
        if b in upper:
            upper.remove(b)
            lower.remove(b)
    match upper, lower:
        case _ if z == 0:
            return sp.S.One
        case [], []:
            return sp.exp(z)
        case [a], []:
            return (1 - z) ** -a
        case [], [sp.S.Half] if facts.nonnegative(z) or facts.nonnegative(-z):
            return sp.cosh(2 * sp.sqrt(z)) if facts.nonnegative(z) else sp.cos(2 * sp.sqrt(-z))
        case [], [b]:
            for sign, bessel in ((1, sp.besseli), (-1, sp.besselj)):  # DLMF 10.39.9, 10.16.9
                root = normal(sp.sqrt(sign * z), facts)
                if facts.positive(sign * z) and 2 * b == 3:
                    return (sp.sinh if sign > 0 else sp.sin)(2 * root) / (2 * root)
                if facts.positive(sign * z):
                    return sp.gamma(b) * root ** (1 - b) * bessel(b - 1, 2 * root)
        case [a], [b]:
            return hyp1f1(a, b, z)
        case [a, b], [c]:
            return hyp2f1(a, b, c, z)
    return None


def hypergeometric_sum(term: Term, facts: Facts) -> sp.Expr | None:
    """Σ weight(i) z^i Π (upper)_i / (i! Π (lower)_i), where it converges."""
    total = sp.S.Zero
    for k, coefficient in term.weights().items():
        upper, lower = [a + k for a in term.upper], [b + k for b in term.lower]
        if (value := generalised_hypergeometric(upper, lower, term.z, facts)) is None:
            return None
        above_line = sp.Mul(*(_rising(a, k) for a in term.upper))
        below_line = sp.Mul(*(_rising(b, k) for b in term.lower))
        total += coefficient * term.z**k * above_line / below_line * value
    return term.start * total


def _endless(term: Term, facts: Facts) -> Iterator[Known]:
    """The series of exp, (1 - z)^-a, the Bessel functions, 1F1 and 2F1."""
    if term.last != sp.oo or (value := hypergeometric_sum(term, facts)) is None:
        return
    needs = [above(b) for b in term.lower]
    if len(term.upper) > len(term.lower):
        # The terms are of the order i^(-1 - excess) |z|^i.
        excess = sum(term.lower) - sum(term.upper) - max(term.weights(), default=0)
        edges = {sp.S.One: above(excess), sp.S.NegativeOne: above(excess, -1)}
        needs += [edges[term.z]] if term.z in edges else [above(1 - term.z), above(1 + term.z)]
    yield Known("hypergeometric series", value, tuple(needs))


def _terminating(term: Term, facts: Facts) -> Iterator[Known]:
    """The binomial theorem, the Chu-Vandermonde identity, and other polynomials 1F1 and 2F1."""
    n, others = term.last, list(term.upper)
    if distribute(-n) not in others:
        return
    others.remove(distribute(-n))
    weights = term.weights().items()
    if not others and not term.lower:
        u, v = -term.z, term.down
        moments = (c * _falling(n, k) * u**k * factored(u + v) ** (n - k) for k, c in weights)
        yield Known("binomial theorem", term.start * sp.Add(*moments), ())
    elif (len(others), len(term.lower), term.z, term.down) == (1, 1, 1, 1):
        (b,), (c,) = others, term.lower
        moments = (w * _rising(-n, k) * _rising(b, k) * sp.rf(c - b, n - k) for k, w in weights)
        value = term.start * sp.Add(*moments) / sp.rf(c, n)
        yield Known(
            "Chu-Vandermonde identity", value, (at_least(n, max(term.weights(), default=0)),)
        )
    elif term.down == 1 and (value := hypergeometric_sum(term, facts)) is not None:
        yield Known("hypergeometric polynomial", value, tuple(map(above, term.lower)))


def _convolution(body: sp.Expr, i: sp.Symbol, n: sp.Expr) -> Iterator[Known]:
    """Vandermonde's sum of C(a, i) C(b, n - i), where a coefficient may be zero."""
    calls = [part for part in sp.Mul.make_args(body) if isinstance(part, sp.binomial)]
    tops = {distribute(call.args[1]): call.args[0] for call in calls if i in free(call)}
    a, b = tops.get(i), tops.get(distribute(n - i))
    if a is None or b is None or i in free(sp.Tuple(a, b)):
        return
    weight = sp.Mul(*(part for part in sp.Mul.make_args(body) if part not in calls))
    constant, varying = separate(sp.Mul(*calls), i)
    if len(varying.args) == 2 and weight.is_polynomial(i):
        weights = Term(i, n, weight=weight).weights()
        parts = (c * _falling(a, k) * sp.binomial(a + b - k, n - k) for k, c in weights.items())
        yield Known("Vandermonde's convolution", constant * sp.Add(*parts), ())


def _tail(s: sp.Expr, a: sp.Expr) -> sp.Expr:
    """Σ (i + a)^-s. For s = 1 it lacks an infinite constant, which must cancel."""
    return -sp.digamma(a) if s == 1 else sp.zeta(s, a)


def _rational(body: sp.Expr, i: sp.Symbol, facts: Facts) -> Iterator[Known]:
    """Σ (±1)^i r(i) by partial fractions and polygamma functions, and Σ (±1)^i (i + a)^-s."""
    signs, rest = sp.sift(sp.Mul.make_args(body), lambda f: f.as_base_exp()[0] == -1, binary=True)
    sign, rest = Term(i, sp.oo), sp.Mul(*rest)
    if not sign.take(sp.Mul(*signs), facts) or sign.z not in (1, -1):
        return
    constant, rest = separate(rest, i)
    fractions = sp.apart(rest, i) if rest.is_rational_function(i) else rest
    total, harmonic, needs = sp.S.Zero, sp.S.Zero, []
    for fraction in sp.Add.make_args(fractions):
        c, part = separate(fraction, i)
        base, power = part.as_base_exp()
        if i in free(power) or not (line := _linear(base, i)):
            return
        (offset, slope), s = line, -power
        a, c = offset / slope, c * slope**power
        needs += [above(a), above(slope), *([] if s == 1 else [above(s, 1)])]
        harmonic += c if s == 1 and sign.z == 1 else 0
        alternating = (_tail(s, a / 2) - _tail(s, (a + 1) / 2)) / 2**s
        total += c * (_tail(s, a) if sign.z == 1 else alternating)
    if equal(fractions, rest, facts):
        yield Known("partial fractions", sign.start * constant * total, (*needs, equals(harmonic)))


def _candidates(body: sp.Expr, i: sp.Symbol, last: sp.Expr, facts: Facts) -> Iterator[Known]:
    inside = facts.inside(Binder(sp.Sum, body, i, (sp.S.Zero, last)))
    term = Term(i, last)
    if term.take(normal(body, inside), facts):
        term.z = factored(normal(term.z, facts))
        term.in_lowest_terms()
        yield from (_endless if last == sp.oo else _terminating)(term, facts)
    yield from _rational(body, i, facts) if last == sp.oo else _convolution(body, i, last)


def look_up_series(node: sp.Basic, facts: Facts) -> Known | None:
    """The value of a sum whose terms are all defined."""
    bound = binder(node)
    if not bound or bound.kind is not sp.Sum or improper_parts(bound.body):
        return None
    (low, high), i = bound.limits, sp.Dummy("i", integer=True, nonnegative=True)
    last = sp.oo if high == sp.oo else distribute(high - low)
    if low.is_infinite or not facts.nonnegative(last):
        return None
    body = replace(bound.body, {bound.variable: low + i})
    if unmet_requirements(node, facts):
        return None
    found = (known for known in _candidates(body, i, last, facts))
    # A value that is undefined somewhere may not be simplified: that could hide the place.
    defined = [known for known in found if not unmet_requirements(known.value, facts)]
    return best([k._replace(value=with_special_values(k.value, facts)) for k in defined], facts)
