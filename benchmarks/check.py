"""Verdicts and times of `haarlab check`, beside plain SymPy, on a share of the stored claims."""

import statistics
import time
from collections import Counter
from functools import cache, partial
from pathlib import Path

import sympy as sp
from sympy.core.cache import clear_cache

from haarlab.checking.claims import Chain, read_claims
from haarlab.checking.judge import first_attempt
from haarlab.checking.search import search
from haarlab.proof.functions import hyp1f1, hyp2f1
from haarlab.proof.status import Status, weakest
from haarlab.reading import evaluated
from haarlab.workers import Unfinished, run_limited

FOLDER = Path(__file__).parents[1] / "tests" / "data" / "claims"
STRIDE = 12  # Every twelfth pair, so that the run takes under a minute.
SYMPY_SECONDS = 2
COLUMNS = ("symbolic", "numeric", "refuted", "undecided", "wrong")

claims_of = cache(read_claims)


def by_haarlab(chain: Chain) -> str:
    """What `judge` does, in one process, so that its CPU time can be read."""
    statuses = []
    for equation in chain.equations():
        found, proof = first_attempt(equation, 6) or (search(equation, 12), None)
        statuses.append(Status.SYMBOLIC if proof else found.status)
    return str(weakest(statuses)).replace("open", "undecided")


def by_sympy(chain: Chain) -> str:
    """doit, simplify and equals. SymPy has no U, and no place for `where`."""
    verdicts = set()
    for equation in chain.equations():
        difference = evaluated(equation.left) - evaluated(equation.right)
        for ours in (hyp1f1, hyp2f1):
            difference = difference.replace(ours, lambda *a: sp.hyper(a[:-2], a[-2:-1], a[-1]))
        try:
            verdicts.add(sp.simplify(difference.doit()).equals(0))
        except Exception:  # SymPy gives up with errors of many kinds.
            verdicts.add(None)
    return "refuted" if False in verdicts else "undecided" if None in verdicts else "symbolic"


def timed(tool: str, place: tuple[Path, int]) -> tuple[str, float]:
    chain = claims_of(place[0])[place[1]]  # Sent as it is, a chain would be simplified.
    clear_cache()
    began = time.process_time()
    verdict = (by_haarlab if tool == "haarlab" else by_sympy)(chain)
    return verdict, time.process_time() - began


def main() -> None:
    print(f"| claims | tool | {' | '.join(COLUMNS)} | median CPU s | under 1 s |")
    print("|---" * (len(COLUMNS) + 4) + "|")
    for truth in ("true", "false"):
        files = sorted(FOLDER.glob(f"*_{truth}.toml"))
        places = [(file, i) for file in files for i in range(len(claims_of(file)))][::STRIDE]
        for tool, limit in (("haarlab", 30), ("SymPy", SYMPY_SECONDS)):
            counts: Counter[str] = Counter()
            times = []
            for _, result in run_limited(partial(timed, tool), places, seconds=limit):
                verdict, seconds = (
                    ("undecided", limit) if isinstance(result, Unfinished) else result
                )
                wrong = ("refuted",) if truth == "true" else ("symbolic", "numeric")
                counts["wrong" if verdict in wrong else verdict] += 1
                times.append(seconds)
            cells = [f"{len(places)} {truth}", tool, *(counts[column] for column in COLUMNS)]
            cells += [f"{statistics.median(times):.2f}", sum(seconds < 1 for seconds in times)]
            print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
