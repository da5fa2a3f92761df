import csv
import json
import math
from decimal import Decimal
from pathlib import Path

import mpmath
import numpy as np
import pytest
from click.testing import CliRunner
from scipy import stats

import haarlab_numerics as hn
from haarlab.analysis import lower_triangular_test, regression_test, t_test
from haarlab.analysis.wording import e_in_digits
from haarlab.cli import main
from haarlab.errors import InputError

EXAMPLES = Path(__file__).parents[2] / "examples"
SLEEP, IRIS = EXAMPLES / "sleep.csv", EXAMPLES / "iris.csv"


def iris(*names):
    with IRIS.open() as file:
        return [[row[name] for name in names] for row in csv.DictReader(file)]


def haarlab_test(kind, file, options):
    return CliRunner().invoke(main, ["test", kind, str(file), *options.split()])


@pytest.mark.parametrize(
    ("side", "published"),
    [("two-sided", "17.25888"), ("less", "34.41694"), ("greater", "0.1008246")],
)
@pytest.mark.parametrize("digits", [None, 7])
def test_sleep_gives_the_values_that_bayesfactor_publishes(side, published, digits):
    prior = {"prior": "cauchy", "scale": math.sqrt(0.5), "alternative": side}
    assert t_test(SLEEP, "drug1", paired="drug2", digits=digits, **prior).e == published


def test_two_sample_on_iris():
    options = {"group": "species", "levels": ["virginica", "versicolor"], "delta": 0.5}
    result = t_test(IRIS, "sepal_width", **options)
    widths = np.array(iris("sepal_width"), float).ravel()
    t = stats.ttest_ind(widths[100:], widths[50:100]).statistic
    assert result.log_e == pytest.approx(stats.nct.logpdf(t, 98, 2.5) - stats.t.logpdf(t, 98))
    assert result.n == 100
    assert result.first_crossing_line == result.first_crossing + 51
    assert result.notes == ["Left out 50 rows of other groups: 'setosa'."]


def test_regression_on_iris_is_certified_for_the_decimals():
    result = regression_test(
        IRIS, "sepal_length", "sepal_width", "petal_length", delta=0.3, digits=60
    )
    z = [[1, *row] for row in iris("petal_length")]
    exact = {"y": iris("sepal_length"), "x": iris("sepal_width"), "z": z, "delta": "0.3"}
    assert result.certified.log_e == hn.ball.decimal("log_e_regression", exact, 60)
    assert result.path[-1] == pytest.approx(result.log_e, rel=1e-13)
    with mpmath.workdps(70):
        assert abs(mpmath.log(result.certified.e) - mpmath.mpf(result.certified.log_e)) < 1e-57


def test_lower_triangular_on_iris_depends_on_the_order_of_columns():
    names, mu = ["sepal_length", "petal_width", "sepal_width"], ["5.5", "1", "3"]
    result = lower_triangular_test(IRIS, names, delta=[0.3, -0.1, 0.2], mu=mu, digits=40)
    x = [[Decimal(a) - Decimal(m) for a, m in zip(row, mu, strict=True)] for row in iris(*names)]
    exact = {"x": x, "delta": ["0.3", "-0.1", "0.2"]}
    assert result.certified.log_e == hn.ball.decimal("log_e_lower_triangular", exact, 40)
    assert result.path[-1] == pytest.approx(result.log_e, rel=1e-13)
    backwards = lower_triangular_test(IRIS, names[::-1], delta=[0.2, -0.1, 0.3], mu=mu[::-1])
    assert abs(backwards.log_e - result.log_e) > 0.1


def test_a_one_sided_value_stays_right_when_the_data_point_the_other_way():
    noise = np.resize([1.0, -1.0], 300) * math.sqrt(299 / 300)
    result = t_test({"x": noise - 10 / math.sqrt(300)}, "x", delta=0.5)
    assert float(result.e) == pytest.approx(1.20892e-47, rel=1e-5, abs=0)


@pytest.mark.parametrize("design", [{"paired": "b"}, {"group": "g"}, {"mu": 10**14}])
def test_decimals_with_a_huge_mean_keep_their_digits(design):
    a, b = np.random.default_rng(0).integers(0, 1000, (2, 40))
    data = {name: [f"{10**14}.{v:03}" for v in values] for name, values in (("a", a), ("b", b))}
    result = t_test(data | {"g": ["u", "v"] * 20}, "a", delta=0.3, digits=20, **design)
    assert result.path[-1] == pytest.approx(result.log_e, rel=1e-13)


def test_a_t_of_exactly_zero_is_certified():
    assert t_test({"x": [0.1, 0.2, -0.3]}, "x", delta=1, digits=5).certified.log_e == "-1.5000"


def test_e_stays_readable():
    assert e_in_digits(-4000 * math.log(10)) == "1.000000e-4000"
    assert e_in_digits(1e20) == "exp(1e+20)"


def test_the_crossing_is_given_as_an_observation_and_as_a_line(tmp_path):
    rows = SLEEP.read_text().splitlines()
    (tmp_path / "a.csv").write_text(
        "\n".join(["Sleep", *rows[:3], "", "11,,2", "12,NA,", *rows[3:]])
    )
    options = "--column drug2 --paired drug1 --delta 1 --json"
    clean, messy = (
        json.loads(haarlab_test("t", f, options).stdout) for f in (SLEEP, tmp_path / "a.csv")
    )
    for key in ("n", "log_e", "first_crossing"):
        assert messy[key] == clean[key]
    assert clean["first_crossing_line"] == clean["first_crossing"] + 1
    assert messy["first_crossing_line"] == clean["first_crossing"] + 5
    assert (messy["left_out"], messy["missing"]) == (2, {"drug2": 1, "drug1": 2})
    assert "2 rows with missing values" in messy["notes"][0]


def test_json_carries_every_certified_digit():
    output = haarlab_test("t", SLEEP, "--column drug1 --delta 0.5 --digits 40 --json").stdout
    facts = json.loads(output, parse_float=str)
    assert facts["log_e"] == facts["certified"]["log_e"]
    assert len(Decimal(facts["log_e"]).as_tuple().digits) == 40


def test_sorted_rows_are_pointed_out():
    assert "sorted order" in t_test({"x": range(-3, 12)}, "x", delta=1).notes[0]


A, B = [0.1, 0.7, 0.3, 1.9, 2.2, -0.4], [1e8 + v for v in (0.3, 0.1, 0.9, 0.5, 0.2, 0.8)]
DATA = {
    "a": A,
    "b": B,
    "y": [3, 1, 4, 1, 5, 9],
    "total": [Decimal(str(a)) + Decimal(str(b)) for a, b in zip(A, B, strict=True)],
    "shifted": [Decimal(str(a)) + Decimal("1.2") for a in A],
    "flat": [0.1] * 6,
    "g": list("uvwuvw"),
    "few": [1, *[None] * 5],
    "huge": [1, 2, "inf", 4, 5, 6],
}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: t_test(DATA, "flat", delta=1), "'flat' is constant"),
        (lambda: t_test(DATA, "shifted", paired="a", delta=1), "'shifted' - 'a' is constant"),
        (lambda: t_test(DATA, "few", delta=1), "'few' needs 2 complete ones"),
        (lambda: t_test(DATA, "huge", delta=1), "row 3, column 'huge'"),
        (lambda: t_test(DATA, "a", group="g", delta=1), "has 3: 'u', 'v', 'w'"),
        (lambda: t_test(DATA, "a", paired="a", delta=1), "named twice"),
        (lambda: t_test(DATA, "a", delta=0), "nothing to test"),
        (lambda: t_test(DATA, "a", delta="big"), "must be a decimal"),
        (lambda: regression_test(DATA, "y", "flat", delta=1), "'flat' is constant"),
        (lambda: regression_test(DATA, "shifted", "a", delta=1), "fitted exactly by .*'a'"),
        (lambda: regression_test(DATA, "y", "a", ["total", "b"], delta=1), "'a' is collinear with"),
        (lambda: lower_triangular_test(DATA, ["total", "b", "a"], delta=1), "'a' is collinear"),
        (lambda: lower_triangular_test(DATA, ["a", "b"], delta=[1, 2, 3]), "3 numbers"),
    ],
)
def test_errors_name_the_column(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize(
    "options", ["", "--delta 1 --alpha 2", "--delta 1 --plot a.doc", "--delta 1 --digits 0"]
)
def test_bad_options_exit_with_2(options):
    result = haarlab_test("t", SLEEP, f"--column drug1 {options}")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_names_stay_text_in_html_and_plots(tmp_path):
    name = r"<b>$\oops{$"
    result = t_test({name: A}, name, delta=1)
    assert "<b>" not in result._repr_html_()
    line = result.plot(tmp_path / "path.png").axes[0].lines[1]
    assert line.get_ydata() == pytest.approx(result.path / math.log(10))
    assert (tmp_path / "path.png").read_bytes().startswith(b"\x89PNG")


def test_a_group_named_na_is_named_as_the_cause():
    with pytest.raises(InputError, match="2 rows whose label is empty or NA"):
        t_test({"x": [1, 2, 5, 4], "g": ["NA", "EU"] * 2}, "x", group="g", delta=1)


def test_an_absurd_effect_is_refused():
    with pytest.raises(ValueError, match="at most"):
        t_test({"x": [1, 2, 5]}, "x", delta="1e50")
