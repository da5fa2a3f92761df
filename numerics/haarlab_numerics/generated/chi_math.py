"""L(k, a) in float64: leading terms that hold for every a, and a small remainder.

Written by `haarlab generate` from `haarlab.formulas.chi`. Do not edit.
"""

import math
from collections.abc import Sequence


def leading(k: float, a: float) -> tuple[float, float]:
    """The first two orders of L(k, a), and w = a / sqrt(a^2 + 4k).

    Claim: chi.uniform-expansion
    Formula: -growth/2 + k*(excess + growth - log1p(a**2/four_k)/2); a/s
    Domain: k > 0
    """
    four_k = 4 * k
    part1 = a * a
    s = math.sqrt(part1 + four_k)
    part2 = abs(a)
    excess = a * (1 / (s + part2) + (a + part2) / four_k)
    growth = math.log1p(excess)
    return k * (excess + growth - 0.5 * math.log1p(part1 / four_k)) - 0.5 * growth, a / s


def leading_damped(k: float, a: float) -> tuple[float, float]:
    """The first two orders of L(k, a) - max(a, 0)^2 / 2, and w.

    Claim: chi.uniform-expansion
    Formula: k*(damped + asinh(b)) - log1p(excess)/2; b/h
    Domain: k > 0
    """
    b = 0.5 * a / math.sqrt(k)
    h = math.sqrt(b * b + 1)
    part1 = abs(b)
    damped = b / (h + part1)
    excess = b * (b + part1) + damped
    return k * (damped + math.asinh(b)) - 0.5 * math.log1p(excess), b / h


def leading_damped_rise(k: float, a: float, a0: float, rise: float) -> tuple[float, float, float]:
    """What leading_damped gains from a0 to a, without subtracting the two; and w at both.

    Claim: chi.uniform-expansion
    Formula: k*(sinh_rise/((h + Abs(b))*(h0 + Abs(b0))) + asinh(sinh_rise)) - log1p(excess)/2
    + log1p(excess0)/2; b/h; b0/h0
    Domain: k > 0, a and a0 of one sign, rise = a - a0
    """
    b = 0.5 * a / math.sqrt(k)
    h = math.sqrt(b * b + 1)
    part1 = abs(b)
    damped = b / (h + part1)
    excess = b * (b + part1) + damped
    b0 = 0.5 * a0 / math.sqrt(k)
    h0 = math.sqrt(b0 * b0 + 1)
    part2 = abs(b0)
    damped0 = b0 / (h0 + part2)
    excess0 = b0 * (b0 + part2) + damped0
    sinh_rise = 0.5 * rise * (b + b0) / (math.sqrt(k) * (b * h0 + b0 * h))
    part3 = k * (sinh_rise / ((h + part1) * (h0 + part2)) + math.asinh(sinh_rise))
    return part3 + 0.5 * math.log1p(excess0) - 0.5 * math.log1p(excess), b / h, b0 / h0


def mean(k: float) -> float:
    """E R: the slope of L at a = 0 and a larger k, brought down by steps of 2.

    Claim: chi.uniform-expansion
    Formula: the running total below
    Domain: k > 0
    """
    shifted = k + 18
    x = 1 / shifted
    total = -104.76295737309556
    total = total * x - 2.0040485486970283
    total = total * x + 7.8234564838930964
    total = total * x + 0.2223893366754055
    total = total * x - 0.8558453023433685
    total = total * x - 0.03987276554107666
    total = total * x + 0.15001296997070312
    total = total * x + 0.0132598876953125
    total = total * x - 0.0487060546875
    total = total * x - 0.01025390625
    total = total * x + 0.0390625
    total = total * x + 0.03125
    total = total * x - 0.25
    part1 = k * math.sqrt(shifted) * (k + 2) * (k + 4) * (k + 6) * (k + 8) * (k + 10)
    part2 = (k + 1) * (k + 3) * (k + 5) * (k + 7) * (k + 9) * (k + 11) * (k + 13)
    part3 = part1 * (k + 12) * (k + 14) * (k + 16) * (total * x + 1.0)
    return part3 / (part2 * (k + 15) * (k + 17))


def long_series(x: float, w: float) -> float:
    """The orders 2 to 6 of (L - leading) / w, divided by x.

    Claim: chi.uniform-expansion
    Formula: the running total below
    Domain: x = 1/k, k >= 100
    """
    total = -0.8425394694010416
    total = total * w - 0.82763671875
    total = total * w + 4.684295654296875
    total = total * w * x + 4.59228515625 * x + 0.27587890625
    total = total * w + 0.269775390625 - 10.810882568359375 * x
    total = total * w - 10.571875 * x - 1.20703125
    part1 = total * w * x + x * (13.278750949435764 * x - 1.176513671875)
    total = part1 - 0.1199001736111111
    total = total * w + x * (12.9423828125 * x + 2.0693359375) - 0.1171875
    total = total * w + x * (2.00830078125 - 9.203085763113839 * x) + 0.3828125
    part2 = x * (x * (-8.92919921875 * x - 1.724609375) + 0.3723958333333333)
    total = total * w * x + part2 + 0.078125
    part3 = total * w + x * (x * (3.474322509765625 * x - 1.66357421875) - 0.428515625)
    total = part3 + 0.078125
    part4 = total * w + x * (x * (3.34814453125 * x + 0.68994140625) - 0.4140625)
    total = part4 - 0.15625
    part5 = x * (x * (x * (0.659423828125 - 0.6077779134114584 * x) + 0.1875) - 0.15625)
    total = total * w * x + part5 - 0.10416666666666667
    part6 = x * (x * (x * (-0.5791015625 * x - 0.103515625) + 0.1796875) + 0.078125)
    total = total * w + part6 - 0.125
    part7 = x * (x * (0.026519775390625 * x - 0.097412109375) - 0.0205078125) + 0.078125
    return total * w + x * part7 + 0.0625


def short_series_head(x: float, w: float) -> float:
    """Order 2 of (L - leading) / w, divided by x.

    Claim: chi.uniform-expansion
    Formula: the running total below
    Domain: x = 1/k, k >= 1000
    """
    total = -0.10416666666666667
    total = total * w - 0.125
    return total * w + 0.0625


def short_series_tail(x: float, w: float) -> float:
    """The orders 3 to 4 of (L - leading) / w, divided by x**2.

    Claim: chi.uniform-expansion
    Formula: the running total below
    Domain: x = 1/k, k >= 1000
    """
    total = -0.1199001736111111
    total = total * w - 0.1171875
    total = total * w + 0.3828125
    total = total * w * x + 0.3723958333333333 * x + 0.078125
    total = total * w + 0.078125 - 0.428515625 * x
    total = total * w - 0.4140625 * x - 0.15625
    total = total * w + 0.1875 * x - 0.15625
    total = total * w + 0.1796875 * x + 0.078125
    return total * w + 0.078125 - 0.0205078125 * x


def table_places(k: float, a: float) -> tuple[float, float]:
    """Where k lies in the table, from 0 to 1, and where a lies, from -1 to 1.

    Claim: chi.uniform-expansion
    Formula: -3/40 + 3/(4*sqrt(k)); a/(2*sqrt(k) + Abs(a) + 4)
    Domain: 1/2 <= k <= 100
    """
    return 0.75 / math.sqrt(k) - 3 / 40, a / (2 * math.sqrt(k) + abs(a) + 4)


def polynomial_in_one(x: float, c: Sequence[float]) -> float:
    """The sum of c[i] x^i.

    Claim: chi.uniform-expansion
    Formula: the running total below
    """
    total = c[7]
    total = total * x + c[6]
    total = total * x + c[5]
    total = total * x + c[4]
    total = total * x + c[3]
    total = total * x + c[2]
    total = total * x + c[1]
    return total * x + c[0]


def polynomial_in_two(x: float, y: float, c: Sequence[float]) -> float:
    """The sum over j and then i of the next c times x^i y^j.

    Claim: chi.uniform-expansion
    Formula: the running total below
    """
    total = c[35]
    total = total * y + x * c[34] + c[33]
    total = total * y + x * (x * c[32] + c[31]) + c[30]
    total = total * y + x * (x * (x * c[29] + c[28]) + c[27]) + c[26]
    total = total * y + x * (x * (x * (x * c[25] + c[24]) + c[23]) + c[22]) + c[21]
    part1 = x * (x * (x * (x * (x * c[20] + c[19]) + c[18]) + c[17]) + c[16])
    total = total * y + part1 + c[15]
    part2 = x * (x * (x * (x * (x * c[14] + c[13]) + c[12]) + c[11]) + c[10]) + c[9]
    total = total * y + x * part2 + c[8]
    part3 = x * (x * (x * (x * (x * (x * c[7] + c[6]) + c[5]) + c[4]) + c[3]) + c[2])
    return total * y + x * (part3 + c[1]) + c[0]
