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


def test_a_bad_axis_is_refused_before_the_work(tmp_path):
    result = run("log_chi_mgf", "math:pow", "--plot", tmp_path / "map.png", "--axes=k,b")
    assert (result.exit_code, result.stdout) == (2, "")


@pytest.mark.parametrize(
    ("constant", "log", "tame"), [(0, True, "1e-12,-1e-20"), (math.inf, False, "50,60")]
)
def test_a_constant_does_not_pass_where_no_digit_can_show(constant, log, tame):
    report = audit("log_chi_mgf", lambda k, a: constant, {"k": 3, "a": tame}, log=log)
    assert not report.passed and "decides nothing" in report.text()
    assert audit("log_chi_mgf", hn.log_chi_mgf, {"k": 3, "a": tame}).passed


def test_an_ignored_keyword_is_a_fault():
    def two_sided(t, df, n, r, **options):
        return hn.log_e_t_gaussian(t, df, n, r)

    assert audit("log_e_t_gaussian", two_sided).counts["wrong"] > 100


def test_a_tables_own_values_do_not_stand_in_for_added_results(tmp_path):
    write_table("log_chi_mgf", {"k": 2, "a": 1}, tmp_path / "t.csv")
    header, row = (tmp_path / "t.csv").read_text().splitlines()
    (tmp_path / "t.csv").write_text(f"{header},mine\n{row},7\n")
    result = run("log_chi_mgf", tmp_path / "t.csv")
    assert result.exit_code == 2 and "'mine'" in result.stderr
    assert run("log_chi_mgf", tmp_path / "t.csv", "--column=mine").exit_code == 1


def test_what_compiled_code_prints_stays_out_of_the_report(tmp_path, capfd):
    (tmp_path / "loud.py").write_text("import os\ndef f(k, a): return os.write(1, b'noise')")
    audit("log_chi_mgf", f"{tmp_path}/loud.py:f", {"k": 1, "a": 1})
    assert capfd.readouterr() == ("", "noise")


def test_a_slow_import_is_not_a_time_out(tmp_path):
    source = "import time\ntime.sleep(0.6)\nfrom haarlab_numerics import log_chi_mgf"
    (tmp_path / "heavy.py").write_text(source)
    assert audit(
        "log_chi_mgf", f"{tmp_path}/heavy.py:log_chi_mgf", {"k": 1, "a": 1}, seconds=0.4
    ).passed


def test_arguments_with_haarlabs_names_are_passed_by_name():
    def reordered(a, *, k):
        return hn.log_chi_mgf(k, a)

    assert audit("log_chi_mgf", reordered, {"k": 3, "a": 1}).passed


@pytest.mark.parametrize(
    ("transform", "log", "advice"),
    [(math.exp, True, "use --no-log"), (float, False, "leave out"), (math.cos, True, None)],
)
def test_results_on_the_other_scale_are_recognised(transform, log, advice):
    def mgf(k, a):
        return transform(hn.log_chi_mgf(k, a))

    report = audit("log_chi_mgf", mgf, {"k": 3, "a": [1, 2]}, log=log)
    assert not report.passed
    assert advice in report.notes[0] if advice else not report.notes
