"""Adaptive quadrature: always work on the cell with the largest error."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from flint import acb, arb

from haarlab.numeric.balls import widened
from haarlab.numeric.failures import Divergent, Undecided
from haarlab.numeric.places import Place, Sampler
from haarlab.numeric.rules import Cell, DoubleExponential, GaussLegendre

MAX_CELLS = 1500

Finder = Callable[[Place, Place], list[Place]]


def integrate(sample: Sampler, cuts: Sequence[Place], find: Finder | None = None) -> acb:
    """The integral over ascending `cuts`. `find` looks for more cuts in a cell that resists.

    The radius is the difference of the last two refinements, which is far above the error of
    the last. It is an estimate all the same, not a bound.
    """
    scope = sample.scope
    cells = _cells(sample, cuts)
    while True:
        scope.check_time()
        mass = sum(cell.mass for cell in cells)
        error = sum(cell.error for cell in cells)
        total = sum((cell.value for cell in cells), acb(0))
        if not error > mass * scope.tolerance + 4 * total.rad():
            return widened(total, error + mass * scope.tolerance / 16)
        worst = max(cells, key=lambda cell: cell.error)
        if worst.refine():
            continue
        if len(cells) > MAX_CELLS:
            raise Undecided("its quadrature does not settle")
        cells.remove(worst)
        cells += _split(worst, find)


def _cells(sample: Sampler, cuts: Sequence[Place], centre: arb | None = None) -> list[Cell]:
    if len(cuts) > MAX_CELLS:
        raise Undecided("its integrand has too many features")
    cells: list[Cell] = []
    divergences = []
    for lower, upper in pairwise(cuts):
        sample.scope.check_time()
        try:
            if lower.finite and upper.finite and not (lower.rough or upper.rough):
                cells.append(GaussLegendre(sample, lower, upper))
            else:
                infinite = not (lower.finite and upper.finite)
                cells.append(DoubleExponential(sample, lower, upper, centre if infinite else None))
        except Divergent as divergence:
            divergences.append(divergence)
    if divergences:  # Infinities of both signs do not cancel: there is no principal value.
        signs = {divergence.sign for divergence in divergences}
        raise Divergent(str(divergences[0]), signs.pop() if len(signs) == 1 else 0)
    return cells


def _split(cell: Cell, find: Finder | None) -> list[Cell]:
    cuts = [cell.lower, cell.cut(), cell.upper]
    centre = None
    if isinstance(cell, DoubleExponential) and cell.length is None:
        centre = cell.centre * 2
        if cell.off_centre or cell.steep:
            # The cut lies at a peak, however far out. Gauss's nodes could not span the scales.
            end = 0 if cell.lower.finite else -1
            cuts[end] = cuts[end].shifted(arb(0), rough=True)
    if find is not None:
        found = [[*find(a, b), b] if a.finite and b.finite else [b] for a, b in pairwise(cuts)]
        cuts = [cell.lower, *found[0], *found[1]]
    return _cells(cell.sample, cuts, centre)
