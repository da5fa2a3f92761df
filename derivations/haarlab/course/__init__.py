"""What the notebooks of the course need: exercises, listings of generated code, and plots."""

from haarlab.course.exercises import answer, flawed, hint
from haarlab.course.passages import listing

__all__ = ["answer", "flawed", "hint", "listing"]
