"""Arguments as the exact numbers that they mean, checked against the catalog's domains."""

import math
import re
import reprlib
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from flint import arb, fmpq, fmpz

from haarlab_numerics.catalog import ALTERNATIVES, FUNCTIONS
from haarlab_numerics.errors import DomainError

MAX_EXPONENT = 1000
MAX_CHARACTERS = 4000

Exact = Any  # An fmpq, or an infinite float.

_LARGEST = fmpq(10) ** MAX_EXPONENT
_MOST_BITS = 8 * MAX_CHARACTERS
_MOST_PRODUCT_BITS = 10**5
_USUAL_BITS = 3 * MAX_EXPONENT
_DECIMAL = re.compile(r"([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?", re.ASCII)
_INFINITY = re.compile(r"[+-]?inf(inity)?")
_OUT_OF_RANGE = f"is out of range: sizes run from 1e-{MAX_EXPONENT} to 1e{MAX_EXPONENT}"


def outside(function: str, fault: str) -> DomainError:
    """The error for a point outside the function's domain."""
    return DomainError(f"{fault}. The domain of {function} is: {FUNCTIONS[function].domain}.")


def read(function: str, **arguments: Any) -> list[Exact]:
    """The named scalar arguments of a function, in the catalog's order."""
    values = []
    found = FUNCTIONS[function]
    for argument in found.arguments:
        if argument.name not in arguments:
            continue
        given = arguments[argument.name]
        if argument.kind == "choice":
            value, inside = given, isinstance(given, str) and given in ALTERNATIVES
        else:
            try:
                value = exact(given, argument.name)
            except DomainError as error:
                raise outside(function, str(error).removesuffix(".")) from None
            inside = found.interval(argument.name).holds(value)
        if not inside:
            raise outside(function, f"{argument.name} cannot be {_shown(given)}")
        values.append(value)
    return values


def is_infinite(value: Exact) -> bool:
    return type(value) is float


def is_unit_product(bases_then_exponents: Sequence[Exact]) -> bool:
    """Whether a product of powers is shown to be exactly 1. A very long one is not tried."""
    numbers = list(map(fmpq, bases_then_exponents))
    bases, exponents = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
    common = math.lcm(*(int(exponent.q) for exponent in exponents))
    whole = [int((exponent * common).p) for exponent in exponents]
    if max(map(abs, whole)) * max(base.height_bits() for base in bases) > _MOST_PRODUCT_BITS:
        return False
    return math.prod(map(pow, bases, whole, strict=True)) == 1


def exact(given: Any, name: str) -> Exact:
    """An int, float, Fraction, Decimal, NumPy scalar, mpf, or text such as "1e-3" or "1/3"."""
    try:
        value = _convert(given)
        if type(value) is float or value.height_bits() <= _USUAL_BITS:
            return value
        if value.height_bits() > _MOST_BITS or not 1 / _LARGEST <= abs(value) <= _LARGEST:
            raise ValueError(_OUT_OF_RANGE)
    except ValueError as error:
        raise DomainError(f"{name} = {_shown(given)} {error}.") from None
    return value


def _convert(given: Any) -> Exact:
    if isinstance(given, int | fmpz | fmpq):
        return fmpq(given)
    if isinstance(given, str | Decimal):
        return _parse(str(given))
    if hasattr(given, "denominator"):
        return fmpq(int(given.numerator), int(given.denominator))
    if getattr(given, "ndim", None) == 0 and hasattr(given, "__len__"):  # Not a NumPy scalar.
        if getattr(given, "mask", False):
            raise ValueError("is masked")
        return _convert(given.item())
    if isinstance(given, arb):
        if not (given.is_exact() and given.is_finite()):
            raise ValueError("is a ball, not an exact number")
        return _dyadic(*given.man_exp())
    # mpmath's constants can be called, and stand for no one fraction.
    if callable(given) or not (hasattr(given, "as_integer_ratio") or hasattr(given, "man_exp")):
        raise ValueError("is not a single int, float, fraction or decimal text")
    if given != given:
        raise ValueError("is not a number")
    if abs(given) == math.inf:
        return float(given)
    if hasattr(given, "man_exp"):  # An mpf, whose mantissa has no sign.
        mantissa, exponent = given.man_exp
        return _dyadic(int(given.context.sign(given)) * abs(mantissa), exponent)
    return fmpq(*given.as_integer_ratio())


def _dyadic(mantissa: int | fmpz, exponent: int | fmpz) -> fmpq:
    if abs(int(exponent)) > _MOST_BITS:
        raise ValueError(_OUT_OF_RANGE)
    return int(mantissa) * fmpq(2) ** int(exponent)


def _parse(text: str) -> Exact:
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"is longer than {MAX_CHARACTERS} characters")
    text = text.strip().lower().replace("\N{MINUS SIGN}", "-")
    if _INFINITY.fullmatch(text):
        return float(text)
    above, bar, below = text.partition("/")
    if not bar:
        return _parse_decimal(above)
    if (divisor := _parse_decimal(below.strip())) == 0:
        raise ValueError("divides by zero")
    return _parse_decimal(above.strip()) / divisor


def _parse_decimal(text: str) -> fmpq:
    match = _DECIMAL.fullmatch(text)
    if not match:
        raise ValueError("is not a number such as 2, -0.5, 1e-3 or 1/3")
    sign, whole, fraction, power = match.groups("")
    exponent = int(power or 0) - len(fraction)
    if abs(exponent) > MAX_EXPONENT + MAX_CHARACTERS:
        raise ValueError(_OUT_OF_RANGE)
    return int(sign + whole + fraction) * fmpq(10) ** exponent


def _shown(given: Any) -> str:
    """The argument in a few characters, however large it is."""
    if hasattr(given, "denominator") and max(abs(given.numerator), given.denominator) > 10**40:
        return "a very long number"
    return " ".join(reprlib.repr(given).split())
