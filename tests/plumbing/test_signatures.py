"""`inspect.signature` evaluates annotations, so a name imported only for mypy must stay text."""

import importlib
import inspect
import pkgutil

import pytest

import haarlab
import haarlab_numerics


def functions_of(package):
    for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        if not found.name.endswith("__main__"):
            for value in list(vars(importlib.import_module(found.name)).values()):
                members = list(vars(value).values()) if inspect.isclass(value) else [value]
                yield from (
                    f for f in members if inspect.isfunction(f) and f.__module__ == found.name
                )


@pytest.mark.parametrize("package", [haarlab, haarlab_numerics], ids=lambda p: p.__name__)
def test_every_signature_can_be_inspected(package):
    assert len([inspect.signature(function) for function in functions_of(package)]) > 100
