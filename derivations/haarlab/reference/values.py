"""Certified values for a set of points, computed in chunks."""

from collections.abc import Mapping, Sequence
from typing import Any

from haarlab.reference.hard_points import hard_points
from haarlab.reference.points import Grid, Point, describe, grid
from haarlab_numerics import ball
from haarlab_numerics.catalog import Function
from haarlab_numerics.errors import DomainError, PrecisionError

Points = Grid | Sequence[Point]

# Enough chunks to share out and to resume from, and none so long that it fills memory.
CHUNKS = 256
LONGEST_CHUNK = 1000


def choose_points(function: Function, values: Mapping[str, Any] | None) -> tuple[Points, list[str]]:
    """The grid of `values`, or else the hard points, with their kinds."""
    if values:
        return grid(function, values), []
    hard = hard_points(function)
    return list(hard), list(hard.values())


def chunk_starts(size: int) -> range:
    """The index at which each chunk begins. The range's step is a chunk's length."""
    return range(0, size, max(1, min(LONGEST_CHUNK, size // CHUNKS)))


def certified(function: Function, point: Point, arguments: Mapping[str, Any], digits: int) -> str:
    """The correctly rounded value. An error names the point."""
    try:
        return ball.decimal(function.name, arguments, digits)
    except (DomainError, PrecisionError) as error:
        raise type(error)(f"At {describe(function, point)}: {error}") from None
