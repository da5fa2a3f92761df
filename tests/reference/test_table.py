import csv
import json
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from multiprocessing import active_children

import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from haarlab.cli import main
from haarlab.errors import InputError
from haarlab.reference import write_table
from haarlab.reference.hard_points import hard_points
from haarlab.reference.points import grid
from haarlab_numerics.catalog import FUNCTIONS
from haarlab_numerics.errors import DomainError

CHI = FUNCTIONS["log_chi_mgf"]
VALUES = {"k": "1:1000:20:log", "a": "-5:5:30"}


def table(*words):
    return CliRunner().invoke(main, ["table", *map(str, words)])


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    output = tmp_path_factory.mktemp("table") / "expected.csv"
    return write_table("log_chi_mgf", VALUES, output, workers=1).path.read_bytes()


def test_csv_and_json_hold_the_same_certified_values(tmp_path):
    for name in ("t.csv", "t.json"):
        result = table(
            "log_chi_mgf", "k=1000,37", "a=-10,-13.1", "--digits", 20, "-o", tmp_path / name
        )
        assert result.exit_code == 0
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))
    assert [rows[0][key] for key in ("k", "a", "value")] == [
        "1000",
        "-10",
        "-292.46793862439226652",
    ]
    document = json.loads((tmp_path / "t.json").read_text())
    assert document["rows"] == [{key: row[key] for key in ("k", "a", "value")} for row in rows]
    assert rows[3]["claim"] == document["claim"] == CHI.claim
    assert "hyp1f1(k/2, 1/2, a^2/2)" in rows[3]["formula"] == document["formula"]
    assert pd.read_csv(tmp_path / "t.csv")["value"][3] == pytest.approx(-49.9562602467469)
    assert sorted(os.listdir(tmp_path)) == ["t.csv", "t.json"]


def test_arrays_are_arguments_too(tmp_path):
    values = {"x": [[1, 2], [2, 0], [-1, 1]], "delta": "0.5,1;0,0"}
    write_table("log_e_lower_triangular", values, tmp_path / "t.csv", digits=10)
    assert list(pd.read_csv(tmp_path / "t.csv")["value"]) == [1.040985645, 0]


def test_ranges():
    (k, a) = grid(CHI, {"k": "0.5,1:1e6:4:log", "a": "-0.3:0.3:7"}).axes
    assert list(k) == ["0.5", "1", "100", "10000", "1e6"]
    assert list(a) == ["-0.3", "-0.2", "-0.1", "0", "0.1", "0.2", "0.3"]
    assert grid(CHI, {"k": 1, "a": 0.1})[0][1].startswith("0.1000000000000000055511")


@given(
    st.integers(1, 999), st.integers(1000, 10**9), st.integers(2, 30), st.sampled_from(["", ":log"])
)
def test_a_range_rises_from_end_to_end(start, stop, count, kind):
    values = [float(k) for k, _ in grid(CHI, {"k": f"{start}:{stop}:{count}{kind}", "a": 0})]
    assert (values[0], values[-1], len(set(values))) == (start, stop, count)
    assert values == sorted(values)


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_every_function_has_hard_points_of_every_kind(function):
    kinds = set(hard_points(function).values())
    assert kinds == {"ordinary", "cancellation", "overflow", "tail", "seam"}
    numbers = set(re.findall(r"\d[\d.]*", str(list(hard_points(function)))))
    assert all(Decimal(number) == Decimal(float(number)) for number in numbers)


def test_any_executor_gives_the_same_bytes(tmp_path, expected):
    with ThreadPoolExecutor(3) as threads:
        for options in ({"workers": 3}, {"executor": threads}):
            assert (
                write_table("log_chi_mgf", VALUES, tmp_path / "t.csv", **options).path.read_bytes()
                == expected
            )


def test_an_interrupted_run_keeps_its_work_and_the_old_file(tmp_path, expected):
    output = tmp_path / "t.csv"
    output.write_text("old")

    def interrupt(done, _total):
        with pytest.raises(InputError, match="Another run"):
            write_table("log_chi_mgf", VALUES, output)
        if done >= 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_table("log_chi_mgf", VALUES, output, progress=interrupt)
    assert output.read_text() == "old"
    assert write_table("log_chi_mgf", VALUES, output, digits=10).resumed == 0
    assert write_table("log_chi_mgf", VALUES, output).resumed == 100
    assert output.read_bytes() == expected
    assert os.listdir(tmp_path) == ["t.csv"]


def test_a_killed_worker_is_replaced(tmp_path, expected):
    before, killed = set(active_children()), []

    def kill_a_worker(done, _total):
        if done in (100, 300):
            killed.append((set(active_children()) - before).pop())
            killed[-1].kill()

    write_table("log_chi_mgf", VALUES, tmp_path / "t.csv", workers=2, progress=kill_a_worker)
    assert len(killed) == 2
    assert (tmp_path / "t.csv").read_bytes() == expected


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_the_command_resumes_after_a_signal(tmp_path, name, status):
    words = ["log_chi_mgf", "k=1:100:100", "a=-3:3:60", "--workers=1", "-o", tmp_path / "t.csv"]
    command = [sys.executable, "-m", "haarlab", "table", *words]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        # A background job inherits a SIGINT that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        log = tmp_path / "t.csv.partial-wal"
        while run.poll() is None and not (log.exists() and log.stat().st_size > 150_000):
            time.sleep(0.002)
        run.send_signal(getattr(signal, name))
        # The pipe closes only once the workers have gone too.
        assert b"Traceback" not in run.communicate(timeout=60)[1]
    assert run.returncode == status
    assert not (tmp_path / "t.csv").exists()
    assert "from an unfinished run" in table(*words).stdout
    assert list(pd.read_csv(tmp_path / "t.csv")["k"]) == [
        k for k in range(1, 101) for _ in range(60)
    ]


def test_a_dask_cluster_gives_the_same_bytes(tmp_path, expected):
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        local_directory=str(tmp_path),
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        **loopback,
    ) as cluster:
        words = [f"{name}={text}" for name, text in VALUES.items()]
        address = cluster.scheduler_address
        result = table("log_chi_mgf", *words, "-o", tmp_path / "t.csv", "--scheduler", address)
        assert result.exit_code == 0, result.output
        assert cluster.scheduler.n_tasks == 300
    assert (tmp_path / "t.csv").read_bytes() == expected


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("log_chi_mgf k=1,-1 a=0", "k cannot be '-1'"),
        ("log_chi_mgf k=1 a=-1:1:5:log", "cannot reach or cross 0"),
        ("log_chi_mgf k=1:5 a=0", "START:STOP:COUNT"),
        ("log_chi_mgf k=1 a==1+1", "not a decimal number"),
        ("log_chi_mgf k=1:2:1e8 a=1:2:1e8", "the limit is"),
        ("log_chi_mgf k=1", "No value is given for a"),
        ("log_chi_mgf", "--hard"),
        ("log_chi_mgf k=1 a=1e99999999999999999999:1:3", "not a decimal number"),
        ("log_chi_mgf k=1 a=1 --scheduler foo://127.0.0.1:1", "Cannot reach"),
        ("log_e_hotelling t2=1 n=2 d=3 gamma=1", "At t2=1 n=2 d=3 gamma=1"),
    ],
)
def test_bad_input_leaves_nothing_behind(tmp_path, words, message):
    result = table(*words.split(), "-o", tmp_path / "t.csv")
    assert result.exit_code == 2
    assert message in result.stderr
    assert not os.listdir(tmp_path)


def test_a_strangers_partial_file_is_left_alone(tmp_path):
    (tmp_path / "t.csv.partial").write_text("precious")
    assert table("log_chi_mgf", "k=1", "a=1", "-o", tmp_path / "t.csv").exit_code == 2
    assert (tmp_path / "t.csv.partial").read_text() == "precious"


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_provenance_is_the_real_claim_and_formula_in_ascii(tmp_path, function):
    point = next(iter(hard_points(function)))
    values = {a.name: text for a, text in zip(function.arguments, point, strict=True)}
    facts = write_table(function.name, values, tmp_path / "t.csv", digits=5).provenance
    assert (tmp_path / "t.csv").read_bytes().isascii()
    assert facts["claim"] == function.claim and len(facts["formula"]) > len(function.formula) > 30


def test_a_table_that_can_never_be_finished_leaves_nothing_behind(tmp_path):
    with pytest.raises(DomainError):
        values = {"t2": 1, "n": 30, "d": "1:40:40", "gamma": 1}
        write_table("log_e_hotelling", values, tmp_path / "t.csv", workers=1)
    assert not list(tmp_path.iterdir())


def test_a_thousands_mark_is_not_taken_for_a_list(tmp_path):
    with pytest.raises(InputError, match="a comma separates values"):
        write_table("log_chi_mgf", {"k": 1, "a": "1,000"}, tmp_path / "t.csv")
