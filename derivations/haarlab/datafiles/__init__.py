"""The one reader of data files: CSV as people and spreadsheets save it."""

from haarlab.datafiles.cells import Cells
from haarlab.datafiles.reader import Data, read

__all__ = ["Cells", "Data", "read"]
