"""Raising Arb's precision until a ball is narrow enough, within limits of precision and time."""

import functools
import inspect
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from flint import arb, ctx, fmpq

from haarlab_numerics.errors import DomainError, PrecisionError

MAX_DIGITS = 2000
TIME_LIMIT = 60.0  # Seconds of CPU time, so that a busy machine gives the same answers.
GUARD_BITS = 25  # With 50 digits, this fills three words.
SPARE_BITS = 16384  # The most that cancellation may take, beyond as many bits again as are asked.
BITS_PER_DIGIT = math.log2(10)

Problem = Callable[[], arb]
"""Encloses one value at Arb's current precision. It may fail, with a wide or NaN ball."""


# Arb's precision belongs to the whole process, so threads take turns. So does `_deadline`.
turn = threading.RLock()
_deadline: float | None = None


@dataclass(frozen=True)
class Rational:
    """A problem whose value is known exactly. No ball could show that it is a rounding tie."""

    value: fmpq

    def __call__(self) -> arb:
        return arb(self.value)


def check_digits(digits: int) -> int:
    """The number of digits as an int, if it is one that may be asked for."""
    whole = type(digits) is int or (isinstance(digits, Integral) and not isinstance(digits, bool))
    if not (whole and 1 <= digits <= MAX_DIGITS):
        raise DomainError(f"digits must be a whole number from 1 to {MAX_DIGITS}.")
    return int(digits)


def enclose(problem: Problem, digits: int) -> arb:
    """A ball whose relative radius, or failing that absolute radius, is below 10^-digits."""
    return enclose_to_bits(problem, int(check_digits(digits) * BITS_PER_DIGIT) + 1)


def enclose_to_bits(problem: Problem, bits: int) -> arb:
    """As `enclose`, for a radius below 2^-bits."""
    global _deadline
    with turn:
        callers = ctx.prec
        _deadline = None
        try:
            ctx.prec = bits + GUARD_BITS
            ball = problem()
            if ball.rel_accuracy_bits() >= bits:
                return ball
            return _try_harder(problem, bits, ball)
        finally:
            ctx.prec = callers


def _try_harder(problem: Problem, bits: int, ball: arb) -> arb:
    precision, most = bits + GUARD_BITS, 2 * bits + SPARE_BITS
    while precision < most:
        check_time()
        accurate = ball.rel_accuracy_bits() if ball.is_finite() else 0
        # A ball with some bits right shows how many were lost. One with none shows nothing.
        step = bits - accurate + GUARD_BITS if accurate > 0 else precision
        ctx.prec = precision = min(most, precision + max(step, precision // 8))
        ball = problem()
        if ball.rel_accuracy_bits() >= bits:
            return ball
    if ball.contains(0) and ball.rad() < arb(2) ** -(bits + SPARE_BITS // 2):
        return ball
    raise PrecisionError(f"The digits asked for were not reached with {most} bits of precision.")


def check_time() -> None:
    """Give up if time has run out. The clock starts at the first check: easy points read none."""
    global _deadline
    now = time.thread_time()
    if _deadline is None:
        _deadline = now + TIME_LIMIT
    elif now > _deadline:
        raise PrecisionError(f"This point was not finished in {TIME_LIMIT:g} s. Try fewer digits.")


def evaluator[Result](
    pose: Callable[..., Problem], solve: Callable[[Problem, int], Result], module: str
) -> Callable[..., Result]:
    """A public function: the arguments and docstring of `pose`, and a keyword `digits`."""

    @functools.wraps(pose, assigned=("__name__", "__qualname__", "__doc__"))
    def evaluate(*arguments: Any, digits: int = 50, **named: Any) -> Result:
        return solve(pose(*arguments, **named), digits)

    keyword = inspect.Parameter("digits", inspect.Parameter.KEYWORD_ONLY, default=50)
    parameters = [*inspect.signature(pose).parameters.values(), keyword]
    evaluate.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    evaluate.__module__ = module
    return evaluate
