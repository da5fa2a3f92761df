"""The exercises, marked by the machinery of `haarlab check`.

exercises.toml says what an answer must equal, where possible as a definition that is still to be
worked out. It does not say which line of a flawed derivation is wrong: that is computed too.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from numbers import Integral
from typing import Any

import sympy as sp

from haarlab.checking import CheckedClaim, check
from haarlab.course.passages import Passage
from haarlab.errors import InputError
from haarlab.proof import Status
from haarlab.reading import parse_expression, read_symbols
from haarlab.reading.literal import OPERATORS
from haarlab.report.as_written import as_written
from haarlab.report.markdown import escaped


@dataclass(frozen=True)
class Exercise:
    """An answer must equal `lines[0]`. Further lines make a derivation with one planted error."""

    id: str
    lines: Sequence[str]
    hint: str
    symbols: Mapping[str, str] = field(default_factory=dict)
    where: Sequence[str] = ()

    @property
    def is_flawed(self) -> bool:
        return len(self.lines) > 1

    def parse(self, text: str) -> sp.Expr:
        return parse_expression(text, read_symbols(self.symbols), as_written=True)

    def compare(self, *steps: str) -> CheckedClaim:
        return check(*steps, symbols=self.symbols, where=list(self.where), name=self.id)


@dataclass(frozen=True, repr=False)
class Feedback:
    """True in an `if` or an `assert` when the answer is right."""

    text: str
    right: bool = False
    witness: Mapping[str, str] | None = None

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return "\n\n".join(map(escaped, self.text.splitlines()))


@cache
def exercises() -> dict[str, Exercise]:
    tables = tomllib.loads((files(__package__) / "exercises.toml").read_text(encoding="utf-8"))
    return {id: Exercise(id, **table) for id, table in tables.items()}


def answer(id: str, formula: Any = ..., *, line: Any = ...) -> Feedback:
    """Mark an answer: text such as "sqrt(2*pi) * sigma^2", a number, or a SymPy expression.

    For a flawed derivation, `line` is the first line that does not equal the one before it, and
    `formula` is the result that the derivation should have reached.
    """
    exercise = _find(id)
    if exercise.is_flawed:
        return _mark_repair(exercise, line, formula)
    if line is not ...:
        raise InputError(f"Exercise {exercise.id} asks for a formula, and for no line.")
    if formula is ...:
        return Feedback(f"Not answered yet. Replace ... by {_wanted(exercise)}.")
    return _mark_formula(exercise, formula)


def flawed(id: str) -> Passage:
    """The numbered lines of a derivation that has one planted error."""
    exercise = _find(id)
    if not exercise.is_flawed:
        raise InputError(f"Exercise {exercise.id} has no derivation to show.")
    texts, typeset = [], []
    for number, line in enumerate(exercise.lines):
        sign = "= " if number else ""
        texts.append(f"({number}) {sign}{line}")
        typeset.append(
            rf"**({number})** $\displaystyle \quad {sign}{as_written(exercise.parse(line))}$"
        )
    return Passage("\n".join(texts), "\n\n".join(typeset))


def hint(id: str) -> Passage:
    """A push in the right direction."""
    text = _find(id).hint
    return Passage(text, escaped(text))


def _find(id: str) -> Exercise:
    if str(id) not in exercises():
        first, *_, last = exercises()
        raise InputError(f'There is no exercise {id!r}. They run from "{first}" to "{last}".')
    return exercises()[str(id)]


def _wanted(exercise: Exercise) -> str:
    names = f"; its symbols may be {', '.join(exercise.symbols)}" if exercise.symbols else ""
    return f"a formula in quotes{names}"


def _mark_repair(exercise: Exercise, line: Any, formula: Any) -> Feedback:
    numbers = f"a number from 1 to {len(exercise.lines) - 1}"
    if line is ...:
        return Feedback(
            f"Not answered yet. For line, give {numbers}. For formula, give {_wanted(exercise)}."
        )
    if not (isinstance(line, Integral) and 0 < int(line) < len(exercise.lines)):
        return Feedback(f"For line, give {numbers}, without quotes.")
    step = exercise.compare(*exercise.lines[int(line) - 1 : int(line) + 1])
    if step:
        return Feedback(f"No: line {line} does equal the line before it ({step.status}).")
    if step.status is not Status.REFUTED:
        return Feedback(f"Not decided. {step.reason}")
    found = f"Yes, the error is in line {line}."
    if formula is ...:
        return Feedback(f"{found} Now give the right result, as {_wanted(exercise)}.")
    marked = _mark_formula(exercise, formula)
    return Feedback(f"{found}\n{marked.text}", marked.right, marked.witness)


def _mark_formula(exercise: Exercise, formula: Any) -> Feedback:
    # As text, a student's own SymPy symbols take the assumptions of the exercise.
    text = str(formula)
    try:
        if exercise.parse(text).has(*OPERATORS):
            return Feedback("Work it out further: an answer holds no integral, sum or limit.")
        checked = exercise.compare(exercise.lines[0], text)
    except InputError as error:
        cause = str(error).splitlines()[0].partition(" To declare")[0]  # students declare nothing
        return Feedback(f"That cannot be read: {cause}\nGive {_wanted(exercise)}.")
    if checked:
        return Feedback(f"Your formula is right ({checked.status}). {checked.reason}", right=True)
    if checked.witness is None:
        return Feedback(f"Your formula is neither confirmed nor refuted. {checked.reason}")
    point = {name: x for name, x in checked.witness.items() if name in exercise.symbols}
    where = ", ".join(f"{name} = {x}" for name, x in point.items())
    true, yours = checked.witness["left"], checked.witness["right"]
    return Feedback(
        f"Your formula is wrong. {f'At {where} it' if where else 'It'} gives {yours}, "
        f'and the true value is {true}.\nFor a hint, run haarlab.course.hint("{exercise.id}").',
        witness=checked.witness,
    )
