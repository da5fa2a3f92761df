"""What `check` returns: verdicts that print, render in a notebook and turn into JSON."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from haarlab.checking.claims import Chain
from haarlab.checking.proving import Proof
from haarlab.checking.search import Search
from haarlab.proof.status import Status, weakest


@dataclass(frozen=True)
class CheckedStep:
    """Step n says that expression n equals expression n + 1."""

    number: int
    left: str
    right: str
    search: Search
    proof: Proof | None

    @property
    def status(self) -> Status:
        return Status.SYMBOLIC if self.proof else self.search.status

    @property
    def reason(self) -> str:
        if self.status is not Status.SYMBOLIC:
            return self.search.reason
        rules = [line.rule for line in self.proof or () if line.rule not in _FRAME]
        return f"Proved by: {', '.join(dict.fromkeys(rules)) or 'algebra'}."

    @property
    def witness(self) -> dict[str, str] | None:
        return self.search.witness

    @property
    def hint(self) -> str | None:
        return self.search.hint

    @property
    def checks(self) -> list[dict[str, Any]]:
        """The numerical comparison, if it came to a result."""
        found = self.search
        if found.status is Status.OPEN:
            return []
        passed = found.status is Status.NUMERIC
        facts = {"step": self.number, "detail": found.reason, "digits": found.digits}
        return [{"method": found.method, "passed": passed, **facts, "points": list(found.points)}]

    def as_json(self) -> dict[str, Any]:
        return {
            "step": self.number,
            **{key: getattr(self, key) for key in ("left", "right", "reason", "witness", "hint")},
            "status": str(self.status),
            "proof": self.proof and [{"rule": x.rule, "line": x.text} for x in self.proof],
        }


_FRAME = ("definition", "conclusion")


@dataclass(frozen=True, repr=False)
class CheckedClaim:
    """It is true in an `if` or an `assert` when its status is `symbolic` or `numeric`."""

    chain: Chain
    steps: tuple[CheckedStep, ...]

    @property
    def name(self) -> str:
        return self.chain.name

    @property
    def status(self) -> Status:
        return weakest(step.status for step in self.steps)

    @property
    def weakest_step(self) -> CheckedStep:
        """The first step that is as weak as the claim. If any is refuted, the first of those."""
        return next(step for step in self.steps if step.status is self.status)

    @property
    def failed_step(self) -> int | None:
        """The number of the first refuted step."""
        return self.weakest_step.number if self.status is Status.REFUTED else None

    @property
    def reason(self) -> str:
        return self.weakest_step.reason

    @property
    def witness(self) -> dict[str, str] | None:
        return self.weakest_step.witness

    @property
    def hint(self) -> str | None:
        return self.weakest_step.hint

    def __bool__(self) -> bool:
        return self.status in (Status.SYMBOLIC, Status.NUMERIC)

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.name,
            "status": str(self.status),
            "reason": self.reason,
            "failed_step": self.failed_step,
            "witness": self.witness,
            "hint": self.hint,
            "checks": [check for step in self.steps for check in step.checks],
            "steps": [step.as_json() for step in self.steps],
        }

    def __repr__(self) -> str:
        from haarlab.checking.display import claim_text

        return claim_text(self)

    def _repr_html_(self) -> str:
        from haarlab.checking.display import claims_html

        return claims_html([self])


@dataclass(frozen=True, repr=False)
class CheckedFile:
    """The claims of a file, in its order. Index it by position or by name."""

    claims: tuple[CheckedClaim, ...]

    @property
    def status(self) -> Status:
        return weakest(claim.status for claim in self.claims)

    @property
    def summary(self) -> str:
        counts = Counter(claim.status for claim in self.claims)
        tally = ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])
        return f"{len(self)} claim{'s' * (len(self) != 1)}: {tally}"

    def __bool__(self) -> bool:
        return all(self.claims)

    def __len__(self) -> int:
        return len(self.claims)

    def __iter__(self) -> Iterator[CheckedClaim]:
        return iter(self.claims)

    def __getitem__(self, key: int | str) -> CheckedClaim:
        if isinstance(key, str):
            return {claim.name: claim for claim in self.claims}[key]
        return self.claims[key]

    def as_json(self) -> dict[str, Any]:
        return {"results": [claim.as_json() for claim in self.claims]}

    def __repr__(self) -> str:
        return "\n".join([*map(repr, self.claims), self.summary])

    def _repr_html_(self) -> str:
        from haarlab.checking.display import claims_html

        return claims_html(self.claims, self.summary)
