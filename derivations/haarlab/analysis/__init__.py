"""Anytime-valid tests on a data file or a data frame."""

from haarlab.analysis.designs import lower_triangular_test, regression_test, t_test
from haarlab.analysis.result import Analysis

__all__ = ["Analysis", "lower_triangular_test", "regression_test", "t_test"]
