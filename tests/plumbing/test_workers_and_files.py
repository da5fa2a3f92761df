import sys

import pytest

from haarlab.errors import InputError
from haarlab.files import whole_file, write_text
from haarlab.workers import Unfinished, run_limited


def fate(name):
    if name == "unpicklable":
        raise ValueError(lambda: None)
    return len(bytearray(1 << 30)) if name == "greedy" else name


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_one_fate_does_not_touch_another(capfd):
    names = ["unpicklable", "greedy", "fine"]
    results = dict(run_limited(fate, names, seconds=60, workers=1, memory=1 << 28))
    assert "crashed with ValueError" in results[0].reason
    assert results[1] == Unfinished("stopped at the memory limit of 256 MiB")
    assert results[2] == "fine"
    assert capfd.readouterr().err == ""


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "values.csv"
    write_text(path, "old")
    with pytest.raises(KeyboardInterrupt), whole_file(path) as draft:
        draft.write_text("half of the new")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


def test_a_folder_is_not_overwritten(tmp_path):
    with pytest.raises(InputError, match="it is a folder"):
        write_text(tmp_path, "text")
