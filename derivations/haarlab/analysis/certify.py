"""The final value, correctly rounded, for the decimal numbers as they are written.

The sums of products are exact, so t², df and n_eff are rational. Log e is monotone in t on each
side of 0, because the noncentral t family has a monotone likelihood ratio. So the enclosures at
two rationals around t enclose it at t.
"""

import decimal
import operator
from collections.abc import Sequence
from itertools import combinations_with_replacement

from flint import arb, fmpq, fmpq_mat

from haarlab.analysis.result import Certified
from haarlab.analysis.sample import Variable
from haarlab.errors import InputError
from haarlab_numerics.ball import problems
from haarlab_numerics.ball.rounding import round_to_decimal
from haarlab_numerics.process import Hypotheses

BLOCK_ROWS = 20_000
MAX_SUM_DIGITS = 3000
LARGEST_LOG_E = 1e15  # Beyond this the exponent of e is itself too long to write out.


def certify(
    variables: Sequence[Variable], hypotheses: Sequence[Hypotheses], digits: int
) -> Certified:
    """Certify the sum over the last columns but one, as `process.statistics.follow` forms it."""
    gram, n = _gram(variables), len(variables[0].values)
    terms = []
    for i, compared in enumerate(hypotheses, len(variables) - 1 - len(hypotheses)):
        squares, inner, n_eff = _residual_products(gram, i)
        determinant, df = squares * n_eff - inner * inner, n - i - 1
        if determinant == 0:
            raise InputError(f"As written, column {variables[i].label} is fitted exactly.")
        terms.append((compared, inner, df / determinant, df, n_eff))

    def log_e() -> arb:
        total = arb(0)
        for compared, inner, factor, df, n_eff in terms:
            name, arguments = compared.evaluator
            t = inner * arb(factor).sqrt()
            low, high = (
                getattr(problems, name)(end, df, n_eff, **arguments)()
                for end in (t.lower(), t.upper())
            )
            total += low.union(high)
        return total

    logarithm = round_to_decimal(log_e, digits)
    if abs(float(logarithm)) > LARGEST_LOG_E:
        return Certified(digits, logarithm, f"exp({logarithm})")
    return Certified(digits, logarithm, round_to_decimal(lambda: log_e().exp(), digits))


def _gram(variables: Sequence[Variable]) -> list[list[fmpq]]:
    size = len(variables)
    sums = dict.fromkeys(combinations_with_replacement(range(size), 2), decimal.Decimal(0))
    exactly = decimal.Context(MAX_SUM_DIGITS, Emin=-MAX_SUM_DIGITS)
    exactly.traps[decimal.Inexact] = True
    try:
        with decimal.localcontext(exactly):
            for start in range(0, len(variables[0].values), BLOCK_ROWS):
                block = [v.exact(slice(start, start + BLOCK_ROWS)) for v in variables]
                for i, j in sums:
                    sums[i, j] += sum(map(operator.mul, block[i], block[j], strict=True))
    except decimal.DecimalException:
        raise InputError(
            f"The numbers span too many digits to certify: their sums need over {MAX_SUM_DIGITS}."
        ) from None
    exact = {pair: fmpq(*total.as_integer_ratio()) for pair, total in sums.items()}
    return [[exact[min(i, j), max(i, j)] for j in range(size)] for i in range(size)]


def _residual_products(gram: list[list[fmpq]], i: int) -> tuple[fmpq, fmpq, fmpq]:
    """The products of column i and the last column, as residuals on the columns before i."""
    pair = (i, -1)
    products = fmpq_mat([[gram[a][b] for b in pair] for a in pair])
    if i:
        across = fmpq_mat([[row[b] for b in pair] for row in gram[:i]])
        try:
            products -= across.transpose() * fmpq_mat([row[:i] for row in gram[:i]]).solve(across)
        except ZeroDivisionError:
            raise InputError("As written, the columns are collinear.") from None
    return products[0, 0], products[0, 1], products[1, 1]
