"""Matrix algebra at symbolic size. A matrix is a sum of words: products of letters."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import sympy as sp

from haarlab.proof.binders import INDICES, free, fresh
from haarlab.proof.facts import Facts
from haarlab.proof.matrices import Cholesky, Det, Entry, Inner, PositiveDefinite, Triangular
from haarlab.proof.terms import factored


class Letter(NamedTuple):
    matrix: sp.MatrixExpr
    transposed: bool = False
    inverted: bool = False

    @property
    def shape(self) -> tuple[sp.Expr, sp.Expr]:
        return self.matrix.shape[::-1] if self.transposed else self.matrix.shape

    @property
    def is_triangular(self) -> bool:
        return isinstance(self.matrix, Triangular | Cholesky)

    @property
    def is_invertible(self) -> bool:
        return self.is_triangular or isinstance(self.matrix, PositiveDefinite)

    @property
    def expression(self) -> sp.MatrixExpr:
        matrix = sp.Inverse(self.matrix) if self.inverted else self.matrix
        return sp.Transpose(matrix) if self.transposed else matrix


Word = tuple[Letter, ...]
Words = dict[Word, sp.Expr]  # each word with its coefficient


def transpose(word: Word) -> Word:
    return tuple(
        x if isinstance(x.matrix, PositiveDefinite) else x._replace(transposed=not x.transposed)
        for x in reversed(word)
    )


def invert(word: Word) -> Word:
    return tuple(x._replace(inverted=not x.inverted) for x in reversed(word))


def is_lower(word: Word) -> bool:
    """Whether the word is lower triangular with a positive diagonal, as the empty word is."""
    return all(x.is_triangular and not x.transposed for x in word)


def gram_root(word: Word) -> Word | None:
    """B, if the word is B B'."""
    half = word[: len(word) // 2]
    return half if word == half + transpose(half) else None


def _is_congruence(word: Word) -> bool:
    # Whether the word is T E T' for a lower-triangular letter T.
    return len(word) > 2 and is_lower(word[:1]) and word[-1:] == transpose(word[:1])


def rotations(word: Word) -> Iterator[Word]:
    """The words with the same trace."""
    for each in (word, transpose(word)):
        yield from (each[cut:] + each[:cut] for cut in range(len(word)))


def product(word: Word, size: sp.Expr) -> sp.MatrixExpr:
    """The word as a matrix. `size` is that of the identity, which the empty word stands for."""
    letters = [letter.expression for letter in word] or [sp.Identity(size)]
    return sp.MatMul(*letters) if len(letters) > 1 else letters[0]


def cycle(node: Inner) -> Word:
    """The word whose trace an inner product in normal form is."""
    left, right = (next(iter(MatrixAlgebra(Facts(), sp.S).expand(side))) for side in node.args)
    return transpose(left) + right


@dataclass(frozen=True)
class MatrixAlgebra:
    """Normal forms of matrix expressions. `scalar` gives the normal form of a coefficient."""

    facts: Facts
    scalar: Callable[[sp.Expr], sp.Expr]

    def expand(self, matrix: sp.MatrixExpr) -> Words:
        """Multiply out, and cancel each letter that stands beside its inverse."""
        match matrix:
            case sp.ZeroMatrix():
                return {}
            case sp.Identity():
                return {(): sp.S.One}
            case sp.OneMatrix(shape=shape):  # a column of ones times a row of ones
                sides = zip(shape, (False, True), strict=True)
                return {
                    tuple(Letter(sp.OneMatrix(n, 1), row) for n, row in sides if n != 1): sp.S.One
                }
            case sp.MatAdd():
                return self._sum(item for part in matrix.args for item in self.expand(part).items())
            case sp.MatMul():
                parts: list[Words] = [
                    self.expand(x) if x.is_Matrix else {(): x} for x in matrix.args
                ]
                return reduce(self._times, parts)
            case sp.Transpose(arg=inner):
                return {transpose(word): c for word, c in self.expand(inner).items()}
            case sp.Inverse(arg=inner) if self.is_invertible(inner):
                ((word, coefficient),) = self.expand(inner).items()
                return self._sum([(invert(word), 1 / coefficient)])
            case sp.MatPow(base=base, exp=power) if power.is_Integer and abs(power) > 1:
                factor = base if power > 0 else sp.Inverse(base)
                return self.expand(sp.MatMul(*[factor] * abs(power)))
            case Cholesky(args=(square,)):
                return self._cholesky(square)
        return {(Letter(matrix),): sp.S.One}

    def reduced(self, matrix: sp.MatrixExpr) -> Words:
        """Expand, and use every relation between letters."""
        pending, done = list(self.expand(matrix).items()), []
        while pending:
            word, coefficient = pending.pop()
            if (shorter := self._shorten(word)) is None:
                done.append((word, coefficient))
            else:
                pending += [(each, coefficient * c) for each, c in shorter.items()]
        return self._sum(done)

    def matrix(self, words: Words, shape: tuple[sp.Expr, sp.Expr]) -> sp.MatrixExpr:
        parts = [
            product(word, shape[0]) if c == 1 else sp.MatMul(c, product(word, shape[0]))
            for word, c in sorted(words.items(), key=lambda item: _order(item[0]))
        ]
        return sp.MatAdd(*parts) if len(parts) > 1 else parts[0] if parts else sp.ZeroMatrix(*shape)

    def normal(self, matrix: sp.MatrixExpr) -> sp.MatrixExpr:
        return self.matrix(self.reduced(matrix), matrix.shape)

    def is_invertible(self, matrix: sp.MatrixExpr) -> bool:
        words = self.expand(matrix)
        return len(words) == 1 and all(
            self.facts.nonzero(c) and all(x.is_invertible for x in word)
            for word, c in words.items()
        )

    def is_definite(self, matrix: sp.MatrixExpr) -> bool:
        """Whether it is assumed positive definite, or is a sum of squares with one of full rank."""
        words = self.reduced(matrix)
        for assumed in map(self.reduced, self.facts.definite):
            if words and words.keys() == assumed.keys():
                ratios = {factored(self.scalar(words[w] / assumed[w])) for w in words}
                if len(ratios) == 1 and self.facts.positive(ratios.pop()):
                    return True
        if len(words) == 1 and _is_congruence(word := next(iter(words))):
            return self.is_definite(self.matrix({word[1:-1]: words[word]}, matrix.shape))
        strict = False
        for word, coefficient in words.items():
            is_symbol = len(word) == 1 and isinstance(word[0].matrix, PositiveDefinite)
            if not self.facts.nonnegative(coefficient) or (
                gram_root(word) is None and not is_symbol
            ):
                return False
            strict |= self.facts.positive(coefficient) and all(x.is_invertible for x in word)
        return strict

    def inner(self, left: sp.MatrixExpr, right: sp.MatrixExpr) -> sp.Expr:
        words = self.expand(sp.MatMul(sp.Transpose(left), right))
        return sp.Add(*(c * self._trace(word, left.cols) for word, c in words.items()))

    def det(self, matrix: sp.MatrixExpr) -> sp.Expr:
        words = self.expand(matrix)
        if not self.is_invertible(matrix):
            return Det(self.normal(matrix))
        ((word, coefficient),) = words.items()
        i = fresh(INDICES[0], free(matrix))
        diagonal = sp.Mul(*(_diagonal_share(letter, i) for letter in word))
        return self.scalar(coefficient**matrix.rows * sp.Product(diagonal, (i, 1, matrix.rows)))

    def entry(self, matrix: sp.MatrixExpr, row: sp.Expr, column: sp.Expr) -> sp.Expr:
        words = self.reduced(matrix).items()
        return sp.Add(*(c * self._entry(word, row, column, matrix.rows) for word, c in words))

    def _sum(self, items: Iterable[tuple[Word, sp.Expr]]) -> Words:
        total: Words = {}
        for word, coefficient in items:
            total[word] = total.get(word, sp.S.Zero) + coefficient
        normal = ((word, factored(self.scalar(c))) for word, c in total.items())
        return {word: c for word, c in normal if c != 0}

    def _times(self, left: Words, right: Words) -> Words:
        return self._sum((_joined(u, v), a * b) for u, a in left.items() for v, b in right.items())

    def _cholesky(self, square: sp.MatrixExpr) -> Words:
        words, scale = self.reduced(square), sp.S.One
        if len(words) == 1 and self.facts.positive(*words.values()):
            ((word, coefficient),) = words.items()
            words, scale = {word: sp.S.One}, sp.sqrt(coefficient)
            root = gram_root(word)
            if root is not None and is_lower(root):  # the factor is unique
                return self._sum([(root, scale)])
            if _is_congruence(word):
                inner = self._cholesky(product(word[1:-1], square.rows))
                return self._times({word[:1]: scale}, inner)
        return self._sum([((Letter(Cholesky(self.matrix(words, square.shape))),), scale)])

    def _shorten(self, word: Word) -> Words | None:
        # Use one relation: 1'1 = n, or, for A = chol(E), A A' = E and A⁻¹ E A⁻ᵀ = A⁻ᵀ A⁻¹ E = I.
        for place, letter in enumerate(word):
            pattern = (letter, *transpose((letter,)))
            value: Words | None = None
            if isinstance(letter.matrix, sp.OneMatrix) and letter.transposed:
                value = {(): letter.matrix.rows} if letter.matrix.cols == 1 else None
            elif isinstance(letter.matrix, Cholesky) and not letter.transposed:
                value = self.expand(letter.matrix.args[0])
                if letter.inverted:
                    (square, coefficient), *others = value.items()
                    pattern = (letter, *square, pattern[1])
                    value = None if others else {(): 1 / coefficient}
                    inverse_first = (pattern[-1], letter, *square)
                    if value and place and word[place - 1 :][: len(pattern)] == inverse_first:
                        place, pattern = place - 1, inverse_first
            if value is not None and word[place : place + len(pattern)] == pattern:
                before, after = word[:place], word[place + len(pattern) :]
                return self._times(self._times({before: sp.S.One}, value), {after: sp.S.One})
        return None

    def _trace(self, word: Word, size: sp.Expr) -> sp.Expr:
        if not word:
            return size
        if len(word) > 1 and word[:1] == invert(word[-1:]):
            return self._trace(word[1:-1], size)
        for turned in rotations(word):
            if (shorter := self._shorten(turned)) is not None:
                rows = turned[0].shape[0]
                return sp.Add(*(c * self._trace(each, rows) for each, c in shorter.items()))
        numbers = [turned for turned in rotations(word) if turned[0].shape[0] == 1]
        if numbers and (cut := _narrow_place(numbers[0])):
            return self._trace(numbers[0][:cut], 1) * self._trace(numbers[0][cut:], 1)
        return min(map(_as_inner, numbers or rotations(word)), key=_plainness)

    def _entry(self, word: Word, row: sp.Expr, column: sp.Expr, size: sp.Expr) -> sp.Expr:
        if cut := _narrow_place(word):
            one = sp.S.One
            return self._entry(word[:cut], row, one, one) * self._entry(
                word[cut:], one, column, one
            )
        if row == column and (is_lower(word) or is_lower(transpose(word))):
            return sp.Mul(*(_diagonal_share(letter, row) for letter in word))
        if (is_lower(word) and self.facts.positive(column - row)) or (
            is_lower(transpose(word)) and self.facts.positive(row - column)
        ):
            return sp.S.Zero
        if word and word[0].shape[0] == 1 and word[-1].shape[1] == 1:
            return self._trace(word, 1)
        if word and (word[0].shape[0] == 1 or (len(word) == 1 and word[0].transposed)):
            word, row, column = transpose(word), column, row
        matrix = product(word, size)
        return sp.S.One if isinstance(matrix, sp.OneMatrix) else Entry(matrix, row, column)


def _joined(left: Word, right: Word) -> Word:
    while left and right and left[-1:] == invert(right[:1]):
        left, right = left[:-1], right[1:]
    return left + right


def _narrow_place(word: Word) -> int | None:
    # Where the word is a column times a row, it falls into two factors.
    return next((cut for cut in range(1, len(word)) if word[cut].shape[0] == 1), None)


def _diagonal_share(letter: Letter, index: sp.Expr) -> sp.Expr:
    # What one row of an invertible letter contributes to the determinant.
    factor = letter.matrix if letter.is_triangular else Cholesky(letter.matrix)
    power = (1 if letter.is_triangular else 2) * (-1 if letter.inverted else 1)
    return Entry(factor, index, index) ** power


def _as_inner(word: Word) -> Inner:
    root = gram_root(word)
    left, right = (transpose(root),) * 2 if root else (transpose(word[:1]), word[1:])
    size = word[0].shape[1]
    return Inner(product(left, size), product(right, size))


def _plainness(node: Inner) -> tuple:
    return node.args[0] != node.args[1], node.count(sp.Transpose), sp.default_sort_key(node)


def _order(word: Word) -> tuple:
    return len(word), [(sp.default_sort_key(x.matrix), x.transposed, x.inverted) for x in word]
