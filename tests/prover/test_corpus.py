"""The search on claims from standard results, and on their false twins."""

from pathlib import Path

import pytest

from haarlab.checking.claims import read_claims
from haarlab.prover import prove
from haarlab.reading import evaluated

HERE = Path(__file__).parent
#: How many claims of each file are proved. The numbers may only grow.
PROVED = {
    "appendix": 98,
    "basic": 10,
    "domains": 18,
    "functions": 17,
    "hard_integrals": 30,
    "integrals": 32,
    "later": 42,
    "sums": 21,
}


def claims(name, kind):
    folder = HERE if name == "appendix" else HERE.parent / "data" / "claims"
    return read_claims(folder / f"{name}_{kind}.toml")


def is_proved(chain, seconds):
    steps = ((evaluated(e.left), evaluated(e.right), e.domain()) for e in chain.equations())
    return all(prove(*step, seconds) for step in steps)


@pytest.mark.parametrize("name", PROVED)
def test_true_claims_are_proved(name):
    chains = claims(name, "true")
    assert sum(is_proved(chain, 1.5) for chain in chains) >= PROVED[name]


@pytest.mark.parametrize("name", PROVED)
def test_no_false_twin_is_proved(name):
    chains = claims(name, "false")
    # SymPy removes these integrals as it builds a side; `haarlab check` sees them as written.
    built = [c for c in chains if c.name not in ("zero-times-integral", "cancelled-integrals")]
    assert [chain.name for chain in built if is_proved(chain, 0.1)] == []
