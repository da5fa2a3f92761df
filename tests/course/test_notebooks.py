"""The notebooks as they are committed. nbval alone would pass one whose outputs were stripped."""

import ast
import re
from pathlib import Path

import nbformat
import pytest

from haarlab.course.exercises import exercises

PATHS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


@pytest.fixture(params=PATHS, ids=lambda path: path.stem)
def path(request):
    return request.param


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def test_there_are_twelve_in_order():
    assert [int(path.name[:2]) for path in PATHS] == list(range(1, 13))


def test_every_cell_has_run_in_order_and_kept_its_output(path):
    cells = code_cells(path)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        ends_in_value = isinstance(ast.parse(cell.source).body[-1], ast.Expr)
        assert cell.outputs or not (ends_in_value or "print(" in cell.source), cell.source
        if re.search(r"plots\.\w+\(", cell.source):
            assert any("image/png" in output.get("data", {}) for output in cell.outputs)


def test_no_output_shows_a_failure_or_the_machine(path):
    for cell in code_cells(path):
        assert "execution" not in cell.metadata
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            text = output.get("text") or output.data["text/plain"]
            assert not re.search(r": open$|FAILED|site-packages|\.py:\d| at 0x", text)


def test_it_opens_with_a_question_and_has_a_derivation_a_picture_and_assertions(path):
    assert re.search(r"\*\*.*\?\*\*", nbformat.read(path, 4).cells[0].source)
    shown = [output.get("data", {}) for cell in code_cells(path) for output in cell.outputs]
    assert any("image/png" in data for data in shown)
    assert any("<i>definition</i>" in data.get("text/markdown", "") for data in shown)
    assert any("assert " in cell.source for cell in code_cells(path))


def test_each_of_its_exercises_has_a_placeholder(path):
    own = [e for e in exercises().values() if int(e.id.split(".")[0]) == int(path.name[:2])]
    blanks = [f'"{e.id}", {"line=..., formula=..." if e.is_flawed else "..."}' for e in own]
    answers = [cell.source for cell in code_cells(path) if "answer(" in cell.source]
    assert answers == [f"answer({blank})" for blank in blanks]
    assert any(exercise.is_flawed for exercise in own)
