"""Expressions exactly as they were written.

SymPy simplifies as it builds: x/x becomes 1, and 0 times a divergent integral becomes 0. A
literal tree keeps them, so that the checker sees where a step is undefined.
"""

from typing import Any

import sympy as sp
from sympy.core.function import Application

_SIMPLIFYING = (Application, sp.Add, sp.Mul, sp.Pow, sp.Rel)
_BINDING = (sp.Integral, sp.Sum, sp.Product, sp.Derivative)
#: What a closed form is without.
OPERATORS = (*_BINDING, sp.Limit)


def literal(head: Any, *arguments: Any) -> Any:
    """head(*arguments), not simplified."""
    if head in _BINDING:
        # Their constructors take no `evaluate` option, or simplify in spite of it.
        built = sp.Expr.__new__(head, *arguments)
        if head is not sp.Derivative:
            built.is_commutative = True
        return built
    if head in (sp.betainc, sp.betainc_regularized):  # They never simplify, and take no option.
        return head(*arguments)
    if isinstance(head, type) and issubclass(head, _SIMPLIFYING):
        return head(*arguments, evaluate=False)
    return head(*arguments)


def evaluated(expression: sp.Basic) -> sp.Basic:
    """The form that SymPy itself would build. Integrals, sums and derivatives are not done."""
    if not expression.args:
        return expression
    return expression.func(*map(evaluated, expression.args))


def printable(expression: sp.Basic) -> Any:
    """For display only: 1e-60 loses its zeros, and a number of over 1,000 digits is rounded."""
    if expression.is_Rational:
        longest = max(abs(expression.p), expression.q)
        short = longest % 10**16 == 0 and longest < 10**1000 and len(str(longest).strip("0")) < 9
        if short or longest > 10**1000:
            return expression.evalf(15)
    if not expression.args:
        return expression
    parts = tuple(map(printable, expression.args))
    return expression if parts == expression.args else literal(expression.func, *parts)


def as_typed(expression: sp.Basic) -> str:
    """In the spelling of a claims file, so that it can be pasted into one."""
    return str(printable(expression)).replace("**", "^")


def packed(expression: sp.Basic) -> Any:
    """Nested tuples that survive pickling, which would simplify the expression itself."""
    return (expression.func, *map(packed, expression.args)) if expression.args else expression


def unpacked(parts: Any) -> Any:
    """The inverse of `packed`."""
    return literal(parts[0], *map(unpacked, parts[1:])) if isinstance(parts, tuple) else parts
