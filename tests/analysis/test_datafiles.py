import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from haarlab import datafiles
from haarlab.errors import InputError

CLEAN = "id,dose,gain\n1,0.5,-1.25\n2,1200.75,3\n3,2,4e-3\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


def read(folder, content, *names, **options):
    path = folder / "data.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    cells = datafiles.read(path, names, **options)
    return [cells.numerals(name).cast(pl.Float64).to_list() for name in names], list(cells.lines)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        SEMICOLONS,
        SEMICOLONS.replace("1200", "1.200"),
        "sep=;\n" + SEMICOLONS,
        SEMICOLONS.replace("id;", "name, initials;"),
        CLEAN.replace("id,", "id; unique,"),
        CLEAN.replace("1200.75", '"1,200.75"'),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", " "),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("-1", "−1").upper(),
        CLEAN.encode("utf-8-sig"),
        ("Größe; café\n" + SEMICOLONS).encode("cp1252"),
        "The dose, and the gain\n\n" + CLEAN,
        CLEAN.replace(",", "\t").encode("utf-16-le"),
        "dose,,\n,,\n" + CLEAN.replace("\n2", "\n,,\n\n2") + "\n\n",
        CLEAN.replace("id", '"patient\nnumber"'),
    ],
)
def test_files_as_they_are_saved(tmp_path, content):
    assert read(tmp_path, content, "dose", "gain")[0] == [[0.5, 1200.75, 2], [-1.25, 3, 0.004]]


def test_one_column_with_decimal_commas(tmp_path):
    assert read(tmp_path, "x\n1,5\n2\n-0,25\n", "x")[0] == [[1.5, 2, -0.25]]


def test_lines_count_titles_empty_rows_and_cells_of_several_lines(tmp_path):
    content = 'Trial\nnote,x\na,1\n\n"two\nlines",2\nc,NA\n'
    assert read(tmp_path, content, "x") == ([[1, 2, None]], [3, 5, 7])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,x\n1,2\n\n2,high\n", "line 4, column 'x': 'high' is not a number"),
        ("a;x\n1;2,5\n2;3,5\n3;4.5\n", "line 4.*wrong decimal mark"),
        ('a,x\n1,"1,234"\n2,5\n', "line 2.*--decimal"),
        ("a;x\n1;1.234\n2;5\n", "line 2.*--decimal"),
        ("a,x\n1,2\n2,3,5\n", "line 3: there are more cells"),
        ('a,x\n1,2\n"2,3\n4,5\n', "line 3: a quotation mark"),
        ("a,x\n1,2\n2,3\nTotal,5\n", "line 4: 'Total' marks a summary"),
        ("a,x\n1,2\n2,3\nMean,2.5\nSD,0.7\nSource: us,\n", "line 4: 'Mean' marks a summary"),
        ("a;x\nA;2\nA;3\nA Total;5\nB;1\n", "line 4: 'A Total' marks a summary"),
        ("a;x\n1;2\n2;3\nSumme;5\n", "line 4: 'Summe' marks a summary"),
        ("x\n987\n1.234\n", "line 3.*--decimal"),
        ("a\tx\n1\t987\n2\t1.234\n", "line 3.*--decimal"),
        ('a,x\n"0,5",987\n2,1.234\n', "line 3.*--decimal"),
        ("a;x\n0.5;987\n2;1,234\n", "line 3.*--decimal"),
        ("a\tx\n0,5\t1.987\n2\t1.234\n", "line 2.*--decimal"),
        ("x,x\n1,2\n", "columns 1 and 2 are both named"),
        ("Title\na,xx\n1,2\n3,4\n", "no column 'x'. Did you mean 'xx'"),
        ("a,x\n", "no rows"),
        ("1.5\n2.5\n", "Add a first row that names"),
        ("\n", "is empty"),
        (b"PK\x03\x04" + bytes(range(256)) * 4, "not a text file"),
    ],
)
def test_errors_name_the_place(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content, "x")


def test_the_decimal_option_settles_an_ambiguous_file(tmp_path):
    content = 'a,x\n1,"1,234"\n'
    assert read(tmp_path, content, "x", decimal=",")[0] == [[1.234]]
    assert read(tmp_path, content, "x", decimal=".")[0] == [[1234]]


@given(st.lists(st.floats(allow_nan=False), min_size=1, max_size=8), st.booleans())
def test_floats_survive(tmp_path_factory, numbers, european):
    text = "i,x\n" + "".join(f"{i},{number!r}\n" for i, number in enumerate(numbers))
    text = text.replace(",", ";").replace(".", ",") if european else text
    assert read(tmp_path_factory.mktemp("floats"), text, "x")[0] == [numbers]


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame])
def test_data_in_memory(kind):
    cells = datafiles.read(kind({"x": np.array([0.1, np.nan]), "g": ["a", None]}), ["x", "g"])
    assert cells.numerals("x").to_list() == ["0.1", None]
    assert cells.labels("g").to_list() == ["a", None]


@pytest.mark.parametrize(
    "content", ["x\n2.000\n1.234\n", "a\tx\n0.5\t2\n1\t1.234\n", "a\tx\n0,5\t2\n1\t1,234\n"]
)
def test_the_rest_of_the_file_settles_the_mark(tmp_path, content):
    assert read(tmp_path, content, "x")[0] == [[2, 1.234]]


def test_a_rating_is_not_taken_for_a_summary(tmp_path):
    assert read(tmp_path, "x,rating\n1,average\n2,good\n", "x")[0] == [[1, 2]]


@pytest.mark.parametrize("rows", [3, 30_000])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Größe", "durée", "µg", "°C", "Preis €", "año", "Höhe")),
        ("身高", "utf-8"),
        ("Größe", "utf-16"),
    ],
)
def test_one_accented_word_among_digits(tmp_path, name, encoding, rows):
    content = f"id;{name}\n" + "12345;0,5\n" * rows + f"{name};2\n"
    assert read(tmp_path, content.encode(encoding), name)[0] == [[0.5] * rows + [2]]


@pytest.mark.parametrize("column", [1.5, "123", {1, 2}, np.ones((2, 2)), np.array(1.0)])
def test_a_column_in_memory_has_one_axis(column):
    with pytest.raises(InputError, match="one axis"):
        datafiles.read({"x": column}, ["x"])


def test_another_code_page_is_named_as_the_cause(tmp_path):
    with pytest.raises(InputError, match="UTF-8"):
        read(tmp_path, "a;давление\n1;2\n".encode("cp1251"), "давление")


@pytest.mark.parametrize("names", [("dose", "gian"), ("gian",)])
def test_a_header_over_row_numbers_is_still_the_header(tmp_path, names):
    with pytest.raises(InputError, match=r"no column 'gian'\. Did you mean 'gain'"):
        read(tmp_path, CLEAN.removeprefix("id"), *names)
