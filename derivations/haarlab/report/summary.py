"""Many verdicts at a glance: as a table, and as JSON."""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from haarlab.papers import ERRATA_CAVEAT
from haarlab.proof import Status, Verdict
from haarlab.report.text import check_text, witness_text, wrapped
from haarlab.results.contents import by_chapter, main_claims

_HEADER = ("claim", "source", "status", "digits", "z")
_MOST_IN_ONE_BLOCK = 24


def summary_text(verdicts: Collection[Verdict]) -> str:
    """One row a claim, then what needs attention, then the counts."""
    lines = [*_table(verdicts), "", *_attention(verdicts)]
    if any(verdict.corrected_by for verdict in verdicts):
        lines.append(wrapped(ERRATA_CAVEAT, hang=0))
    counts = Counter(verdict.status for verdict in verdicts)
    tally = ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])
    failed = sum(verdict.failed for verdict in verdicts)
    total = f"{len(verdicts)} {'claim' if len(verdicts) == 1 else 'claims'}"
    return "\n".join([*lines, f"{total}: {tally}; {failed or 'none'} failed."])


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    checks = [
        {
            name: getattr(check, name)
            for name in ("method", "passed", "what", "detail", "digits", "z")
        }
        for check in verdict.checks
    ]
    return {
        "id": verdict.id,
        "statement": verdict.statement,
        "source": str(verdict.source),
        "status": verdict.status,
        "own_status": verdict.own_status,
        "reason": verdict.reason,
        "failed": verdict.failed,
        "uses": verdict.uses,
        "corrected_by": verdict.corrected_by,
        "witness": verdict.witness,
        "checks": checks,
    }


def _table(verdicts: Collection[Verdict]) -> Iterator[str]:
    """A long table comes in chapters. It ends with the main claims, where a terminal stops."""
    widths = [max(map(len, column)) for column in zip(_HEADER, *map(_row, verdicts), strict=True)]

    def line(cells: tuple[str, ...]) -> str:
        columns = zip(cells, "<<<>>", widths, strict=True)
        return "  ".join(f"{cell:{side}{width}}" for cell, side, width in columns).rstrip()

    yield line(_HEADER)
    if len(verdicts) <= _MOST_IN_ONE_BLOCK:
        yield from (line(_row(verdict)) for verdict in verdicts)
        return
    for title, members in by_chapter(verdicts).items():
        yield from ("", f"# {title}", *(line(_row(verdict)) for verdict in members))
    if main := main_claims(verdicts):
        yield from ("", "# The six main claims, once more", line(_HEADER))
        yield from (line(_row(verdict)) for verdict in main)


def _row(verdict: Verdict) -> tuple[str, ...]:
    digits = "" if verdict.digits is None else str(math.floor(verdict.digits))
    z = "" if verdict.z is None else f"{verdict.z:+.1f}"
    status = f"{verdict.status}{' FAILED' if verdict.failed else ''}"
    return verdict.id, str(verdict.source), status, digits, z


def _attention(verdicts: Collection[Verdict]) -> Iterator[str]:
    for verdict in verdicts:
        if verdict.failed and verdict.corrected_by and verdict.status is not Status.OPEN:
            yield f"{verdict.id} is stated to be refuted, but is {verdict.status}"
        elif verdict.failed or verdict.status is Status.OPEN:
            yield wrapped(f"{verdict.id} is {verdict.status}: {verdict.reason}", hang=4)
            if verdict.witness:
                yield wrapped(f"witness: {witness_text(verdict.witness)}", 2)
            yield from (wrapped(check_text(c), 2) for c in verdict.checks if not c.passed)
