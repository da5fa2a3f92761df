"""A closed form in mpmath, at rising precisions until two agree."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import partial
from itertools import chain
from typing import Any

import mpmath

from haarlab_numerics.errors import PrecisionError
from haarlab_numerics.models.closed_form import ClosedForm
from haarlab_numerics.models.conditions import as_mpf, length_in_digits
from haarlab_numerics.models.generated import Generated
from haarlab_numerics.models.value import Value, rounded
from haarlab_numerics.oracles.peak import log_integral

_DOUBLINGS = 8


# mpmath's own series for these two give up at the orders that a large sample brings.
def _log_chi_mgf_by_quadrature(places: int, k: mpmath.mpf, a: mpmath.mpf) -> mpmath.mpf:
    def log_mass(tilt: mpmath.mpf) -> mpmath.mpf:
        """Of x^(k - 1) exp(tilt x - x²/2), over log x from about its peak."""
        peak = mpmath.sqrt(k) * mpmath.exp(mpmath.asinh(tilt / (2 * mpmath.sqrt(k))))

        def height(u: mpmath.mpf) -> mpmath.mpf:
            x = peak * mpmath.exp(u)
            return k * u + x * (tilt - x / 2)

        return k * mpmath.log(peak) + _log_peak(height, places)

    return log_mass(a) - log_mass(mpmath.mpf(0)) if a else a


def _log_besselk_by_quadrature(places: int, order: mpmath.mpf, z: mpmath.mpf) -> mpmath.mpf:
    peak = mpmath.asinh(order / z)
    twice = _log_peak(lambda u: order * (peak + u) - z * mpmath.cosh(peak + u), places)
    return twice - mpmath.log(2)


def _log_peak(height: Generated, places: int) -> mpmath.mpf:
    with mpmath.extraprec(30 + max(0, mpmath.mag(height(mpmath.mpf(0)) or 1))):
        return log_integral(height, places)


def in_mpmath(places: int = 15) -> dict[str, Generated]:
    """The special functions, with quadratures to so many decimal places."""
    return {
        "log_chi_mgf": partial(_log_chi_mgf_by_quadrature, places),
        "log_besselk": partial(_log_besselk_by_quadrature, places),
        "log_gamma": mpmath.loggamma,
        "zeta": mpmath.zeta,
    }


class InMpmath(ClosedForm):
    """It shows the digits on which the last two precisions agree."""

    def __call__(
        self, data: Sequence[Sequence[Any]], parameters: Mapping[str, Any], digits: int = 15
    ) -> Value:
        samples, values = self.read(data, parameters)
        # Two precisions that both round away the end of an input would agree on a wrong value.
        # So the arithmetic is as long as the inputs; the slow quadratures need not be.
        places, length = digits + 10, 2 * length_in_digits(chain(values, *samples))
        for doubling in range(_DOUBLINGS):
            with mpmath.workdps(places + length):
                rough = self.at(samples, values, as_mpf, in_mpmath(places))
            with mpmath.workdps(places + length + 20):
                fine = self.at(samples, values, as_mpf, in_mpmath(places + 20))
                error = abs(fine - rough) + mpmath.mpf(10) ** -places
                # A value of exactly 0 has no leading digit to count from.
                size = max(abs(fine), 1 if doubling and places > digits + length else 0)
                if error * 10 ** (digits + 2) < size:
                    texts = mpmath.nstr(fine, digits + 10), mpmath.nstr(error, 3)
                    return rounded(Decimal(texts[0]), Decimal(texts[1]), digits, "closed form")
            places *= 2
        raise PrecisionError("The closed form did not settle at these data.")
