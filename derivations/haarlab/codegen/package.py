"""The package `haarlab_numerics.generated`: what it should hold, and whether it does."""

import importlib
import importlib.util
import pkgutil
from collections.abc import Mapping
from pathlib import Path

import haarlab.formulas
from haarlab.codegen.formula import Formula, Table
from haarlab.codegen.source import module_source, tables_source
from haarlab.files import write_text

_INIT = '"""Written by `haarlab generate` from `haarlab.formulas`. Do not edit."""\n'


def folder() -> Path:
    """Where the generated package is, found without importing it: it may be broken."""
    spec = importlib.util.find_spec("haarlab_numerics")
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / "generated"


def sources() -> dict[str, str]:
    """The text of every generated file, by file name."""
    files = {"__init__.py": _INIT}
    for found in pkgutil.iter_modules(haarlab.formulas.__path__):
        if not found.name.startswith("_"):
            files |= _sources_of(found.name)
    return dict(sorted(files.items()))


def _sources_of(name: str) -> dict[str, str]:
    module = importlib.import_module(f"haarlab.formulas.{name}")
    subject = (module.__doc__ or name).splitlines()[0]
    summary = f"{subject}\n\nWritten by `haarlab generate` from `{module.__name__}`. Do not edit."
    declared = list(module.formulas())
    formulas = [item for item in declared if isinstance(item, Formula)]
    files = {}
    for target in {target for formula in formulas for target in formula.targets}:
        chosen = [formula for formula in formulas if target in formula.targets]
        files[f"{name}_{target.name}.py"] = module_source(chosen, target, summary)
    if tables := [item for item in declared if isinstance(item, Table)]:
        files[f"{name}_tables.py"] = tables_source(tables, summary)
    return files


def stale(wanted: Mapping[str, str], place: Path) -> dict[str, str]:
    """The files that are not as wanted, each "missing", "changed" or "left over"."""
    present = {path.relative_to(place).as_posix() for path in place.rglob("*.py")}
    faults = dict.fromkeys(present - wanted.keys(), "left over")
    for name, text in wanted.items():
        if name not in present:
            faults[name] = "missing"
        elif (place / name).read_text(encoding="utf-8", errors="replace") != text:
            faults[name] = "changed"
    return dict(sorted(faults.items()))


def refresh(wanted: Mapping[str, str], place: Path) -> dict[str, str]:
    """Bring the folder up to date, and return what was stale."""
    faults = stale(wanted, place)
    place.mkdir(exist_ok=True)
    for name in faults:
        if name in wanted:
            write_text(place / name, wanted[name])
        else:
            (place / name).unlink()
    return faults
