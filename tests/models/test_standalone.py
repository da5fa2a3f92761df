import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from haarlab.codegen import MPMATH
from haarlab.models.model import read_model
from haarlab.models.modules import closed_form_source, quadrature_source
from haarlab_numerics.errors import DomainError
from haarlab_numerics.oracles.exact_haar import NORMAL

DATA = [-0.75, 0.5, 1.25, 2]
CONTAMINATED = {
    "group": "location-scale",
    "support": "real",
    "symbols": {"w": "positive"},
    "where": ["3*w < 1"],
    "null": NORMAL,
    "alternative": f"(1-w)*{NORMAL} + w*exp(-abs(x))/2",
}


@pytest.fixture(scope="module")
def contaminated():
    return quadrature_source(read_model(CONTAMINATED))


def run_alone(text, value, lacking, folder):
    """log e from a process that can import neither haarlab nor the libraries that it is lacking."""
    # The copied modules share one namespace, so none may redefine another's name.
    names = re.findall(r"^(?:def |class )?(\w+)(?:\(|: | = |:$)", text.partition("import")[2], re.M)
    assert len(names) == len(set(names)) > 10
    (folder / "alone.py").write_text(text, encoding="utf-8")
    blocked = ["haarlab", "haarlab_numerics", "sympy", "flint", "scipy", *lacking]
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({blocked}))\n"
        f"import alone; print(alone.log_e({DATA}, {value!r}))"
    )
    return float(subprocess.check_output([sys.executable, "-c", script], cwd=folder))


def test_a_closed_form_needs_only_mpmath(reduced, tmp_path):
    text = closed_form_source(*reduced("t-test"), MPMATH).standalone()
    assert run_alone(text, 0.5, ["numpy"], tmp_path) == pytest.approx(0.7036114440324, abs=1e-13)


def test_a_quadrature_runs_without_haarlab(contaminated, tmp_path):
    expected = float(contaminated.load()([DATA], {"w": "0.1"}))
    assert run_alone(contaminated.standalone(), "0.1", [], tmp_path) == expected


@pytest.mark.parametrize("d", [-30, 1e-20, 4])
def test_mpmath_agrees_with_arb_on_a_large_sample(reduced, d):
    data = [np.random.default_rng(0).normal(1, size=2000)]
    proved = closed_form_source(*reduced("t-test")).load()(data, {"d": d}, 20)
    found = closed_form_source(*reduced("t-test"), MPMATH).load()(data, {"d": d}, 20)
    assert Fraction(found.text) == Fraction(proved.text)


@pytest.mark.parametrize("d", [0, -1.5, 1e-60])
def test_mpmath_agrees_with_arb_beside_a_tiny_observation(reduced, d):
    data = [[-1, 2, 3, 1e-100]]
    proved = closed_form_source(*reduced("t-test")).load()(data, {"d": d}, 20)
    found = closed_form_source(*reduced("t-test"), MPMATH).load()(data, {"d": d}, 20)
    assert Fraction(found.text) == Fraction(proved.text)


def test_the_edge_of_a_condition_is_exact(contaminated):
    design, edge = contaminated.load().design, Fraction(1, 3)
    assert design.read_parameters({"w": edge - Fraction(1, 10**300)})
    for outside in (edge, edge + Fraction(1, 10**300)):
        with pytest.raises(DomainError, match="must satisfy"):
            design.read_parameters({"w": outside})
