"""Judge each step twice, in workers with limits: by numbers, and then by the prover."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from haarlab.checking.claims import Chain, chain_of, read_claims
from haarlab.checking.proving import attempt_proof
from haarlab.checking.results import CheckedClaim, CheckedFile, CheckedStep
from haarlab.checking.search import Search, search
from haarlab.errors import InputError
from haarlab.proof import Status
from haarlab.workers import Unfinished, run_limited

SECONDS = 30.0
#: The search ends by itself after this share of the limit, counted in CPU time, and so keeps
#: what it has found. The limit proper is for a library call that never returns.
SEARCH_SHARE = 0.4
PROOF_SHARE = 0.25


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


def judge(chains: Sequence[Chain], seconds: float = SECONDS) -> tuple[CheckedClaim, ...]:
    if not (isinstance(seconds, int | float) and 0 < seconds < math.inf):
        raise InputError("The time limit must be a positive number of seconds.")
    equations = [equation for chain in chains for equation in chain.equations()]

    searches = {}
    work = partial(search, seconds=seconds * SEARCH_SHARE)
    for index, found in run_limited(work, equations, seconds=seconds * (1 - PROOF_SHARE)):
        if isinstance(found, Unfinished):
            found = Search(Status.OPEN, f"The numerical search {found.reason}.", "none")
        searches[index] = found

    # The prover has workers of its own, so that its running out of time costs no numerical verdict.
    hopeful = [index for index in sorted(searches) if not searches[index].objects]
    attempts = [equations[index] for index in hopeful]
    proofs = {
        hopeful[position]: proof
        for position, proof in run_limited(attempt_proof, attempts, seconds=seconds * PROOF_SHARE)
        if not isinstance(proof, Unfinished)
    }

    claims, first = [], 0
    for chain in chains:
        steps = tuple(
            CheckedStep(n + 1, left, right, searches[first + n], proofs.get(first + n))
            for n, (left, right) in enumerate(zip(chain.texts, chain.texts[1:], strict=False))
        )
        claims.append(CheckedClaim(chain, steps))
        first += len(steps)
    return tuple(claims)
