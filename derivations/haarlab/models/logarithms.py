"""Logarithms of formulas, arranged so that no part overflows, underflows or cancels needlessly."""

from functools import reduce

import sympy as sp

# Functions that haarlab_numerics.models.special supplies.
choose, log_add, log_expm1, log_gamma, log_erfc, log_besselk, log_besseli = sp.symbols(
    "choose log_add log_expm1 log_gamma log_erfc log_besselk log_besseli",
    cls=sp.Function,
    real=True,
)
_LOG_TWO = sp.log(2)


def log_of_closed_form(value: sp.Expr) -> sp.Expr:
    """log |value|, as one term for each factor."""
    if value.is_Mul:
        return sp.Add(*map(log_of_closed_form, value.args))
    if isinstance(value, sp.exp):
        return value.args[0]
    if value.is_Pow:
        return value.exp * log_of_closed_form(value.base)
    if isinstance(value, sp.gamma):
        return log_gamma(*value.args)
    if isinstance(value, sp.factorial):
        return log_gamma(value.args[0] + 1)
    if isinstance(value, sp.besselk):
        return log_besselk(*value.args)
    return sp.log(abs(value), evaluate=value.is_Number)


def log_of_density(value: sp.Expr) -> sp.Expr:
    """log |value| for float64, where even a factor may be far outside the range of floats."""
    log = log_of_density
    match value:
        case sp.Mul():
            return sp.Add(*map(log, value.args))
        case sp.exp(args=(exponent,)):
            return exponent
        case sp.Pow(base=base, exp=power):
            return power * log(base)
        case sp.Abs(args=(inner,)):
            return log(inner)
        case sp.Piecewise():
            return _as_choice([(log(part) if part else -sp.oo, when) for part, when in value.args])
        case sp.gamma(args=(z,)):
            return log_gamma(z)
        case sp.factorial(args=(z,)):
            return log_gamma(z + 1)
        case sp.beta(args=(a, b)):
            return log_gamma(a) + log_gamma(b) - log_gamma(a + b)
        case sp.cosh(args=(z,)):
            return log_add(z, -z) - _LOG_TWO
        case sp.sech(args=(z,)):
            return _LOG_TWO - log_add(z, -z)
        case sp.sinh(args=(z,)):
            return abs(z) + log_expm1(-2 * abs(z)) - _LOG_TWO
        case sp.erfc(args=(z,)):
            return log_erfc(z)
        case sp.besselk():
            return log_besselk(*value.args)
        case sp.besseli():
            return log_besseli(*value.args)
        case sp.Add():
            return _log_of_sum(value)
    return sp.log(abs(value))


def _log_of_sum(value: sp.Expr) -> sp.Expr:
    if (common := sp.factor_terms(value)).is_Mul and not common.has(sp.Piecewise):
        return log_of_density(common)
    constant, rest = value.as_coeff_Add()
    factor, part = rest.as_coeff_Mul()
    if constant and abs(factor) == abs(constant):
        sign, size = factor / constant, sp.log(abs(constant))
        if isinstance(part, sp.erf):
            return size + log_erfc(-sign * part.args[0])
        if isinstance(part, sp.tanh):
            return size + _LOG_TWO - log_add(0, -2 * sign * part.args[0])
    if isinstance(part, sp.erfc) and constant == -2 * factor:
        return sp.log(abs(factor)) + log_erfc(-part.args[0])
    logs = [log_of_density(term) for term in value.args]
    signs = [_sign(term) for term in value.args]
    bound = reduce(log_add, logs)
    if set(signs) == {1}:
        return bound
    if len(signs) == 2 and set(signs) == {1, -1}:
        return logs[1] + log_expm1(logs[0] - logs[1])
    shares = (
        sign * sp.exp(log - bound, evaluate=False) for sign, log in zip(signs, logs, strict=True)
    )
    return bound + sp.log(sp.Abs(sp.Add(*shares), evaluate=False))


def _sign(term: sp.Expr) -> sp.Expr:
    # A factor that is 0 has the logarithm -∞, so its sign does not matter.
    factors = sp.Mul.make_args(term)
    return sp.Mul(*(sp.sign(factor) for factor in factors if not factor.is_nonnegative))


def without_cases(formula: sp.Expr) -> sp.Expr:
    """The same formula in functions that the generator can print."""
    spellings = {
        sp.Piecewise: lambda *cases: _as_choice([case.args for case in cases]),
        sp.Heaviside: lambda z, *_: (1 + sp.sign(z)) / 2,
        sp.sech: lambda z: 1 / sp.cosh(z),
        sp.csch: lambda z: 1 / sp.sinh(z),
        sp.coth: lambda z: 1 / sp.tanh(z),
        sp.sec: lambda z: 1 / sp.cos(z),
        sp.csc: lambda z: 1 / sp.sin(z),
        sp.cot: lambda z: 1 / sp.tan(z),
        sp.factorial: lambda z: sp.gamma(z + 1),
        sp.beta: lambda a, b: sp.exp(log_gamma(a) + log_gamma(b) - log_gamma(a + b)),
    }
    for function, spelling in spellings.items():
        formula = formula.replace(function, spelling)
    return formula


def switches(formula: sp.Expr, x: sp.Symbol) -> tuple[sp.Expr, ...]:
    """What changes sign where a formula without cases has a kink or a jump."""
    found = {node.args[0] for node in formula.atoms(sp.Abs, sp.sign, choose)}
    found |= {a - node.args[0] for node in formula.atoms(sp.Max, sp.Min) for a in node.args[1:]}
    return tuple(sorted((each for each in found if each.has(x)), key=sp.default_sort_key))


def components(log_density: sp.Expr) -> tuple[sp.Expr, ...]:
    """The logs of the summands of a density that is a sum, as a mixture is."""
    found: list[sp.Expr] = []
    for term in sp.Add.make_args(log_density):
        power, inner = term.as_coeff_Mul()
        if power > 0 and isinstance(inner, log_add):
            for summand in inner.args:
                each = log_density - term + power * summand
                found += components(each) or [each]
            break
    return tuple(found)


def _as_choice(cases: list[tuple[sp.Expr, sp.Basic]]) -> sp.Expr:
    chosen = -sp.oo
    for value, condition in reversed(cases):
        chosen = _if(condition, value, chosen)
    return chosen


def _if(condition: sp.Basic, then: sp.Expr, otherwise: sp.Expr) -> sp.Expr:
    match condition:
        case sp.And(args=(first, *others)):
            return _if(first, _if(sp.And(*others), then, otherwise), otherwise)
        case sp.Or(args=(first, *others)):
            return _if(first, then, _if(sp.Or(*others), then, otherwise))
        case sp.Gt() | sp.Lt():
            return choose(condition.gts - condition.lts, then, otherwise)
        case sp.Ge() | sp.Le():
            return choose(condition.lts - condition.gts, otherwise, then)
        case sp.Ne():
            return choose(abs(condition.lhs - condition.rhs), then, otherwise)
        case sp.Eq():
            return choose(abs(condition.lhs - condition.rhs), otherwise, then)
    return then if condition else otherwise
