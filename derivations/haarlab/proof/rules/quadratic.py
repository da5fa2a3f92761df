"""Rules for a matrix integral of a positive function, which work on its logarithm."""

import sympy as sp

from haarlab.proof.binders import INDICES, Binder, binder, free, fresh
from haarlab.proof.facts import Facts
from haarlab.proof.matrices import (
    Cholesky,
    Definite,
    Det,
    Entry,
    Inner,
    MatrixIntegral,
    Triangular,
    norm2,
)
from haarlab.proof.normal import logarithm, normal
from haarlab.proof.rule import Rewrite, require, rule
from haarlab.proof.rules.rearranging import simplified
from haarlab.proof.terms import collect
from haarlab.proof.words import Letter, Word, cycle, product, rotations, transpose


@rule
def complete_square(node: sp.Expr, facts: Facts) -> Rewrite | None:
    """Gather the terms tr(T E T') of the exponent into the squared norm of T chol(E)."""
    if (parts := _exponent(node, facts)) is None or not isinstance(node.args[1], Triangular):
        return None
    variable = node.args[1]
    facts = facts.without(variable)
    squares = {
        p: w[:-1] for p in parts if (w := _after(p, variable)) and w[-1:] == _flipped(variable)
    }
    squares = {part: word for part, word in squares.items() if _is_constant(word, variable)}
    if not squares:
        return None
    form = _symmetric([(word, -2 * parts[part]) for part, word in squares.items()], variable, facts)
    rest = sp.Add(*(c * part for part, c in parts.items() if part not in squares))
    body = simplified(sp.exp(rest), facts) * sp.exp(-norm2(sp.MatMul(variable, Cholesky(form))) / 2)
    condition = require("it has a Cholesky factor", Definite(form), facts)
    return Rewrite(MatrixIntegral(body, variable), (condition,))


@rule
def gaussian_vector(node: sp.Expr, facts: Facts) -> Rewrite | None:
    """The integral of exp(-v'E v / 2 + b'v) over all vectors v."""
    if (parts := _exponent(node, facts)) is None:
        return None
    variable, constant = node.args[1], parts.pop(sp.S.One, sp.S.Zero)
    size, squares, slope = variable.rows, [], sp.ZeroMatrix(*variable.shape)
    if type(variable) is not sp.MatrixSymbol or variable.cols != 1:
        return None
    for part, coefficient in parts.items():
        word = _after(part, variable)
        if word and word[:1] == _flipped(variable) and _is_constant(word[1:], variable):
            squares.append((word[1:], -2 * coefficient))
        elif word and _is_constant(word, variable):
            slope += coefficient * product(transpose(word), size)
        else:
            return None
    form = _symmetric(squares, variable, facts)
    factor = Cholesky(form)
    centre = sp.MatMul(sp.Inverse(factor), slope)
    unit_mass = Det(factor) * (2 * sp.pi) ** (-size / 2)
    after = simplified(sp.exp(constant + norm2(centre) / 2) / unit_mass, facts)
    density = unit_mass * sp.exp(-norm2(sp.Transpose(factor) * variable - centre) / 2)
    condition = require("Gaussian integral", Definite(form), facts)
    return Rewrite(after, (condition,), pointwise=(node, MatrixIntegral(after * density, variable)))


@rule
def split_integral(node: sp.Expr, facts: Facts) -> Rewrite | None:
    """Over triangular matrices, integrate a product of functions of single entries one by one."""
    if (parts := _exponent(node, facts)) is None or not isinstance(node.args[1], Triangular):
        return None
    variable, constant = node.args[1], parts.pop(sp.S.One, sp.S.Zero)
    facts = facts.without(variable)
    taken = free(node) | facts.symbols
    i = fresh(INDICES[0], taken)
    j = fresh(INDICES[0], taken | {i})
    rows, below = (i, 1, variable.rows), (j, 1, i - 1)
    in_row = facts.inside(Binder(sp.Sum, i, i, (sp.S.One, variable.rows)))
    in_entry = in_row.inside(Binder(sp.Sum, j, j, (sp.S.One, i - 1)))
    shares = [(c, _shares(part, variable, i, j)) for part, c in parts.items()]
    if any(pair is None for _, pair in shares):
        return None
    kinds = (
        (Entry(variable, i, i), fresh(sp.Symbol("r", positive=True), taken), sp.S.Zero, in_row),
        (Entry(variable, i, j), fresh(sp.Symbol("z", real=True), taken), -sp.oo, in_entry),
    )
    integrals, integrands = [], []
    for kind, (entry, scalar, low, at) in enumerate(kinds):
        exponent = normal(sp.Add(*(c * pair[kind] for c, pair in shares if pair)), at)
        # Under another binder the same letter may be another index, so none may hold T.
        if any(variable in free(part) for part in exponent.atoms(sp.Sum, sp.Product)):
            return None
        exponent = exponent.xreplace({entry: scalar})
        if variable in free(exponent):
            return None
        integrand = simplified(sp.exp(exponent), at)
        integrals.append(sp.Integral(integrand, (scalar, low, sp.oo)))
        integrands.append(integrand.xreplace({scalar: entry}))

    def assembled(diagonal: sp.Expr, lower: sp.Expr) -> sp.Expr:
        return simplified(sp.exp(constant), facts) * sp.Product(
            diagonal * sp.Product(lower, below), rows
        )

    pointwise = (node, MatrixIntegral(assembled(*integrands), variable))
    return Rewrite(assembled(*integrals), pointwise=pointwise)


def _exponent(node: sp.Expr, facts: Facts) -> dict[sp.Expr, sp.Expr] | None:
    """The logarithm of a positive integrand, as {part that varies: coefficient}."""
    if not isinstance(node, MatrixIntegral) or node.args[0].has(MatrixIntegral, sp.Integral):
        return None
    body, variable = node.args
    inside = facts.without(variable)
    if not inside.positive(normal(body, inside)):
        return None
    return collect(logarithm(body, inside), variable)


def _flipped(variable: sp.MatrixSymbol) -> Word:
    return transpose((Letter(variable),))


def _is_constant(word: Word, variable: sp.MatrixSymbol) -> bool:
    return not any(variable in free(letter.matrix) for letter in word)


def _after(part: sp.Expr, variable: sp.MatrixSymbol) -> Word | None:
    """R, if the part is tr(variable · R)."""
    words = rotations(cycle(part)) if isinstance(part, Inner) else iter(())
    return next((word[1:] for word in words if word[0] == Letter(variable)), None)


def _symmetric(
    words: list[tuple[Word, sp.Expr]], variable: sp.MatrixSymbol, facts: Facts
) -> sp.MatrixExpr:
    size = variable.rows
    halves = [c / 2 * product(each, size) for word, c in words for each in (word, transpose(word))]
    return normal(sp.MatAdd(sp.ZeroMatrix(size, size), *halves), facts)


def _shares(
    part: sp.Expr, variable: Triangular, i: sp.Symbol, j: sp.Symbol
) -> tuple[sp.Expr, sp.Expr] | None:
    """(f(i), g(i, j)) such that the part is Σ_i f(i) + Σ_i Σ_{j<i} g(i, j)."""
    if (word := _after(part, variable)) is not None:
        rest = product(word, variable.rows)
        return Entry(variable, i, i) * Entry(rest, i, i), Entry(variable, i, j) * Entry(rest, j, i)
    bound = binder(part)
    if bound and bound.kind is sp.Sum and bound.limits == (1, variable.rows):
        return bound.renamed(i).body, sp.S.Zero
    return None
