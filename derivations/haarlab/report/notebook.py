"""One claim of the ledger, as a notebook shows it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from haarlab import ledger
from haarlab.errors import InputError
from haarlab.proof import Status, Verdict
from haarlab.proof.verdict import examine, inherit
from haarlab.report.markdown import verdict_markdown
from haarlab.report.text import verdict_text


@dataclass(frozen=True, repr=False)
class ShownClaim:
    """A notebook typesets it, `print` gives all of it as text, and `repr` gives one line."""

    verdict: Verdict
    steps: bool = True
    fold: tuple[int, ...] = ()

    @property
    def status(self) -> Status:
        return self.verdict.status

    def __repr__(self) -> str:
        failed = ", FAILED" if self.verdict.failed else ""
        return f"{self.verdict.id} ({self.verdict.source}): {self.status}{failed}"

    def __str__(self) -> str:
        return verdict_text(self.verdict)

    def _repr_markdown_(self) -> str:
        return verdict_markdown(self.verdict, self.steps, self.fold)


def show(id: str, *, steps: bool = True, fold: Iterable[int] = ()) -> ShownClaim:
    """Verify one claim, and typeset it if it ends a cell. Its `verdict` holds the details.

    With `steps=False` the derivation and the cross-checks are verified, but not shown. The lines
    whose numbers are in `fold` show their rule only, and open on a click.
    """
    if not isinstance(id, str):
        raise InputError(f"A claim's id is text, such as 'chi.mgf', not {id!r:.60}.")
    first, *below = ledger.select([id])
    if not all(other.startswith(f"{first}.") for other in below):
        raise InputError(f"{id!r} names several claims. Choose one: {', '.join([first, *below])}.")
    examined: dict[str, Verdict] = {}
    due = {first}
    while due:  # a derivation shows which claims it uses only when it has run
        examined |= {each: _examined(each) for each in due}
        used = {each for verdict in examined.values() for each in verdict.uses}
        due = (used & ledger.claims().keys()) - examined.keys()
    return ShownClaim(inherit(examined)[first], steps, tuple(fold))


@cache  # claims are loaded once a process and their checks are seeded, so this cannot go stale
def _examined(id: str) -> Verdict:
    # Not in a worker: a notebook can be interrupted, and keeps SymPy's caches for the next claim.
    return examine(ledger.claims()[id])
