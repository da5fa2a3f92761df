"""The proof kernel: claims, rules, derivations and statuses. It knows no paper."""

from haarlab.proof.algebra import equal, holds
from haarlab.proof.binders import INDICES, replace
from haarlab.proof.claims import Claim, Evidence, Identity, Source, Trial, claim, derived
from haarlab.proof.crosscheck import CrossCheck, agreement, log_agreement, simulation
from haarlab.proof.definedness import above, at_least, differs, equals
from haarlab.proof.derivation import Derivation
from haarlab.proof.domain import Domain, Point
from haarlab.proof.evidence import Finding, Twice, cited, counterexample, instances, numeric, proved
from haarlab.proof.status import Status
from haarlab.proof.verdict import Verdict

__all__ = [
    "INDICES",
    "Claim",
    "CrossCheck",
    "Derivation",
    "Domain",
    "Evidence",
    "Finding",
    "Identity",
    "Point",
    "Source",
    "Status",
    "Trial",
    "Twice",
    "Verdict",
    "above",
    "agreement",
    "at_least",
    "cited",
    "claim",
    "counterexample",
    "derived",
    "differs",
    "equal",
    "equals",
    "holds",
    "instances",
    "log_agreement",
    "numeric",
    "proved",
    "replace",
    "simulation",
]
