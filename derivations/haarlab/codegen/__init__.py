"""Closed forms in, readable Python out."""

from haarlab.codegen.expressions import UnprintableError
from haarlab.codegen.formula import Formula, Table
from haarlab.codegen.source import compiled, module_source
from haarlab.codegen.targets import ARB, MATH, MPMATH, NUMPY, Target

__all__ = [
    "ARB",
    "MATH",
    "MPMATH",
    "NUMPY",
    "Formula",
    "Table",
    "Target",
    "UnprintableError",
    "compiled",
    "module_source",
]
