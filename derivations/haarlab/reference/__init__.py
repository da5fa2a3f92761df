"""Certified values at work: tables of them, and audits of other software against them."""

from haarlab.reference.auditing import audit, audit_results
from haarlab.reference.findings import Audit
from haarlab.reference.table import Table, write_table

__all__ = ["Audit", "Table", "audit", "audit_results", "write_table"]
