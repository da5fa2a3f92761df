"""The ledger: every claim under `haarlab.results`, and the run that verifies them."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable
from functools import cache, partial

from haarlab import results
from haarlab.errors import InputError, did_you_mean
from haarlab.proof import Claim, Verdict
from haarlab.proof.verdict import examine, inherit, unfinished
from haarlab.workers import Unfinished, run_limited

SECONDS_PER_CLAIM = 120
THOROUGH_SECONDS_PER_CLAIM = 900


@cache
def claims() -> dict[str, Claim]:
    """Every claim by its id, each followed by those below it.

    A module holds a claim under any name, or a family of them in the list `CLAIMS`.
    """
    found: dict[str, Claim] = {}
    for module in pkgutil.walk_packages(results.__path__, f"{results.__name__}."):
        names = vars(importlib.import_module(module.name))
        for item in (*names.values(), *names.get("CLAIMS", ())):
            if isinstance(item, Claim) and found.setdefault(item.id, item) is not item:
                raise RuntimeError(f"two claims have the id {item.id}")
    return {id: found[id] for id in sorted(found, key=lambda id: id.split("."))}


def select(ids: Iterable[str] = ()) -> list[str]:
    """The claims with these ids and those below them; all of them, if no id is given."""
    wanted = [id.strip().lower().rstrip(".") for id in ids]
    stems = {
        ".".join(id.split(".")[:end]) for id in claims() for end in range(1, id.count(".") + 2)
    }
    for id in wanted:
        if id not in stems:
            raise InputError(f"There is no claim {id!r}.{_suggestion(id, stems)}")
    return [
        id for id in claims() if not wanted or any(f"{id}.".startswith(f"{w}.") for w in wanted)
    ]


def verify(
    *ids: str,
    thorough: bool = False,
    checks: bool = True,
    workers: int | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> dict[str, Verdict]:
    """Verify the selected claims, and those that they use. The verdicts are of the selected ones.

    `progress` is told the id of each claim that ends, how many have ended, and how many are due.
    """
    selected = select(ids)
    seconds = THOROUGH_SECONDS_PER_CLAIM if thorough else SECONDS_PER_CLAIM
    examined: dict[str, Verdict] = {}
    due = selected
    while due:  # a derivation shows which claims it uses only when it has run
        total = len(examined) + len(due)
        work = partial(_examine, thorough=thorough, checks=checks)
        for place, outcome in run_limited(work, due, seconds=seconds, workers=workers):
            id = due[place]
            if isinstance(outcome, Unfinished):
                outcome = unfinished(claims()[id], outcome.reason)
            examined[id] = outcome
            if progress:
                progress(id, len(examined), total)
        used = {id for verdict in examined.values() for id in verdict.uses}
        due = sorted((used & claims().keys()) - examined.keys())
    verdicts = inherit(examined)
    return {id: verdicts[id] for id in selected}


def _examine(id: str, thorough: bool, checks: bool) -> Verdict:
    return examine(claims()[id], thorough, checks)


def _suggestion(typed: str, stems: set[str]) -> str:
    ending = sorted(id for id in stems if id.endswith(f".{typed}"))
    nearest = f" Did you mean {ending[0]!r}?" if ending else did_you_mean(typed, sorted(stems))
    return nearest or " `haarlab verify --list` names them all."
