"""The table of `verify`, and the text of `show`."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from haarlab import ledger
from haarlab.proof import Status
from haarlab.proof.verdict import examine, unfinished
from haarlab.report.graph import dependency_graphs
from haarlab.report.summary import summary_text
from haarlab.report.text import WIDTH, verdict_text, wrapped
from haarlab.results.contents import CHAPTERS, MAIN_CLAIMS, by_chapter


def placeholders():
    return [unfinished(claim, "a long reason " * 12) for claim in ledger.claims().values()]


def test_every_claim_has_a_chapter():
    assert list(by_chapter(placeholders())) == list(CHAPTERS)


def test_the_long_table_fits_and_ends_with_the_main_claims():
    verdicts = placeholders()
    verdicts[0] = replace(verdicts[0], status=Status.REFUTED)
    lines = summary_text(verdicts).splitlines()
    assert max(map(len, lines)) <= WIDTH
    start = lines.index("# The six main claims, once more")
    assert [line.split()[0] for line in lines[start + 2 : start + 8]] == list(MAIN_CLAIMS)
    rows = [line.split()[0] for line in lines[1:start] if line and not line.startswith("#")]
    assert sorted(rows) == sorted(ledger.claims())


def test_the_graphs_hold_each_claim_once_and_every_arrow_points_right():
    verdicts = placeholders()
    known = {verdict.id: verdict for verdict in verdicts}
    graphs = [g for each in by_chapter(verdicts).values() for g in dependency_graphs(each, known)]
    own = [node.verdict.id for graph in graphs for node in graph.nodes if not node.is_guest]
    assert sorted(own) == sorted(known)
    assert sum(len(graph.edges) for graph in graphs) == sum(len(v.uses) for v in verdicts)
    for graph in graphs:
        assert all(used.x + used.width < user.x for used, user in graph.edges)
        assert len({(node.x, node.y) for node in graph.nodes}) == len(graph.nodes)


def test_a_numeric_finding_is_shown_once_with_its_method():
    shown = verdict_text(examine(ledger.claims()["hotelling.edges"]))
    assert shown.count("next to the edge") == 2  # as evidence, and as the weakest link
    assert "[numeric] quadrature: " in shown
    assert shown.count("the form is 1") == 1


def test_an_erratum_does_not_read_as_an_assertion():
    shown = verdict_text(examine(ledger.claims()["erratum.wishart-constant"], checks=False))
    assert shown.splitlines()[1].startswith("The preprint claims: ")


def test_a_formula_breaks_outside_its_brackets():
    first, second = wrapped("x" * 70 + "·f(" + "a + " * 9 + "a)").splitlines()
    assert (first[-1], second.strip()[:2]) == ("·", "f(")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.from_regex(r"[a()\[\]]{1,30}[ ·]", fullmatch=True), max_size=40))
def test_wrapping_keeps_every_sign_and_the_width(words):
    text = "".join(words).strip()
    lines = wrapped(text, 4).splitlines()
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(len(line) <= WIDTH for line in lines)
