"""What the plots of tests and audits share: colours, and saving a figure whole."""

import io
from pathlib import Path

from matplotlib.figure import Figure

from haarlab.errors import InputError
from haarlab.files import require_writable, whole_file

# From the palette of Okabe and Ito, which survives colour blindness.
BLUE, VERMILION, GREY = "#0072B2", "#D55E00", "#777777"
FORMATS = (".png", ".svg", ".pdf")


class NotebookFigure(Figure):
    """A figure that a notebook shows without pyplot having been set up."""

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def require_picture_path(file: str | Path) -> None:
    """Refuse a path that no figure can be saved to. Call it before long work."""
    if Path(file).suffix.lower() not in FORMATS:
        raise InputError(f"Cannot write {file}: a plot's name must end in {', '.join(FORMATS)}.")
    require_writable(file)


def save(figure: Figure, file: str | Path | None) -> Figure:
    """Save the figure if a file is given, and return it."""
    if file is not None:
        require_picture_path(file)
        with whole_file(file) as draft:
            figure.savefig(draft, dpi=130)
    return figure
