"""The search on claims from standard results, and on their false twins."""

from pathlib import Path

import pytest

from haarlab.checking.claims import read_claims
from haarlab.prover import prove
from haarlab.reading import evaluated

HERE = Path(__file__).parent
FILES = (
    "appendix",
    "basic",
    "domains",
    "functions",
    "hard_integrals",
    "integrals",
    "later",
    "sums",
)
#: The true claims that the search does not prove. The list may only shrink.
BEYOND = """
    student-cdf gamma-triplication poisson-kernel sign-of-dirichlet zero-times-integral
    cancelled-integrals derivative-of-order-n gamma-peak-behind-a-peak interior-singularity
    rectified-sine normal-characteristic fractional-part double-basel sech-characteristic j-squared
    raabe gauss-digamma harmonic-integral borwein power-of-sinc sine-of-reciprocal two-sharp-modes
    sharp-beta triangular infinite theta skellam-mass euler-sum euler-constant cosine-series
    poisson-summation borel-mass zeta-tails wallis-product compound-limit derivative-in-order
    alternating-log sawtooth two-sided-sum
"""


def claims(name, kind):
    folder = HERE if name == "appendix" else HERE.parent / "data" / "claims"
    return read_claims(folder / f"{name}_{kind}.toml")


def is_proved(chain, seconds):
    steps = ((evaluated(e.left), evaluated(e.right), e.domain()) for e in chain.equations())
    return all(prove(*step, seconds) for step in steps)


@pytest.mark.parametrize("name", FILES)
def test_true_claims_are_proved(name):
    chains = claims(name, "true")
    hopeful = [chain for chain in chains if chain.name not in BEYOND.split()]
    assert [chain.name for chain in hopeful if not is_proved(chain, 10)] == []


@pytest.mark.parametrize("name", FILES)
def test_no_false_twin_is_proved(name):
    chains = claims(name, "false")
    # SymPy removes these integrals as it builds a side; `haarlab check` sees them as written.
    built = [c for c in chains if c.name not in ("zero-times-integral", "cancelled-integrals")]
    assert [chain.name for chain in built if is_proved(chain, 0.1)] == []
