"""The numerical search on the stored claims. benchmarks/check.py adds the prover and the times."""

from pathlib import Path

import pytest

from haarlab.checking import search as searching
from haarlab.checking.claims import read_claims
from haarlab.proof.status import Status, weakest

FOLDER = Path(__file__).parents[1] / "data" / "claims"
# Every hard case, and a share of the routine ones. Multiple integrals take seconds each.
STRIDES = {"hard_integrals": 1, "domains": 1, "basic": 2, "functions": 3, "sums": 3}
STRIDES |= {"integrals": 4, "later": 6, "distributions": 5, "tails": 4}


def cases(truth):
    for stem, stride in STRIDES.items():
        for chain in read_claims(FOLDER / f"{stem}_{truth}.toml")[::stride]:
            if not chain.name.startswith("double-"):
                yield pytest.param(chain, id=chain.name)


@pytest.fixture(autouse=True)
def essential_points_only(monkeypatch):
    """The verdict must not depend on the points that a slow machine has no time for."""
    for name in ("FURTHER_SECONDS", "REMOTE_SECONDS", "HINT_SECONDS", "CLOSER_SECONDS"):
        monkeypatch.setattr(searching, name, 0)


def status_of(chain):
    return weakest(searching.search(equation, 60).status for equation in chain.equations())


@pytest.mark.parametrize("chain", list(cases("true")))
def test_true_claims_agree(chain):
    assert status_of(chain) is Status.NUMERIC


@pytest.mark.parametrize("chain", list(cases("false")))
def test_false_twins_are_refuted(chain):
    assert status_of(chain) is Status.REFUTED
