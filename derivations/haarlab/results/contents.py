"""The ledger's table of contents: the order in which reports show the claims."""

from collections.abc import Iterable

from haarlab.proof import Verdict

MAIN_CLAIMS = (
    "chi.mgf-1f1",
    "chi.mgf-u",
    "t-test.haar-integral",
    "lower-triangular.marginal",
    "lower-triangular.bartlett",
    "lower-triangular.likelihood-ratio",
)

# Each chapter, with the first words of its ids.
CHAPTERS = {
    "The chi moment function L": ("chi",),
    "The t-tests": ("t-test", "nct"),
    "The lower-triangular test": ("lower-triangular", "wishart"),
    "Regression and Hotelling's T²": ("regression", "hotelling"),
    "Groups": ("group",),
    "Assumptions and classical theorems": ("framework", "wijsman", "normal-sample"),
    "Growth optimality": ("optimality",),
    "Composite hypotheses": ("composite",),
    "Sufficiency and the choice of group": ("sufficiency", "choice-of-group"),
    "Anytime validity": ("anytime",),
    "Exchangeable data": ("exchangeable",),
    "Errata, which are stated to be refuted": ("erratum",),
}
_OTHER = "Other claims"


def by_chapter(verdicts: Iterable[Verdict]) -> dict[str, list[Verdict]]:
    """The chapters that hold any of these verdicts, in reading order."""
    titles = {stem: title for title, stems in CHAPTERS.items() for stem in stems}
    chapters: dict[str, list[Verdict]] = {title: [] for title in (*CHAPTERS, _OTHER)}
    for verdict in verdicts:
        chapters[titles.get(verdict.id.partition(".")[0], _OTHER)].append(verdict)
    return {title: members for title, members in chapters.items() if members}


def main_claims(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """The verdicts on the main claims, if all of them are here."""
    by_id = {verdict.id: verdict for verdict in verdicts}
    return [by_id[id] for id in MAIN_CLAIMS] if by_id.keys() >= set(MAIN_CLAIMS) else []
