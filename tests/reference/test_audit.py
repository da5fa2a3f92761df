import json
import math

import pytest
from click.testing import CliRunner

import haarlab_numerics as hn
from haarlab.cli import main
from haarlab.errors import InputError
from haarlab.reference import audit, audit_results, write_table
from haarlab.reference.findings import judge

FAULTY = """
import os, time
import haarlab_numerics as hn

def mgf(k, a):
    print("noise")
    if k == 4: raise OverflowError("too big")
    if k == 5: os._exit(3)
    if k == 6: time.sleep(60)
    if k == 7: return None
    return float(hn.mp.log_chi_mgf(k, a)) * {1: 1, 2: 1 + 1e-6, 3: -1, 8: float("nan")}[k]
"""


def run(*words):
    return CliRunner().invoke(main, ["audit", *map(str, words)])


def test_every_planted_fault_is_counted(tmp_path, monkeypatch):
    (tmp_path / "faulty.py").write_text(FAULTY)
    monkeypatch.chdir(tmp_path)
    words = ["k=1:8:8", "a=2", "--timeout=2", "--json", "--plot=map.svg"]
    result = run("log_chi_mgf", "faulty:mgf", *words)
    report = json.loads(result.stdout)
    assert result.exit_code == 1
    assert [report[key] for key in ("points", "right", "inaccurate", "wrong", "raised")] == [
        8,
        1,
        1,
        2,
        4,
    ]
    assert report["worst"][0]["arguments"] == {"k": "3", "a": "2"}
    assert "<svg" in (tmp_path / "map.svg").read_text()
    assert run("log_chi_mgf", "faulty.py:mgf", "k=1", "a=2").exit_code == 0
    assert run("log_chi_mgf", "faulty:mgf", "k=2", "a=2").exit_code == 1
    assert run("log_chi_mgf", "faulty:mgf", "k=2", "a=2", "--digits=5").exit_code == 0


@pytest.mark.parametrize(
    "name", ["log_chi_mgf", "log_e_t", "log_e_regression", "log_e_lower_triangular", "nct_logpdf"]
)
def test_the_float64_evaluators_pass_at_the_hard_points(name):
    report = audit(name, getattr(hn, name), digits=12)
    assert report.passed, report
    assert len(report.findings) >= 64


def test_the_hard_points_expose_the_textbook_formula():
    from scipy.special import gamma, hyp1f1

    def textbook(k, a):
        odd = math.sqrt(2) * a * gamma((k + 1) / 2) / gamma(k / 2)
        return hyp1f1(k / 2, 0.5, a * a / 2) + odd * hyp1f1((k + 1) / 2, 1.5, a * a / 2)

    report = audit("log_chi_mgf", textbook, log=False)
    assert report.counts["wrong"] > 20 and report.counts["right"] > 36
    assert "&lt;locals&gt;" in report._repr_html_()
    digits = report.plot(axes=["a", "k"]).axes[0].images[0].get_array()
    assert (digits.min(), digits.max()) == (0, 15)


def test_optional_arguments_go_only_to_those_who_name_them():
    def two_sided(t, df, n, r):
        return hn.log_e_t_gaussian(t, df, n, r)

    values = {"t": 2, "df": 9, "n_eff": 10, "scale": 1}
    assert audit("log_e_t_gaussian", two_sided, values).passed
    values["alternative"] = "less"
    assert audit("log_e_t_gaussian", hn.log_e_t_gaussian, values).passed
    with pytest.raises(InputError, match="no parameter named alternative"):
        audit("log_e_t_gaussian", two_sided, values)


@pytest.mark.parametrize(
    ("got", "value", "log", "verdict"),
    [
        ("0", "1e-20", True, "right"),
        ("0", "-800", True, "wrong"),
        ("-inf", "-800", True, "wrong"),
        ("inf", "inf", True, "right"),
        ("1", None, True, "undecided"),
        ("0", "-800", False, "right"),
        ("0", "-700", False, "wrong"),
        ("inf", "800", False, "right"),
        ("inf", "700", False, "wrong"),
        ("1e-300", "-800", False, "wrong"),
        ("-1", "0", False, "wrong"),
        ("1e-4000", "-9210.3403719761827361", False, "right"),
        ("2e-4000", "-9210.3403719761827361", False, "wrong"),
    ],
)
def test_verdicts(got, value, log, verdict):
    assert judge((), got, value, log, 10).verdict == verdict


def test_a_file_of_results_from_a_spreadsheet(tmp_path):
    rows = ["1000;-10;-292,467938624392", "1000;-10;53,37", "2;0,5;NaN", "2;1;NA", "2;1;error"]
    (tmp_path / "r.csv").write_text("\n".join(["Results", "K;A;mine", *rows]))
    result = run("log_chi_mgf", tmp_path / "r.csv", "--column=mine", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["right"], report["wrong"], report["raised"]) == (1, 1, 2, 2)


def test_a_table_passes_its_own_audit(tmp_path):
    values = {"x": "[[1,2],[2,0],[-1,1]]", "delta": "0.5,1;0.1"}
    write_table("log_e_lower_triangular", values, tmp_path / "t.csv")
    assert (
        audit_results("log_e_lower_triangular", tmp_path / "t.csv", digits=14).counts["right"] == 2
    )


@pytest.mark.parametrize(
    ("subject", "message"),
    [
        ("no_such_module:f", "No module named"),
        ("math:hypo", "Did you mean 'hypot'"),
        ("math:pi", "not a function"),
        ("math:sqrt", "must take (k, a)"),
        ("math", "neither a file"),
    ],
)
def test_bad_subjects(subject, message):
    result = run("log_chi_mgf", subject)
    assert result.exit_code == 2
    assert message in result.stderr
