"""What every erratum says of its source."""

from haarlab.papers import ERRATA_CAVEAT


def with_caveat(remark: str) -> str:
    return f"{remark} {ERRATA_CAVEAT}"
