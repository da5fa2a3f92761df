"""log e as a decimal, with its error."""

from decimal import MAX_EMAX, MIN_EMIN, Decimal, localcontext
from typing import NamedTuple


class Value(NamedTuple):
    """`error` is less than one unit of the last digit of `text`."""

    text: str
    error: Decimal
    method: str

    @property
    def digits(self) -> int:
        return len(Decimal(self.text).as_tuple().digits) if Decimal(self.text) else 0

    def __float__(self) -> float:
        return float(self.text)


def rounded(value: Decimal, error: Decimal, digits: int, method: str = "quadrature") -> Value:
    """At most so many digits, and none that the error leaves in doubt."""
    with localcontext(prec=digits + 20, Emin=MIN_EMIN, Emax=MAX_EMAX):
        last = max((2 * error).adjusted() + 1, value.adjusted() + 1 - digits)
        shown = value.quantize(Decimal(1).scaleb(last))
        text = f"{shown if shown else abs(shown):{'f' if -digits - 15 < last <= 0 else 'e'}}"
        return Value(text, error + abs(shown - value), method)
