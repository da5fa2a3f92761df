import tomllib
from functools import cache
from pathlib import Path

import pytest

from haarlab.models.model import read_model
from haarlab.models.reduction import reduce
from haarlab.models.setting import Setting

ROOT = Path(__file__).parents[2]
CORPUS = tomllib.loads((ROOT / "tests/data/models/corpus.toml").read_text(encoding="utf-8"))


def pytest_generate_tests(metafunc):
    if "family" in metafunc.fixturenames:
        metafunc.parametrize("family", CORPUS.values(), ids=CORPUS)


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples/models"


@pytest.fixture(scope="session")
def reduced(examples):
    @cache
    def of(name):
        setting = Setting(read_model(examples / f"{name}.toml"))
        return setting, reduce(setting)

    return of
