"""From balls to correctly rounded decimals."""

from decimal import ROUND_HALF_EVEN, Context, Decimal

from flint import arb, fmpq

from haarlab_numerics.ball.precision import (
    BITS_PER_DIGIT,
    Problem,
    Rational,
    check_digits,
    enclose_to_bits,
)
from haarlab_numerics.errors import PrecisionError

# Each is tried while the ball holds a point halfway between two decimals.
_EXTRA_BITS = (16, 64, 512, 4096)
_WIDEST_EXPONENT = 10**17


def to_decimal(ball: arb, digits: int) -> str:
    """The decimal of `digits` significant digits to which every number in the ball rounds.

    Ties go to even. An exact zero is "0", and infinities are "inf" and "-inf". If the ball is too
    wide to decide, this raises PrecisionError: ask for a ball with a few more digits.

    >>> to_decimal(arb(2) / 3, 5)
    '0.66667'
    """
    lowest, highest = _rounded_ends(ball, check_digits(digits))
    if lowest != highest:
        raise PrecisionError(f"The ball is too wide to be rounded to {digits} digits.")
    return _text(lowest, digits)


def round_to_decimal(problem: Problem, digits: int) -> str:
    """The problem's value as `to_decimal` writes it, from as narrow a ball as that takes."""
    return _text(settle(problem, digits)[2], digits)


def settle(problem: Problem, digits: int) -> tuple[arb, int, Decimal]:
    """A ball, a number of bits, and the decimal to which the value rounds.

    The ball's midpoint, rounded to that many bits, rounds to the same decimal. The exception is an
    exact tie, which goes to the even decimal.
    """
    digits = check_digits(digits)
    for extra in _EXTRA_BITS:
        bits = int(digits * BITS_PER_DIGIT) + extra
        ball = enclose_to_bits(problem, bits + 4)
        if not ball.is_exact() and ball.contains(0):
            size = ball.rad().str(2, radius=False)
            raise PrecisionError(f"The value cannot be separated from 0 at a size of {size}.")
        lowest, highest = _rounded_ends(ball, digits, margin_bits=bits - 1)
        if lowest == highest:
            return ball, bits, lowest
    value = problem.value if isinstance(problem, Rational) else ball
    if value == sum(fmpq(*end.as_integer_ratio()) for end in (lowest, highest)) / 2:
        return ball, bits, highest if lowest.as_tuple().digits[-1] % 2 else lowest
    raise PrecisionError(
        f"The value is too near a tie to be rounded to {digits} digits. Ask for one more."
    )


def _rounded_ends(ball: arb, digits: int, margin_bits: int = 0) -> tuple[Decimal, Decimal]:
    """Both ends, moved out by a relative 2^-margin_bits if that is given, and rounded."""
    if not ball.is_finite():
        if ball.is_nan() or not ball.is_exact():
            raise PrecisionError("The ball is unbounded.")
        return Decimal(float(ball)), Decimal(float(ball))
    places = int(max(margin_bits, ball.bits()) / BITS_PER_DIGIT)
    middle, radius, exponent = ball.mid_rad_10exp(max(digits, places) + 2)
    if abs(exponent) > _WIDEST_EXPONENT:
        raise PrecisionError("The number's exponent is too long to be written out.")
    if margin_bits:
        radius += abs(middle) >> margin_bits
    context = Context(
        digits, ROUND_HALF_EVEN, Emin=-2 * _WIDEST_EXPONENT, Emax=2 * _WIDEST_EXPONENT, traps=[]
    )
    return (
        context.create_decimal(f"{middle - radius}e{exponent}"),
        context.create_decimal(f"{middle + radius}e{exponent}"),
    )


def _text(number: Decimal, digits: int) -> str:
    if number.is_zero():
        return "0"
    if number.is_infinite():
        return str(float(number))
    leading = number.adjusted()
    if -5 <= leading < digits:
        return f"{number:.{digits - 1 - leading}f}"
    return f"{number:.{digits - 1}e}"
