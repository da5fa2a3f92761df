import pytest

from haarlab.errors import InputError
from haarlab.reading import read_conditions, read_symbols, read_toml


def test_a_file_saved_on_windows(tmp_path):
    path = tmp_path / "file.toml"
    path.write_bytes('\ufeffa = 0.1\r\n"σ" = "x"\r\n'.encode())
    assert {key: str(value) for key, value in read_toml(path).items()} == {"a": "0.1", "σ": "x"}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ('a = "x"'.encode("utf-16"), "not UTF-8"),
        ("a = “x”".encode(), "straight quotes"),
        ('s = { σ = "real" }'.encode(), "needs quotes"),
        (b"a = " + b"[" * 5000, "nests too deeply"),
        (b"#" * (3 << 20), "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files(tmp_path, data, words):
    (tmp_path / "file.toml").write_bytes(data)
    with pytest.raises(InputError, match=words):
        read_toml(tmp_path / "file.toml")


def test_kinds_in_any_case_and_spacing():
    n, m = read_symbols({"n": " Positive  Integer", "m": "non-negative"}).values()
    assert (n.is_integer, n.is_positive, m.is_nonnegative, m.is_positive) == (
        True,
        True,
        True,
        None,
    )


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ({"k": "postive"}, "Did you mean 'positive'"),
        ({"a b": "real"}, "cannot be the name"),
        ({"oo": "real"}, "cannot be the name"),
        ({"mu": "real", "μ": "real"}, "same symbol"),
        (["k"], "must be a table"),
    ],
)
def test_bad_symbols(table, words):
    with pytest.raises(InputError, match=words):
        read_symbols(table)


def test_a_bad_condition_is_named():
    with pytest.raises(InputError, match="condition 2, character 1: A condition is an inequality"):
        read_conditions(["p < 1", "p"], read_symbols({"p": "real"}))
