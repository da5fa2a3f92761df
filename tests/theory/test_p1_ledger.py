"""Every numbered statement of P1 has a claim, and the claims come out as they should."""

import re
from pathlib import Path

import pytest

from haarlab import ledger
from haarlab.papers import P1
from haarlab.proof import Finding, Status
from haarlab.proof.verdict import examine, inherit

# Each of these is cited, with checked instances below its id.
CITED = {
    "Assumption 1": "framework.assumption",
    "Theorem 1": "optimality.duality",
    "Theorem 2": "optimality.kl",
    "Corollary 3": "optimality.grow",
    "Theorem 4": "optimality.relative",
    "Corollary 5": "optimality.relative-grow",
    "Proposition 6": "anytime.martingale",
    "Proposition 7": "composite.reduction",
    "Corollary 8": "composite.grow",
    "Corollary 9": "composite.priors",
    "Theorem 10": "sufficiency.stein",
    "Proposition 11": "sufficiency.kl",
    "Corollary 12": "sufficiency.ratio",
    "Proposition 13": "anytime.ville",
    "Lemma 2": "optimality.kl.growing-sets",
    "Lemma 3": "optimality.kl.inner-bound",
    "Lemma 4": "optimality.kl.posterior-bound",
    "Remark 1": "framework.invariant-measure",
    "Remark 2": "framework.haar-measures",
}
NUMBERED_STATEMENTS = [*CITED, "Proposition 14", "Lemma 1", "Remark 3"]
STEMS = ["anytime", "choice-of-group", "composite", "framework", "optimality", "sufficiency"]
CHECKED = (Status.SYMBOLIC, Status.INSTANCES, Status.NUMERIC)

# The start of each side of each witness, in the order of the evidence.
WITNESSES = {
    "erratum.hotelling-mixture": [("1", "15/16"), ("0.294827198526", "0.294874543202")],
    "erratum.relative-grow": [("0.498876759", "0.322278868")],
    "erratum.choice-of-group": [("34372309067/41727862176", "922339465/993520528")],
    "erratum.kappa-variance": [("sqrt(5)", "3")],
    "erratum.wishart-constant": [("4/(3*sqrt(pi))", "1")],
    "erratum.wishart-determinant": [("1/4", "1")],
}


@pytest.fixture(scope="module")
def verdicts():
    """These claims, and without their cross-checks those that they use."""
    own = ledger.select([*STEMS, "wishart", *WITNESSES])
    examined, due = {}, list(own)
    while due:
        if (id := due.pop()) not in examined:
            examined[id] = examine(ledger.claims()[id], checks=id in own)
            due += examined[id].uses
    return {id: verdict for id, verdict in inherit(examined).items() if id in own}


@pytest.mark.parametrize("statement", NUMBERED_STATEMENTS)
def test_statement_has_a_claim_and_a_row_in_the_manual(statement):
    claims = ledger.claims()
    ids = {id for id, c in claims.items() if c.source == P1(statement) and not c.corrected_by}
    assert ids
    page = (Path(__file__).parents[2] / "docs/papers.md").read_text(encoding="utf-8")
    (row,) = re.findall(rf"^\| {statement} \|(.*?)\|", page, flags=re.MULTILINE)
    assert ids & set(ledger.select(re.findall("`(.*?)`", row)))


def test_no_claim_cites_a_statement_that_the_paper_lacks():
    places = {c.source.place for c in ledger.claims().values() if c.source.work == "P1"}
    numbered = (re.match(r"(Ass|Theo|Cor|Prop|Lem|Rem)\w+ \d+", place) for place in places)
    assert {match[0] for match in numbered if match} == set(NUMBERED_STATEMENTS)


def test_nothing_fails_or_stays_open(verdicts):
    assert {id: v.reason for id, v in verdicts.items() if v.failed or v.status is Status.OPEN} == {}


@pytest.mark.parametrize(("statement", "id"), CITED.items())
def test_general_theorem_is_cited_above_checked_instances(verdicts, statement, id):
    assert (verdicts[id].source, verdicts[id].status) == (P1(statement), Status.CITED)
    assert any(verdicts[below].status in CHECKED for below in ledger.select([id]))


@pytest.mark.parametrize(
    "id",
    [
        "anytime.martingale.t-test",
        "anytime.two-observations",
        "composite.one-sided.monotone",
        "optimality.relative.oracle-growth",
        "sufficiency.ratio.t-test",
        "wishart.density",
    ],
)
def test_stays_symbolic(verdicts, id):
    assert verdicts[id].status is Status.SYMBOLIC


@pytest.mark.parametrize("id", WITNESSES)
def test_erratum_is_refuted_beside_its_correction(verdicts, id):
    verdict = verdicts[id]
    assert verdict.status is Status.REFUTED
    assert verdicts[verdict.corrected_by].status in (*CHECKED, Status.CITED)
    found = [
        item.witness for item in verdict.evidence if isinstance(item, Finding) and item.witness
    ]
    for witness, (left, right) in zip(found, WITNESSES[id], strict=True):
        assert witness["left"].startswith(left)
        assert witness["right"].startswith(right)


def test_relative_grow_fails_against_the_weaker_oracle_too(verdicts):
    witness = verdicts["erratum.relative-grow"].witness
    assert witness["if the oracle is told δ alone"] == "0.278747678014 against 0.102149787719"


def test_each_claim_has_a_statement_of_its_own():
    statements = [claim.statement for claim in ledger.claims().values()]
    assert all(statements)
    assert len(set(statements)) == len(statements)


def test_constants_of_the_stopping_counterexample(verdicts):
    shown = " ".join(item.summary for item in verdicts["anytime.filtration"].evidence)
    for digits in (
        "0.43813606379250913982",
        "1.7030759468025964441",
        "1.5133138666601246599",
        "1.1952808473757965727",
    ):
        assert digits in shown
