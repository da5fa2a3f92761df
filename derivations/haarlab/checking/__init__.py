"""Judge users' chains of equalities, step by step."""

from haarlab.checking.judge import check, check_file
from haarlab.checking.results import CheckedClaim, CheckedFile, CheckedStep

__all__ = ["CheckedClaim", "CheckedFile", "CheckedStep", "check", "check_file"]
