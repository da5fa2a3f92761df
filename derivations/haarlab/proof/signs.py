"""Sets of signs, and their arithmetic."""

import sympy as sp

Signs = frozenset[int]
ANY, ZERO = frozenset({-1, 0, 1}), frozenset({0})
POSITIVE, NEGATIVE = frozenset({1}), frozenset({-1})
NONNEGATIVE, NONPOSITIVE, NONZERO = ANY - NEGATIVE, ANY - POSITIVE, ANY - ZERO
# The signs of left - right that each relation allows.
ALLOWED = {
    ">": POSITIVE,
    ">=": NONNEGATIVE,
    "<": NEGATIVE,
    "<=": NONPOSITIVE,
    "==": ZERO,
    "!=": NONZERO,
}


def times(left: Signs, right: Signs) -> Signs:
    return frozenset(a * b for a in left for b in right)


def plus(left: Signs, right: Signs) -> Signs:
    if any(a * b < 0 for a in left for b in right):
        return ANY
    return frozenset(a or b for a in left for b in right)


def of_whole_power(base: Signs, power: sp.Expr) -> Signs:
    if power.is_even:
        signs = frozenset(map(abs, base))
    else:
        signs = base if power.is_odd else base | frozenset(map(abs, base))
    return signs if power.is_positive else signs - ZERO if power.is_negative else signs | POSITIVE
