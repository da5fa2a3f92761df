"""From a claim to its verdict: its own evidence first, then what it inherits."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace

from haarlab.proof.claims import Checker, Claim, Evidence, Identity, Source, Trial
from haarlab.proof.crosscheck import CrossCheck
from haarlab.proof.derivation import Derivation
from haarlab.proof.evidence import Finding
from haarlab.proof.status import Status, weakest


@dataclass(frozen=True)
class Verdict:
    id: str
    statement: str
    source: Source
    corrected_by: str | None
    remark: str
    identity: Identity | None
    evidence: tuple[Evidence, ...]
    checks: tuple[CrossCheck, ...]
    uses: tuple[str, ...]
    own_status: Status
    status: Status  # `open` until `inherit` has seen the claims that it uses
    reason: str  # the weakest link
    seconds: float = 0.0

    @property
    def witness(self) -> dict[str, str] | None:
        witnesses = (item.witness for item in self.evidence if isinstance(item, Finding))
        return next(filter(None, witnesses), None) if self.status is Status.REFUTED else None

    @property
    def failed(self) -> bool:
        """Whether something came out against the statement. An erratum is stated to be refuted."""
        if not all(check.passed for check in self.checks):
            return True
        is_refuted = self.status is Status.REFUTED
        return self.status is not Status.OPEN and is_refuted != (self.corrected_by is not None)

    @property
    def digits(self) -> float | None:
        return min((c.digits for c in self.checks if c.digits is not None), default=None)

    @property
    def z(self) -> float | None:
        return max((c.z for c in self.checks if c.z is not None), key=abs, default=None)


def examine(claim: Claim, thorough: bool = False, checks: bool = True) -> Verdict:
    """Gather one claim's evidence and run its cross-checks, in this process."""
    began = time.process_time()
    evidence = tuple(claim.gather(Trial(claim, thorough)))
    results = [item.check for item in evidence if isinstance(item, Finding) and item.check]
    for checker in claim.checks if checks else ():
        results.append(_run(checker, Trial(claim, thorough, checker.__name__, evidence)))
    identity = claim.identity if claim.state else None
    verdict = _verdict(claim, identity, evidence, tuple(results))
    return replace(verdict, seconds=time.process_time() - began)


def unfinished(claim: Claim, reason: str) -> Verdict:
    """The verdict on a claim whose examination did not end."""
    return _verdict(claim, None, (Finding(Status.OPEN, reason),), ())


def inherit(examined: Mapping[str, Verdict]) -> dict[str, Verdict]:
    """Give each claim the weakest status among its own and those of the claims that it uses."""
    settled: dict[str, Verdict] = {}

    def settle(id: str, path: tuple[str, ...]) -> Status:
        if id in path or id not in examined:  # a circle proves nothing
            return Status.OPEN
        if id not in settled:
            verdict = examined[id]
            status, reason = verdict.own_status, verdict.reason
            for used in verdict.uses:
                link = settle(used, (*path, id))
                # Resting on a false claim does not make a claim false, nor refute one.
                is_broken = link in (Status.OPEN, Status.REFUTED)
                if (is_broken and status is not Status.OPEN) or (
                    not is_broken and link.weakness > status.weakness
                ):
                    status, reason = (
                        Status.OPEN if is_broken else link,
                        f"uses {used}, which is {link}",
                    )
            settled[id] = replace(verdict, status=status, reason=reason)
        return settled[id].status

    for id in sorted(examined):
        settle(id, ())
    return settled


def _run(checker: Checker, trial: Trial) -> CrossCheck:
    try:
        return checker(trial)
    except Exception as error:  # a check that cannot run has not passed
        return CrossCheck("error", checker.__name__, False, f"{type(error).__name__}: {error}")


def _verdict(
    claim: Claim,
    identity: Identity | None,
    evidence: tuple[Evidence, ...],
    checks: tuple[CrossCheck, ...],
) -> Verdict:
    status = weakest(item.status for item in evidence)
    reason = next((item.summary for item in evidence if item.status is status), "no evidence")
    # An erratum's other evidence establishes that the witness meets its hypotheses.
    undecided = next((item for item in evidence if item.status is Status.OPEN), None)
    if undecided and claim.corrected_by:
        status, reason = Status.OPEN, undecided.summary
    disagreeing = next((check for check in checks if not check.passed), None)
    if disagreeing and status is not Status.OPEN:
        status, reason = Status.OPEN, f"a cross-check failed: {disagreeing.what}"
    derived = (used for item in evidence if isinstance(item, Derivation) for used in item.uses)
    uses = tuple(dict.fromkeys((*derived, *claim.uses)))
    return Verdict(
        *(claim.id, claim.statement, claim.source, claim.corrected_by, claim.remark),
        *(identity, evidence, checks, uses),
        own_status=status,
        status=Status.OPEN if uses else status,
        reason=reason,
    )
