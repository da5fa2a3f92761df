import json
import os
import time
from dataclasses import replace
from pathlib import Path

import pytest
import sympy as sp
from click.testing import CliRunner

from haarlab import ledger
from haarlab.cli import main
from haarlab.papers import STANDARD
from haarlab.proof import Status, claim, derived
from haarlab.proof.brute_force import brute_force
from haarlab.proof.matrices import Jacobian
from haarlab.proof.rule import Rewrite, Rule
from haarlab.report.summary import verdict_json
from haarlab.results.contents import MAIN_CLAIMS
from haarlab.results.p1 import chi
from haarlab.results.p1.lower_triangular import triangular_group


def run(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False)


@pytest.fixture
def add(monkeypatch):
    """Put claims in the ledger for one test."""
    claims = dict(ledger.claims())
    monkeypatch.setattr(ledger, "claims", lambda: claims)
    return lambda *added: claims.update({each.id: each for each in added})


def test_the_whole_ledger_comes_out_as_stated():
    outcome = run("verify", "--json")
    results = {result["id"]: result for result in json.loads(outcome.stdout)["results"]}
    assert [
        (id, r["reason"]) for id, r in results.items() if r["failed"] or r["status"] == "open"
    ] == []
    assert outcome.exit_code == 0
    for id in (*MAIN_CLAIMS, "regression.density"):
        assert results[id]["status"] == "symbolic"
        assert {"quadrature", "simulation"} <= {check["method"] for check in results[id]["checks"]}
    for id, result in results.items():
        assert (result["status"] == "refuted") == id.startswith("erratum.")
        if result["status"] == "refuted":
            assert result["witness"]
            assert results[result["corrected_by"]]["status"] != "refuted"
        assert set(result["uses"]) <= results.keys()
    manual = (Path(__file__).parents[2] / "docs/ledger.md").read_text(encoding="utf-8")
    methods = {check["method"] for result in results.values() for check in result["checks"]}
    assert [method for method in methods if f"\n| {method} |" not in manual] == []


def test_results_do_not_depend_on_the_workers():
    one, three = (
        ledger.verify("lower-triangular.bartlett", "chi.mgf-u", workers=n) for n in (1, 3)
    )
    assert list(map(verdict_json, one.values())) == list(map(verdict_json, three.values()))


def test_an_id_selects_the_claims_below_it_and_no_others():
    assert ledger.select(["chi.mgf"]) == ["chi.mgf"]
    assert {"chi.mgf-1f1", "chi.mgf-u"} < set(ledger.select(["CHI"]))


@pytest.mark.parametrize(
    ("typed", "meant"), [("chi.mgf-1f2", "chi.mgf-1f1"), ("bartlett", "lower-triangular.bartlett")]
)
def test_a_mistyped_id_gets_the_nearest(typed, meant):
    for command in ("verify", "show"):
        outcome = run(command, typed)
        assert outcome.exit_code == 2
        assert f"Did you mean {meant!r}?" in outcome.stderr


def test_the_table_and_the_progress():
    outcome = run("verify", "chi.mgf-u")
    assert outcome.stdout.split()[:5] == ["claim", "source", "status", "digits", "z"]
    assert "1 claim: 1 symbolic; none failed." in outcome.stdout
    assert "[1/1] chi.mgf-u" in outcome.stderr


def test_show_prints_each_rule_and_side_condition():
    shown = run("show", "chi.mgf-u").stdout
    for part in ("(1) substitute", "✓ the substitution is monotone: 2·r > 0", "same slope at 0-"):
        assert part in shown


def test_a_wrong_closed_form_fails_verify_and_what_rests_on_it(add):
    bartlett = ledger.claims()["lower-triangular.bartlett.group-integral"]
    wrong = replace(bartlett.identity, right=2 * bartlett.identity.right)
    add(replace(bartlett, state=lambda: wrong))
    outcome = run("verify", "lower-triangular.bartlett")
    assert outcome.exit_code == 1
    assert "symbolic" not in outcome.stdout


def test_an_unsound_step_fails_verify(add):
    everywhere = replace(chi.tricomi_form(), domain=chi.kummer_form().domain)
    add(replace(chi.mgf_u, id="unchecked", state=lambda: everywhere, checks=[]))
    add(replace(chi.mgf_u, id="checked", state=lambda: everywhere))
    unchecked = run("verify", "unchecked")
    assert unchecked.exit_code == 3
    assert "not shown: same slope at 0+" in unchecked.stdout
    assert run("verify", "checked").exit_code == 1


def test_brute_force_catches_a_rule_that_lies(add):
    identity = replace(triangular_group.jacobian_formula(), right=sp.S.One)
    lie = Rule("lie", lambda node, _: Rewrite(sp.S.One) if isinstance(node, Jacobian) else None)
    liar = derived("liar", STANDARD, lambda: identity)(lambda proof: proof.then(lie))
    liar.check(brute_force(triangular_group.d))
    add(liar)
    assert run("verify", "liar").exit_code == 1


def test_a_claim_that_crashes_dies_or_hangs_does_not_lose_the_others(add, monkeypatch):
    monkeypatch.setattr(ledger, "SECONDS_PER_CLAIM", 5)
    fates = {
        "crashed": lambda _: 1 / 0,
        "died": lambda _: os._exit(9),
        "time": lambda _: time.sleep(99),
    }
    add(*(claim(f"bad.{name}", STANDARD)(fate) for name, fate in fates.items()))
    verdicts = ledger.verify("bad", "lower-triangular.marginal.left-haar")
    assert verdicts["lower-triangular.marginal.left-haar"].status is Status.SYMBOLIC
    for name in fates:
        assert verdicts[f"bad.{name}"].status is Status.OPEN
        assert name in verdicts[f"bad.{name}"].reason


def test_a_bad_page_path_is_refused_before_the_work(tmp_path):
    outcome = run("verify", "--html", str(tmp_path / "missing" / "page.html"))
    assert outcome.exit_code == 2
    assert "does not exist" in outcome.stderr
    assert "[1/" not in outcome.stderr
