"""The t-test's Bayes factor under a Cauchy prior.

Throughout, k = df + 1, u = t / sqrt(df + t^2), rest = 1 - u^2 and s = scale sqrt(n_eff).
"""

from flint import acb, arb, ctx

from haarlab_numerics.ball.chi import log_mgf
from haarlab_numerics.ball.quadrature import half_line, magnitude
from haarlab_numerics.generated import enclosures_arb as parts

# The inputs are this many bits less accurate than the working precision, at most.
_SLACK_BITS = 8


def two_sided(k: arb, rest: arb, s: arb) -> arb:
    """The normal prior's factor, mixed over its precision w. If rest is 0, k must be below 2."""
    if rest.is_zero():
        return parts.cauchy_factor(s) * parts.cauchy_integral_at_infinity(k, s)

    def integrand(w: arb) -> arb:
        return parts.cauchy_integrand(k, rest, s, w)

    def size(box: acb) -> arb:
        # The integrand is completely monotone to the right of -rest.
        left = box.real.lower()
        return integrand(left) if left > -rest else arb.nan()

    rate = s * s / 2
    scale = 1 / (rate / 8 + (k * (1 - rest) / 16 + 1) / rest)
    bits = ctx.prec - _SLACK_BITS
    with ctx.workprec(ctx.prec + magnitude(k)):
        integral = half_line(integrand, size, lambda w: integrand(w) / rate, scale, bits)
    return parts.cauchy_factor(s) * integral


def against(k: arb, u: arb, s: arb) -> arb:
    """The factor of the half prior that t points away from, as its defining integral; u <= 0."""

    def integrand(mu: arb) -> arb:
        return parts.half_cauchy_integrand(k, u, s, mu, log_mgf)

    def size(box: acb) -> arb:
        # Each factor's modulus is at most its value on the real line, times the rise shown.
        left, height = box.real.lower(), box.imag.abs_upper()
        nearest = box.real.abs_lower()
        poles = ((box - acb(0, s)).abs_lower() * (box + acb(0, s)).abs_lower()).lower()
        rise = (s * s + left * left) / poles * ((height**2 + left**2 - nearest**2) / 2).exp()
        with ctx.workprec(64):
            return integrand(left) * rise if rise.is_finite() else arb.nan()

    scale = 1 / (1 / s + (1 + abs(u) * k.sqrt()) / 8)
    return half_line(integrand, size, lambda mu: integrand(mu) / mu, scale, ctx.prec - _SLACK_BITS)
