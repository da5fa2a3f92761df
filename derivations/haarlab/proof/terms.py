"""Sums of terms and products of factors, with everything but arithmetic held as an atom."""

from functools import lru_cache
from itertools import product

import sympy as sp

from haarlab.proof.binders import free

_HIGHEST_POWER = 48


@lru_cache(maxsize=1 << 16)
def distribute(expression: sp.Expr) -> sp.Expr:
    """Multiply out the numerators. Denominators and the arguments of functions stay as they are."""
    if expression.is_Add:
        return sp.Add(*map(distribute, expression.args))
    if expression.is_Mul and any(map(_has_terms, expression.args)):
        return sp.Add(
            *(distribute(sp.Mul(*pick)) for pick in product(*map(terms, expression.args)))
        )
    if expression.is_Pow and _has_terms(expression):
        base, power = expression.args
        rest = terms(base ** (power - 1))
        return sp.Add(*(distribute(left * right) for left in terms(base) for right in rest))
    return expression


def _has_terms(factor: sp.Expr) -> bool:
    base, power = factor.args if factor.is_Pow else (factor, sp.S.One)
    return bool(base.is_Add and power.is_Rational and power >= 1)


def terms(expression: sp.Expr) -> tuple[sp.Expr, ...]:
    return sp.Add.make_args(distribute(expression))


def separate(term: sp.Expr, variable: sp.Basic) -> tuple[sp.Expr, sp.Expr]:
    """A product as (the factors free of the variable, the others)."""
    varying, constant = sp.sift(sp.Mul.make_args(term), lambda f: variable in free(f), binary=True)
    return sp.Mul(*constant), sp.Mul(*varying)


def collect(expression: sp.Expr, variable: sp.Basic) -> dict[sp.Expr, sp.Expr]:
    """A sum as {part that depends on the variable: its coefficient}."""
    coefficients: dict[sp.Expr, sp.Expr] = {}
    for term in terms(expression):
        constant, varying = separate(term, variable)
        coefficients[varying] = coefficients.get(varying, 0) + constant
    return coefficients


@lru_cache(maxsize=1 << 14)
def factors(expression: sp.Expr) -> tuple[tuple[sp.Expr, sp.Integer], ...]:
    """(base, whole power) pairs whose product is the expression, as a rational function."""
    atoms = sorted(_atoms(expression), key=sp.default_sort_key)
    masks = {atom: sp.Symbol(f"_m{place:04}") for place, atom in enumerate(atoms)}
    unmasks = {mask: atom for atom, mask in masks.items()}
    masked = _masked(expression, masks)
    factored = sp.factor(masked) if masked.has(sp.Add) else masked
    pairs = ((f, sp.S.One) if f.is_Number else f.as_base_exp() for f in sp.Mul.make_args(factored))
    return tuple((base.xreplace(unmasks), power) for base, power in pairs)


def factored(expression: sp.Expr) -> sp.Expr:
    return sp.Mul(*(base**power for base, power in factors(expression)))


def _as_power(atom: sp.Expr) -> tuple[sp.Expr, int]:
    # x^(3/2) is the cube of sqrt(x), and exp(-2y) a power of exp(y).
    if isinstance(atom, sp.exp) or (atom.is_Pow and atom.exp.is_Rational):
        base, exponent = atom.as_base_exp()
        whole = exponent.as_coeff_Mul(rational=True)[0].p
        if abs(whole) > _HIGHEST_POWER:  # exp(10^12 x) is no polynomial to factor
            whole = 1 if whole > 0 else -1
        return base ** (exponent / whole), whole
    return atom, 1


def _is_arithmetic(expression: sp.Expr) -> bool:
    if expression.is_Pow:
        return bool(expression.exp.is_Integer and abs(expression.exp) <= _HIGHEST_POWER)
    return bool(expression.is_Add or expression.is_Mul)


def _atoms(expression: sp.Expr) -> set[sp.Expr]:
    if _is_arithmetic(expression):
        return set().union(*map(_atoms, expression.args))
    return set() if expression.is_Rational else {_as_power(expression)[0]}


def _masked(expression: sp.Expr, masks: dict[sp.Expr, sp.Symbol]) -> sp.Expr:
    if _is_arithmetic(expression):
        return expression.func(*(_masked(part, masks) for part in expression.args))
    if expression.is_Rational:
        return expression
    atom, power = _as_power(expression)
    return masks[atom] ** power
