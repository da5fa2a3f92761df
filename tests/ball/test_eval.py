import subprocess
import sys

import pytest
from click.testing import CliRunner

from haarlab.cli import main
from haarlab.cli.eval import command

LOWER = "1.0409856447509339856"


def run(line):
    return CliRunner().invoke(main, ["eval", *line.split()])


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("log_chi_mgf k=1000 a=-10", "-292.46793862439226651998538709612959343251868670673"),
        ("log_chi_mgf --digits 5 a= -1e1 k = 1000", "-292.47"),
        ("log_chi_mgf k=3 a=0", "0"),
        ("log_e_lower_triangular x=[[1,2],[2,0],[-1,1]] delta=1/2,1 --digits 20", LOWER),
        ("log_e_lower_triangular x=[[1, 2], [2, 0], [-1, 1]] delta=[.5, 1] --digits 20", LOWER),
        ("log_e_lower_triangular x=[1,2],[2,0],[-1,1] delta=0.5,1 delta0=0 --digits 20", LOWER),
        ("log_e_regression y=1,2 x=1,1 z= delta=1 --digits 8", "1.1433988"),
        ("log_e_t_cauchy t=inf df=9 n_eff=10 scale=1 alternative=Greater", "inf"),
    ],
)
def test_prints_the_number_alone(line, printed):
    result = run(line)
    assert (result.exit_code, result.stdout) == (0, printed + "\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("log_chi_mfg k=1 a=1", "Did you mean 'log_chi_mgf'?"),
        ("log_e_t t=1 df=2 neff=3 delta=1", "Did you mean 'n_eff'?"),
        ("log_chi_mgf k=1", "No value is given for a"),
        ("log_chi_mgf k=1 a=1 k=2", "k is given twice"),
        ("log_chi_mgf 1 2", "NAME=VALUE"),
        ("log_chi_mgf 3 -2", "NAME=VALUE"),
        ("log_chi_mgf k=1 a=1 digits=5", "--digits"),
        ("log_chi_mgf k=1 a=1 --digit 5", "--digits"),
        ("log_chi_mgf k=-1 a=1", "k > 0"),
        ("log_chi_mgf k=1 a=1e999999999", "out of range"),
        ("log_chi_mgf k=1 a=2*3", "is not a number"),
        ("log_chi_mgf k=1 a=1 --digits 1000000000", "from 1 to 2000"),
        ("log_e_lower_triangular x=[[1,2],[2,4]] delta=1", "rank-deficient"),
        ("log_e_lower_triangular x=[[1,2],[2,4] delta=1", "must be a vector"),
        ("log_e_lower_triangular delta=1 x=" + "[" * 100 + "1" + "]" * 100, "must be a vector"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input(line, cause):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_help_lists_the_functions():
    assert "nct_logpdf" in CliRunner().invoke(command, ["--help"]).stdout


def test_loads_no_heavy_library():
    script = (
        "import sys; from haarlab.cli import main;"
        "main(['eval', 'log_chi_mgf', 'k=2', 'a=1'], standalone_mode=False);"
        "print({'sympy', 'scipy', 'numpy', 'mpmath'} & set(sys.modules))"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert output.splitlines()[-1] == "set()"
