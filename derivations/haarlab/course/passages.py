"""Short outputs that a notebook shows as Markdown."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Passage:
    text: str
    markdown: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.markdown


def listing(function: Callable[..., object]) -> Passage:
    """The source of a function, read from the installed file."""
    name = f"{function.__module__}.{function.__name__}"
    return Passage(name, f"`{name}`\n\n```python\n{inspect.getsource(function)}```")
