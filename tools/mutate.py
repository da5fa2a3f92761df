"""Plant one fault at a time in a copy of the kernel, and see whether its tests notice.

The method is in docs/mutation.md. mutmut supplies the operators, but not the runner: its own skips
decorated functions and tables, which are the rules and their conditions.
"""

import compileall
import contextlib
import difflib
import gc
import io
import multiprocessing
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from py_compile import PycInvalidationMode
from typing import NamedTuple

import click
import coverage
import libcst as cst
import libcst.matchers as m
import pytest
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

ROOT = Path(__file__).resolve().parents[1]
KERNEL = Path("derivations/haarlab/proof")
UNTRUSTED = {"brute_force.py", "explicit.py", "tidy.py"}  # no proof rests on these
TESTS = (
    "tests/proof",
    "tests/prover/test_calculus_rules.py",
    "tests/prover/test_against_numbers.py",
    "tests/forms/test_form_rules.py",
)
OPTIONS = ("-x", "--assert=plain", "--tb=no", "--import-mode=importlib", "-pno:cacheprovider")
CPU_SECONDS = 60  # for one mutant; processor time, so that a busy machine kills none
MEMORY_BYTES = 4 << 30
CONFTEST = """
from hypothesis import Phase, settings

settings.register_profile(
    "unshrunk", derandomize=True, deadline=None, max_examples=50, phases=[Phase.generate]
)
settings.load_profile("unshrunk")
"""

# The other operators change messages, or crash at once on a None.
KINDS = ("number", "name", "operator", "keyword", "match", "if_expression", "assignment.augmented")
WEAKER = {"above": "at_least", "positive": "nonnegative", "all": "any"}
GRANTED = {
    **dict.fromkeys(("above", "at_least", "differs"), "sp.Gt(1, 0, evaluate=False)"),
    **dict.fromkeys(("require_defined", "require_smooth", "require_a_range"), "()"),
    **dict.fromkeys(("requirements", "smoothness", "unmet_requirements"), "()"),
    **dict.fromkeys(("positive", "nonnegative", "nonzero", "ordered"), "True"),
    **dict.fromkeys(("equal", "holds", "is_established", "is_integrable_at"), "True"),
}


class Mutant(NamedTuple):
    path: Path
    lines: range
    kind: str
    module: cst.Module
    old: cst.CSTNode
    new: cst.CSTNode


def weakened(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    """The node with one check left out, granted or made less strict."""
    match node:
        case cst.BooleanOperation():
            for side in (node.left, node.right):
                yield side.with_changes(lpar=[cst.LeftParen()], rpar=[cst.RightParen()])
        case cst.If():
            yield node.with_changes(test=cst.Name("False"))
        case cst.Call(func=cst.Name() as name) | cst.Call(func=cst.Attribute(attr=name)):
            if name.value in GRANTED:
                yield cst.parse_expression(GRANTED[name.value])
            if name.value in WEAKER:
                yield node.deep_replace(name, cst.Name(WEAKER[name.value]))
            if name.value == "Condition" and not m.matches(node.args[2].value, m.Name("True")):
                yield node.deep_replace(node.args[2].value, cst.Name("True"))


def mutants_of(path: Path) -> Iterator[Mutant]:
    wrapper = MetadataWrapper(cst.parse_module(path.read_text("utf-8")))
    module = wrapper.module
    hints = {part for hint in m.findall(module, m.Annotation()) for part in _parts(hint)}
    for node, span in wrapper.resolve(PositionProvider).items():
        if node in hints:
            continue
        last = span.start.line if isinstance(node, cst.If | cst.Match) else span.end.line
        lines = range(span.start.line, last + 1)
        for new in weakened(node):
            yield Mutant(path, lines, "guard", module, node, new)
        for node_type, kind, operator in mutation_operators:
            if kind.startswith(KINDS) and isinstance(node, node_type):
                for new in operator(node):
                    yield Mutant(path, lines, "mutmut", module, node, new)


def _parts(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    yield node
    for child in node.children:
        yield from _parts(child)


class Survey:
    """A pytest plugin that learns which lines each test runs, and how long it takes."""

    def __init__(self) -> None:
        self.tracer = coverage.Coverage(data_file=None, include=f"{KERNEL}/*", config_file=False)
        self.seconds: dict[str, float] = {}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Iterator[None]:
        for name in _modules("haarlab.proof"):  # a cached answer would hide the lines behind it
            for value in vars(sys.modules[name]).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
        began = time.process_time()
        with self.tracer.collect():
            self.tracer.switch_context(item.nodeid)
            yield
        self.seconds[item.nodeid] = time.process_time() - began

    def tests_of(self, mutant: Mutant) -> list[str]:
        """The tests that reach the mutant, quickest first. All, if it may act on being imported."""
        by_line = self.tracer.get_data().contexts_by_lineno(str(mutant.path.resolve()))
        tests = {test for line in mutant.lines for test in by_line.get(line, ())}
        return sorted(tests & self.seconds.keys() or self.seconds, key=self.seconds.__getitem__)


class Selection:
    """A pytest plugin that runs the given tests, in their order."""

    def __init__(self, tests: list[str]) -> None:
        self.tests = tests

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[test] for test in self.tests if test in by_name]


def _modules(*prefixes: str) -> list[str]:
    return [name for name in sys.modules if name.startswith(prefixes)]


def _test(tests: list[str]) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS + 1))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    files = dict.fromkeys(test.partition("::")[0] for test in tests)
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        os._exit(pytest.main([*OPTIONS, *files], [Selection(tests)]))


def outcome(tests: list[str]) -> str:
    """Import the kernel anew in a fork, which has SymPy already, and run the tests there."""
    child = multiprocessing.get_context("fork").Process(target=_test, args=(tests,))
    child.start()
    child.join()
    failed = dict.fromkeys((pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.INTERRUPTED), "killed")
    return {0: "survived", -signal.SIGXCPU: "timeout", **failed}.get(child.exitcode, "error")


def surveyed(tests: tuple[str, ...]) -> Survey:
    """Run the tests on the sound copy: once for their lines, and once as for a mutant."""
    survey = Survey()
    if pytest.main([*OPTIONS, "-q", *tests], [survey]):
        raise click.ClickException("the tests fail without a mutant")
    if not Path(sys.modules["haarlab.proof"].__file__).is_relative_to(Path.cwd()):
        raise click.ClickException("the tests import another haarlab than the copy")
    for name in _modules("haarlab", "tests"):
        del sys.modules[name]
    sys.modules["sympy"].core.cache.clear_cache()
    gc.freeze()
    if outcome(list(survey.seconds)) != "survived":
        raise click.ClickException("the tests fail in a fork without a mutant")
    return survey


def tried(mutant: Mutant, survey: Survey) -> tuple[str, list[str]]:
    """What became of the mutant, and the lines that it changes."""
    sound, faulty = mutant.module.code, mutant.module.deep_replace(mutant.old, mutant.new).code
    mutant.path.write_text(faulty, "utf-8")
    result = outcome(survey.tests_of(mutant))
    mutant.path.write_text(sound, "utf-8")
    changes = difflib.unified_diff(sound.splitlines(), faulty.splitlines(), n=0)
    return result, list(changes)[3:]


@click.command(help=__doc__)
@click.option("--count", default=300, help="The size of the sample.")
@click.option("--seed", default=0)
@click.option("--files", default="**/*.py", help="A pattern for the kernel's files to mutate.")
@click.option("--tests", multiple=True, default=TESTS, help="A test file or folder; repeatable.")
@click.argument("numbers", nargs=-1, type=int)
def main(count: int, seed: int, files: str, tests: tuple[str, ...], numbers: tuple[int]) -> None:
    with tempfile.TemporaryDirectory() as copy, contextlib.chdir(copy):
        for folder in ("derivations", "numerics", "tests", "docs"):
            shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
        Path("tests/conftest.py").write_text(CONFTEST)
        Path("pytest.ini").touch()
        sys.path[:0] = [str(Path(folder).resolve()) for folder in ("derivations", "numerics")]
        # By size and date, Python could take the bytecode of one mutant for that of another.
        compileall.compile_dir(".", quiet=1, invalidation_mode=PycInvalidationMode.CHECKED_HASH)
        survey = surveyed(tests)

        paths = [path for path in sorted(KERNEL.glob(files)) if path.name not in UNTRUSTED]
        mutants = [mutant for path in paths for mutant in mutants_of(path)]
        random.Random(seed).shuffle(mutants)
        print(f"{len(mutants)} mutants")
        tally: Counter[str] = Counter()
        for number in numbers or range(min(count, len(mutants))):
            mutant = mutants[number]
            result, changes = tried(mutant, survey)
            tally[result] += 1
            print(number, result, mutant.kind, f"{mutant.path.name}:{mutant.lines[0]}", flush=True)
            if result != "killed":
                print(*changes, sep="\n", flush=True)
        print(dict(tally))


if __name__ == "__main__":
    main()
