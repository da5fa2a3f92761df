"""Read users' mathematics. Text is parsed against a list of names, and never executed."""

from haarlab.reading.documents import (
    about,
    check_keys,
    read_conditions,
    read_symbols,
    read_text_value,
    read_toml,
)
from haarlab.reading.expressions import parse_conditions, parse_expression
from haarlab.reading.literal import evaluated

__all__ = [
    "about",
    "check_keys",
    "evaluated",
    "parse_conditions",
    "parse_expression",
    "read_conditions",
    "read_symbols",
    "read_text_value",
    "read_toml",
]
