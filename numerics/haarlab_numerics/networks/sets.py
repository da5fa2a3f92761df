"""A batch of sets of different sizes, stored end to end without padding."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from haarlab_numerics.arrays import real_array
from haarlab_numerics.errors import DomainError

Array = Any  # of any library that follows the array API standard


def as_array(values: Any, name: str) -> Array:
    """Floating-point values, left in the library that they came in. Lists go to NumPy."""
    if type(values) is np.ndarray and values.dtype.kind == "f":  # isdtype is slow.
        return values
    if isinstance(values, np.ndarray) or not hasattr(values, "__array_namespace__"):
        values = real_array(values, name)
    xp = values.__array_namespace__()
    if xp.isdtype(values.dtype, ("bool", "integral")):
        return xp.astype(values, xp.asarray(0.0).dtype)
    if not xp.isdtype(values.dtype, "real floating"):
        raise DomainError(f"{name} must hold real numbers, not {values.dtype}.")
    return values


class _Layout:
    """Where each set lies. Sets of the same sizes share it, and each part is made on first use."""

    def __init__(self, sizes: np.ndarray) -> None:
        self.sizes, self.elements = sizes, int(sizes.sum())
        self.same_size = self.elements == len(sizes) * int(sizes.max())

    @cached_property
    def starts(self) -> np.ndarray:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def owner(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @cached_property
    def blocks(self) -> tuple[list[tuple[np.ndarray, np.ndarray]], np.ndarray]:
        """Padded blocks of sets, and the place of each set among them.

        The standard has no sum by segments, and differences of a running sum would leak one
        set's rounding into the next. So sets within a factor 2 in size are summed as one
        padded block: few blocks, and less than twice the elements.
        """
        size_class = np.frexp(self.sizes)[1]
        members = [np.flatnonzero(size_class == c) for c in np.unique(size_class)]
        return [self._block(sets) for sets in members], np.argsort(np.concatenate(members))

    def _block(self, sets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Element indices and averaging weights. A set is padded with its own last element."""
        sizes = self.sizes[sets, None]
        slots = np.arange(sizes.max())
        index = self.starts[sets, None] + np.minimum(slots, sizes - 1)
        return index, ((slots < sizes) / sizes)[:, None, :]


class Sets:
    """`values` has shape (..., elements, features); set k is the next `sizes[k]` elements.

    Leading axes hold independent draws. The sizes are plain integers, constant under `jax.jit`.
    """

    def __init__(self, values: Array, sizes: ArrayLike) -> None:
        self.sizes = np.array(sizes)
        if self.sizes.size == 0:
            raise DomainError("A batch needs at least one set.")
        if self.sizes.ndim != 1 or self.sizes.dtype.kind not in "iu":
            raise DomainError("sizes must be a list of whole numbers, one for each set.")
        self.sizes = self.sizes.astype(np.int64)
        if self.sizes.min() < 1:
            raise DomainError(f"Set {self.sizes.argmin()} is empty: a set needs an element.")
        self._layout = _Layout(self.sizes)
        self.values = self._checked(values)

    @classmethod
    def of(cls, sets: Iterable[Array]) -> Self:
        """From one array a set, of shape (size, features), or (size,) for one feature."""
        arrays = [as_array(one, f"Set {k}") for k, one in enumerate(sets)]
        if not arrays:
            raise DomainError("A batch needs at least one set.")
        for k, array in enumerate(arrays):
            if array.ndim not in (1, 2):
                raise DomainError(
                    f"Set {k} has shape {array.shape}, not (size,) or (size, features). "
                    "A batch of one set x is [x]."
                )
            if array.shape[0] == 0:
                raise DomainError(f"Set {k} is empty: a set needs an element.")
        arrays = [array[:, None] if array.ndim == 1 else array for array in arrays]
        if len(widths := sorted({array.shape[1] for array in arrays})) > 1:
            raise DomainError(f"The sets must have one number of features, but have {widths}.")
        xp = arrays[0].__array_namespace__()
        return cls(xp.concat(arrays), [array.shape[0] for array in arrays])

    def __len__(self) -> int:
        return len(self.sizes)

    def with_values(self, values: Array) -> Self:
        """The same sets, with other values for their elements."""
        other = object.__new__(type(self))
        other.sizes, other._layout, other.values = self.sizes, self._layout, self._checked(values)
        return other

    def split(self) -> list[Array]:
        """One array for each set."""
        bounds = zip(self._layout.starts.tolist(), self.sizes.tolist(), strict=True)
        return [self.values[..., start : start + size, :] for start, size in bounds]

    def mean(self) -> Array:
        """The mean of each set: shape (..., sets, features)."""
        xp = self.values.__array_namespace__()
        *draws, elements, features = self.values.shape
        if self._layout.same_size:
            size = elements // len(self)
            block = xp.reshape(self.values, (*draws, len(self), size, features))
            return xp.full(size, 1 / size, dtype=block.dtype) @ block
        means, (blocks, places) = [], self._layout.blocks
        for index, weights in blocks:
            block = xp.take(self.values, xp.asarray(index.ravel()), axis=-2)
            block = xp.reshape(block, (*draws, *index.shape, features))
            means.append((xp.asarray(weights, dtype=block.dtype) @ block)[..., 0, :])
        return xp.take(xp.concat(means, axis=-2), xp.asarray(places), axis=-2)

    def spread(self, per_set: Array) -> Array:
        """Give each element its set's row, in an array that broadcasts against `values`."""
        if len(self) == 1:
            return per_set
        xp = per_set.__array_namespace__()
        return xp.take(per_set, xp.asarray(self._layout.owner), axis=-2)

    def _checked(self, values: Array) -> Array:
        values = as_array(values, "The values")
        elements = self._layout.elements
        if values.ndim < 2 or values.shape[-2] != elements:
            raise DomainError(
                f"The sizes add up to {elements}, so the values need shape "
                f"({elements}, features), not {values.shape}."
            )
        return values
