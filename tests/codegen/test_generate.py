"""The generated package is current, staleness is seen, and a wrong rewriting stops generation."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
import sympy as sp
from click.testing import CliRunner

from haarlab.cli.generate import command
from haarlab.codegen import package
from haarlab.formulas import _identities, hotelling, priors, t_test
from haarlab.formulas._shared import checked


def test_committed_code_is_current_whatever_the_ground_types_and_hash_seed(tmp_path):
    settings = {**os.environ, "SYMPY_GROUND_TYPES": "python", "PYTHONHASHSEED": "7"}
    arguments = [sys.executable, "-m", "haarlab", "generate", "--check"]
    run = subprocess.run(arguments, cwd=tmp_path, env=settings, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


def test_check_sees_each_kind_of_stale_file_and_generate_mends_it(tmp_path, monkeypatch):
    place = shutil.copytree(package.folder(), tmp_path / "generated")
    wanted = {path.name: path.read_text(encoding="utf-8") for path in place.glob("*.py")}
    monkeypatch.setattr(package, "folder", lambda: place)
    monkeypatch.setattr(package, "sources", lambda: wanted)
    (place / "chi_math.py").unlink()
    (place / "chi_numpy.py").write_text("edited")
    (place / "old.py").write_text("")

    result = CliRunner().invoke(command, ["--check"])
    assert result.exit_code == 1
    assert [line.split(":")[0] for line in result.stdout.splitlines()] == [
        "missing",
        "changed",
        "left over",
    ]
    assert (place / "old.py").exists()
    assert CliRunner().invoke(command).exit_code == 0
    assert CliRunner().invoke(command, ["--check"]).exit_code == 0


@pytest.mark.parametrize(
    ("module", "name"),
    [
        (t_test, "tilt_and_penalty"),
        (t_test, "nct_leading"),
        (priors, "log_moment"),
        (priors, "odd_term_ratio"),
        (priors, "moment_ratio"),
        (priors, "cauchy_mixture"),
        (hotelling, "log_term"),
    ],
)
def test_a_planted_error_stops_generation(module, name):
    def planted(formula):
        *others, last = formula.values
        wrong = last * sp.Rational(1000001, 1000000)
        return replace(formula, value=(*others, wrong) if others else wrong)

    formulas = [planted(each) if each.name == name else each for each in module._formulas()]
    with pytest.raises(ArithmeticError, match=name):
        checked(formulas, getattr(_identities, module.__name__.rpartition(".")[2]))
