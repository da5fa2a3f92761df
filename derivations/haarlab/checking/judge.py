"""Judge each step in workers with limits: a brief search, the prover, and then a full search."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from haarlab.checking.claims import Chain, Equation, chain_of, read_claims
from haarlab.checking.proving import Proof, attempt_proof, in_closed_form, worked_out
from haarlab.checking.results import CheckedClaim, CheckedFile, CheckedStep
from haarlab.checking.search import Search, search
from haarlab.errors import InputError
from haarlab.proof import Status
from haarlab.workers import Unfinished, run_limited

SECONDS = 30.0
#: The share of the limit for the brief search and the prover. The full search has the rest.
FIRST_SHARE = 1 / 3
#: A search ends by itself after this share of its limit, counted in CPU time, and so keeps what
#: it has found. The limit proper is for a library call that never returns.
CPU_SHARE = 0.6


def check(
    *steps: Any,
    symbols: Mapping[str, str] | None = None,
    where: Any = (),
    name: str = "claim",
    seconds: float = SECONDS,
) -> CheckedClaim:
    """Judge two or more expressions, each said to equal the one before.

    An expression is text, a number or a SymPy object. `symbols` declares the symbols of the text,
    as in {"k": "positive"}; a SymPy symbol keeps its own assumptions, and is real if it has none.
    `where` holds inequalities. `seconds` limits each step.
    """
    chain = chain_of(str(name), steps, {} if symbols is None else symbols, where)
    return judge([chain], seconds)[0]


def check_file(path: str | Path, *, seconds: float = SECONDS) -> CheckedFile:
    """Judge every claim of a TOML file."""
    return CheckedFile(judge(read_claims(path), seconds))


def first_attempt(equation: Equation, seconds: float) -> tuple[Search, Proof | None] | None:
    """A refutation, or a proof that the numbers do not contradict. None if there is neither."""
    found = search(equation, seconds, brief=True)
    if found.status is Status.REFUTED:
        return replace(found, hint=found.hint or worked_out(equation)), None
    proof = None if found.objects else attempt_proof(equation)
    return (found, proof) if proof else None


def full_search(equation: Equation, seconds: float) -> Search:
    """Quadrature cannot tell exp(-200) from 0 after terms cancel, but a closed form can."""
    found = search(equation, seconds)
    if found.has_vague_zeros and (closed := in_closed_form(equation, seconds / 6)) != equation:
        again = search(closed, seconds / 6)
        if again.status is Status.REFUTED:
            return replace(again, reason=f"{again.reason} They were worked out by the rules first.")
    return found


def judge(chains: Sequence[Chain], seconds: float = SECONDS) -> tuple[CheckedClaim, ...]:
    if not (isinstance(seconds, int | float) and 0 < seconds < math.inf):
        raise InputError("The time limit must be a positive number of seconds.")
    equations = [equation for chain in chains for equation in chain.equations()]

    findings: dict[int, tuple[Search, Proof | None]] = {}
    limit = seconds * FIRST_SHARE
    work = partial(first_attempt, seconds=limit * CPU_SHARE)
    for index, settled in run_limited(work, equations, seconds=limit):
        if isinstance(settled, tuple):
            findings[index] = settled

    # New workers, so that the prover's running out of time costs no numerical verdict.
    rest = [index for index in range(len(equations)) if index not in findings]
    limit = seconds - limit
    full = partial(full_search, seconds=limit * CPU_SHARE)
    remaining = [equations[index] for index in rest]
    for place, found in run_limited(full, remaining, seconds=limit) if rest else ():
        if isinstance(found, Unfinished):
            found = Search(
                Status.OPEN, f"The numerical search did not end: {found.reason}.", "none"
            )
        findings[rest[place]] = found, None

    claims, first = [], 0
    for chain in chains:
        steps = tuple(
            CheckedStep(n + 1, left, right, *findings[first + n])
            for n, (left, right) in enumerate(zip(chain.texts, chain.texts[1:], strict=False))
        )
        claims.append(CheckedClaim(chain, steps))
        first += len(steps)
    return tuple(claims)
