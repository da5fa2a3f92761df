"""The solutions pass, wrong answers do not, and each flawed derivation has just one error."""

import re
from pathlib import Path

import pytest
import sympy as sp

from haarlab.checking.claims import chain_of
from haarlab.checking.search import search
from haarlab.course import answer, flawed, hint
from haarlab.course.exercises import exercises
from haarlab.errors import InputError

SOLUTIONS = {
    found[2]: found[1]
    for path in sorted((Path(__file__).parents[2] / "solutions").glob("*.md"))
    for found in re.finditer(
        r'```python\n(answer\(\s*"(.*?)".*?)```', path.read_text("utf-8"), re.S
    )
}


@pytest.mark.parametrize("id", exercises())
def test_the_solution_is_right(id):
    feedback = eval(SOLUTIONS[id], {"answer": answer})
    assert feedback, feedback


@pytest.mark.parametrize("id", [id for id, exercise in exercises().items() if exercise.is_flawed])
def test_just_one_error_is_planted(id):
    exercise = exercises()[id]
    chain = chain_of(id, exercise.lines, exercise.symbols, exercise.where)
    steps = [search(step, seconds=30).status for step in chain.equations()]
    assert sorted(steps) == ["numeric"] * (len(steps) - 1) + ["refuted"]


def test_a_placeholder_runs_and_does_not_pass():
    for id in exercises():
        feedback = answer(id, ...)
        assert not feedback and "Not answered yet" in repr(feedback)


def test_other_forms_of_a_right_answer_pass():
    a, b = sp.symbols("a b")
    assert answer("3.1", sp.log(b) - sp.log(a))
    assert answer(1.2, "(μ**2 - (μ - δ)**2) / 2")


def test_a_wrong_answer_gets_a_witness_that_holds():
    feedback = answer("1.2", "delta*mu")
    delta, mu, true, yours = (float(feedback.witness[k]) for k in ("delta", "mu", "left", "right"))
    assert not feedback
    assert (yours, true) == pytest.approx((delta * mu, delta * mu - delta**2 / 2))


@pytest.mark.parametrize(
    ("id", "formula", "line", "message"),
    [
        ("10.3", "sqrt(pi)/a", 2, "At a = -"),  # right for a > 0
        ("10.3", "sqrt(pi)/abs(a)", 3, "does equal the line before"),
        ("10.3", ..., 2, "Now give the right result"),
        ("10.3", "1", 0, "from 1 to 3"),
        ("10.3", "1", "2", "without quotes"),
        ("3.1", "Integral(1/s, (s, a, b))", ..., "Work it out further"),
        ("3.1", "log(z)", ..., "may be a, b, c"),
        ("3.1", "log(b/a", ..., "cannot be read"),
        ("3.1", "__import__('os')", ..., "cannot be read"),
        ("11.2", 1.41, ..., "wrong"),
    ],
)
def test_what_does_not_pass_is_told_why(id, formula, line, message):
    feedback = answer(id, formula, line=line)
    assert not feedback and message in repr(feedback)


def test_what_a_student_types_stays_text():
    markdown = answer("3.1", "<b>$x$</b>")._repr_markdown_()
    assert "<b>" not in markdown and "$" not in markdown


@pytest.mark.parametrize(
    "call", [lambda: hint("13.1"), lambda: flawed("3.1"), lambda: answer("3.1", "1", line=1)]
)
def test_a_wrong_call_is_refused(call):
    with pytest.raises(InputError):
        call()
