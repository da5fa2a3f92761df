import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from haarlab.cli import main
from haarlab.errors import InputError
from haarlab.models import derive
from haarlab.proof import Status
from haarlab_numerics.oracles.exact_haar import LAPLACE, NORMAL, exact_log_e

MODEL = {"group": "scale", "support": "real", "null": NORMAL, "alternative": LAPLACE}


def run(*words):
    return CliRunner().invoke(main, ["derive", *map(str, words)])


def test_the_command_writes_a_module_and_latex(examples, tmp_path):
    module, latex = tmp_path / "shape.py", tmp_path / "shape.tex"
    arguments = ["--data", "0.5,1.25,2,3.5", "--set", "c=2.5", "--module", module, "--latex", latex]
    done = run(examples / "exponential-or-gamma.toml", *arguments, "--json")
    report = json.loads(done.stdout)
    assert (done.exit_code, report["status"]) == (0, "symbolic")
    assert "gamma(c*n)" in report["formula"]
    assert report["log_e"] == pytest.approx(0.1991874954766, abs=1e-13)
    assert {check["method"] for check in report["checks"] if check["passed"]} == {
        "quadrature",
        "simulation",
    }
    assert r"\Gamma" in latex.read_text(encoding="utf-8")
    assert module.read_text(encoding="utf-8").startswith('"""log e for the model exponential-or')


def test_the_status_is_the_weakest_of_the_premises_and_the_ratio():
    result = derive(MODEL)
    assert result.status == "symbolic"
    tested = replace(result.premises, status=Status.NUMERIC, reason="tested at points")
    lowered = replace(result, premises=tested)
    assert (lowered.status, lowered.formula) == ("numeric", result.formula)
    assert repr(lowered).endswith("Status of the model: numeric (tested at points)")


def test_without_a_closed_form_it_says_so_and_gives_more_digits_on_request():
    name, data = '<b>"""\\input', [0.5, 3, 40]
    result = derive(MODEL | {"group": "location", "name": name}, data, digits=25)
    assert (result.status, result.formula) == ("numeric", None)
    assert "no closed form" in repr(result)
    assert result.value.digits == 25
    assert result.value.text[:-1] == exact_log_e("normal or Laplace, location", data)[:25]
    assert float(result.evaluate(data)) == pytest.approx(result.log_e, rel=1e-13)
    assert name not in result._repr_markdown_() + result.latex() + result.module()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"alternative": "exp(-abs(x))"}, "mass is not 1"),
        ({"alternative": "1/(1+abs(x))"}, "diverges"),
        ({"alternative": f"(1+x/1000)*{NORMAL}"}, "negative"),
        ({"alternative": "Heaviside(x)*exp(-x)"}, "supports differ"),
        ({"alternative": "Piecewise((1/2, abs(x) < 1), (0, True))"}, "supports differ"),
        ({"alternative": "c*exp(-abs(c*x))/2", "symbols": {"c": "real"}}, "not a density"),
        ({"group": "location", "support": "positive"}, "supports differ"),
    ],
)
def test_a_false_premise_gives_no_value(change, words):
    values = dict.fromkeys(change.get("symbols", ()), 1)
    result = derive(MODEL | change, [1, 2], parameters=values)
    assert (result.status, result.log_e, result.failed) == ("refuted", None, True)
    assert words in result.as_json()["reason"]
    with pytest.raises(InputError, match="no evaluator"):
        result.module()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"group": "scael"}, "Did you mean 'scale'"),
        ({"alternativ": "1"}, "Did you mean 'alternative'"),
        ({"null": "__import__('os')"}, "null"),
        ({"null": "exp(-c*x)"}, "null.*c"),
        ({"null": [NORMAL] * 3}, "list of two"),
        ({"symbols": {"x": "real"}}, "x is the observation"),
        ({"locations": "separate"}, "two samples"),
    ],
)
def test_a_bad_model_is_named(change, words):
    with pytest.raises(InputError, match=words):
        derive(MODEL | change)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--data 1,2", "d needs a value"),
        ("--data 1,2 --set e=1", "no parameter 'e'"),
        ("--data 1,2 --set d", "NAME=VALUE"),
        ("--data 0,0 --set d=1", "diverges"),
        ("--digits 0", "digits"),
    ],
)
def test_bad_arguments_get_one_line(examples, arguments, words):
    done = run(examples / "t-test.toml", *arguments.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert words in done.stderr


def test_the_model_is_never_overwritten(examples, tmp_path):
    model = Path(tmp_path / "model.toml")
    model.write_bytes(original := (examples / "t-test.toml").read_bytes())
    assert run(model, "--latex", model).exit_code == 2
    assert model.read_bytes() == original


def test_running_out_of_time_is_open(examples):
    done = run(examples / "variance-ratio.toml", "--seconds", "0.001", "--json")
    assert (done.exit_code, json.loads(done.stdout)["status"]) == (3, "open")
