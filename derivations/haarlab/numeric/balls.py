"""Small helpers for Arb's balls."""

from flint import acb, arb


def size(value: acb | arb) -> arb:
    """The modulus of the midpoint, as an exact number, so that any two can be compared."""
    return abs(value.mid()).mid()


def log2(value: arb) -> int:
    """About log2 of the modulus; 0 for 0."""
    mantissa, exponent = value.mid().man_exp()
    return int(exponent) + mantissa.bit_length()


def widened(value: acb, radius: arb) -> acb:
    """The ball with `radius` added. A real ball stays real."""
    error = arb(0, radius)
    return value + (error if value.imag.is_zero() else acb(error, error))


def sign(value: arb) -> int:
    """1 or -1 where that is certain, and otherwise 0."""
    return 1 if value > 0 else -1 if value < 0 else 0
