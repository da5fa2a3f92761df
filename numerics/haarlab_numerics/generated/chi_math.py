"""L(k, a) in float64: leading terms that hold for every a, and a small remainder.

Written by `haarlab generate` from `haarlab.formulas.chi`. Do not edit.
"""

import math


def leading(k: float, a: float) -> tuple[float, float]:
    """The first two orders of L(k, a), and w = a / sqrt(a^2 + 4k).

    Claim: chi.uniform-expansion
    Formula: k*(excess + asinh(b)) - log1p(excess)/2; b/h
    Domain: k > 0
    """
    b = a / (2 * math.sqrt(k))
    h = math.sqrt(b * b + 1)
    part1 = abs(b)
    damped = b / (h + part1)
    excess = b * (b + part1) + damped
    return k * (excess + math.asinh(b)) - math.log1p(excess) / 2, b / h


def leading_damped(k: float, a: float) -> tuple[float, float]:
    """The first two orders of L(k, a) - max(a, 0)^2 / 2, and w.

    Claim: chi.uniform-expansion
    Formula: k*(damped + asinh(b)) - log1p(excess)/2; b/h
    Domain: k > 0
    """
    b = a / (2 * math.sqrt(k))
    h = math.sqrt(b * b + 1)
    part1 = abs(b)
    damped = b / (h + part1)
    excess = b * (b + part1) + damped
    return k * (damped + math.asinh(b)) - math.log1p(excess) / 2, b / h


def leading_damped_rise(k: float, a: float, a0: float, rise: float) -> tuple[float, float, float]:
    """What leading_damped gains from a0 to a, without subtracting the two; and w at both.

    Claim: chi.uniform-expansion
    Formula: k*(sinh_rise/((h + Abs(b))*(h0 + Abs(b0))) + asinh(sinh_rise)) - log1p(excess)/2
    + log1p(excess0)/2; b/h; b0/h0
    Domain: k > 0, a and a0 of one sign, rise = a - a0
    """
    b = a / (2 * math.sqrt(k))
    h = math.sqrt(b * b + 1)
    part1 = abs(b)
    damped = b / (h + part1)
    excess = b * (b + part1) + damped
    b0 = a0 / (2 * math.sqrt(k))
    h0 = math.sqrt(b0 * b0 + 1)
    part2 = abs(b0)
    damped0 = b0 / (h0 + part2)
    excess0 = b0 * (b0 + part2) + damped0
    sinh_rise = rise * (b + b0) / (2 * math.sqrt(k) * (b * h0 + b0 * h))
    part3 = k * (sinh_rise / ((h + part1) * (h0 + part2)) + math.asinh(sinh_rise))
    return part3 + math.log1p(excess0) / 2 - math.log1p(excess) / 2, b / h, b0 / h0


def long_series(k: float, w: float) -> float:
    """(L - leading) / w, from the orders 2 to 6 in x = 1/k.

    Claim: chi.uniform-expansion
    Formula: from_w1*x
    Domain: k >= 100
    """
    x = 1 / k
    from_w15 = -0.8425394694010416
    from_w14 = from_w15 * w - 0.82763671875
    from_w13 = from_w14 * w + 4.684295654296875
    from_w12 = from_w13 * w * x + 4.59228515625 * x + 0.27587890625
    from_w11 = from_w12 * w + 0.269775390625 - 10.810882568359375 * x
    from_w10 = from_w11 * w - 10.571875 * x - 1.20703125
    part1 = from_w10 * w * x + x * (13.278750949435764 * x - 1.176513671875)
    from_w9 = part1 - 0.1199001736111111
    from_w8 = from_w9 * w + x * (12.9423828125 * x + 2.0693359375) - 0.1171875
    from_w7 = from_w8 * w + x * (2.00830078125 - 9.203085763113839 * x) + 0.3828125
    part2 = x * (x * (-8.92919921875 * x - 1.724609375) + 0.3723958333333333)
    from_w6 = from_w7 * w * x + part2 + 0.078125
    part3 = x * (x * (3.474322509765625 * x - 1.66357421875) - 0.428515625)
    from_w5 = from_w6 * w + part3 + 0.078125
    part4 = from_w5 * w + x * (x * (3.34814453125 * x + 0.68994140625) - 0.4140625)
    from_w4 = part4 - 0.15625
    part5 = x * (x * (x * (0.659423828125 - 0.6077779134114584 * x) + 0.1875) - 0.15625)
    from_w3 = from_w4 * w * x + part5 - 0.10416666666666667
    part6 = x * (x * (x * (-0.5791015625 * x - 0.103515625) + 0.1796875) + 0.078125)
    from_w2 = from_w3 * w + part6 - 0.125
    part7 = x * (x * (0.026519775390625 * x - 0.097412109375) - 0.0205078125) + 0.078125
    from_w1 = from_w2 * w + x * part7 + 0.0625
    return from_w1 * x


def short_series(k: float, w: float) -> float:
    """(L - leading) / w, from the orders 2 to 4 in x = 1/k.

    Claim: chi.uniform-expansion
    Formula: from_w1*x
    Domain: k >= 500
    """
    x = 1 / k
    from_w9 = -0.1199001736111111
    from_w8 = from_w9 * w - 0.1171875
    from_w7 = from_w8 * w + 0.3828125
    from_w6 = from_w7 * w * x + 0.3723958333333333 * x + 0.078125
    from_w5 = from_w6 * w + 0.078125 - 0.428515625 * x
    from_w4 = from_w5 * w - 0.4140625 * x - 0.15625
    from_w3 = from_w4 * w * x + x * (0.1875 * x - 0.15625) - 0.10416666666666667
    from_w2 = from_w3 * w + x * (0.1796875 * x + 0.078125) - 0.125
    from_w1 = from_w2 * w + x * (0.078125 - 0.0205078125 * x) + 0.0625
    return from_w1 * x


def table_places(k: float, a: float) -> tuple[float, float]:
    """Where k lies in the table, from 0 to 1, and where a lies, from -1 to 1.

    Claim: chi.uniform-expansion
    Formula: -3/40 + 3/(4*sqrt(k)); a/(2*sqrt(k) + Abs(a) + 4)
    Domain: 1/2 <= k <= 100
    """
    return 3 / (4 * math.sqrt(k)) - 3 / 40, a / (2 * math.sqrt(k) + abs(a) + 4)
