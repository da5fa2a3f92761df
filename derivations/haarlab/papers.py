"""The works that claims cite."""

from dataclasses import dataclass

from haarlab.proof import Source


@dataclass(frozen=True)
class Paper:
    """Call it with a numbered statement or a place, to get a claim's source."""

    short_name: str
    authors: str
    title: str

    def __call__(self, place: str) -> Source:
        return Source(self.short_name, place)


P1 = Paper(
    "P1",
    "Pérez-Ortiz, Lardy, de Heide and Grünwald",
    "E-statistics, group invariance and anytime-valid testing",
)
P2 = Paper("P2", "Bloem-Reddy and Teh", "Neural network models of exchangeable sequences")
PAPERS = (P1, P2)

STANDARD = Source("standard", "")  # textbook mathematics that neither paper states

ERRATA_CAVEAT = (
    "The errata concern machine-read preprint texts. Later versions were not consulted, "
    "and machine reading may have added slips of its own."
)
