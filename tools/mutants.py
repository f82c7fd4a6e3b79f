"""Tests the tests: breaks `rules` in one small way at a time, and lists the breaks that tests/rules does not notice.

Cosmic Ray makes the mutants. Each is tested in a fork of this process, on a copy of the code, which saves starting
pytest thousands of times. That needs Linux or macOS. Name modules, such as `heat odds`, to mutate only those.
"""

import ast
import compileall
import multiprocessing
import os
import resource
import shutil
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout, suppress
from difflib import ndiff
from importlib.util import cache_from_source
from io import StringIO
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory

import icepool  # noqa: F401  (loaded once, for every fork)
import pytest
from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from hypothesis import HealthCheck, Phase, settings

ROOT = Path(__file__).parent.parent
COPIED = ("rules", "tests/rules", "tests/support")
# A mutant that runs past one of these limits is stuck in a loop, and counts as killed.
CPU_SECONDS_A_TEST, WAIT_SECONDS, BYTES = 2, 600, 2**29


class LikelyKillersFirst:
    """A pytest plugin that orders the tests by how many of this module's mutants they killed, and times each."""

    def __init__(self, module: str, kills: Counter[str]) -> None:
        self.module, self.kills, self.killer = module, kills, ""

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items.sort(key=lambda item: (-self.kills[item.nodeid], self.module not in item.path.name))

    def pytest_runtest_setup(self) -> None:
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_A_TEST)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            self.killer = report.nodeid


def _run_tests(order: LikelyKillersFirst, answer: Connection) -> None:
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_A_TEST)
    with suppress(ValueError):  # macOS has no limit on memory
        resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
    options = ["tests/rules", "-x", "--assert=plain", "--tb=no", "-p", "no:cacheprovider"]
    if order.module not in ("", "odds"):
        options.append("--ignore=tests/rules/test_odds.py")  # it is the slowest, and each rule has tests of its own
    try:
        with redirect_stdout(StringIO()):
            failed = pytest.main(options, plugins=[order])
        answer.send(order.killer if failed else None)
    finally:
        os._exit(0)  # a process that has run out of memory can hang in an orderly exit


def killer(module: str, kills: Counter[str]) -> str | None:
    """The test that fails, "" if the tests cannot even run, or None if all pass."""
    receive, send = multiprocessing.Pipe(duplex=False)
    tests = multiprocessing.get_context("fork").Process(
        target=_run_tests, args=(LikelyKillersFirst(module, kills), send)
    )
    tests.start()
    tests.join(WAIT_SECONDS)
    tests.kill()
    return receive.recv() if receive.poll() else ""


def _behaviour(source: str) -> str:
    """The code without its annotations, which mypy checks and no test can."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        for field in {"annotation", "returns"} & {*node._fields}:
            setattr(node, field, None)
    return ast.dump(tree)


def mutants(source: str) -> Iterator[str]:
    nodes, seen = [*ast_nodes(get_ast(source))], {_behaviour(source)}
    for kind in map(plugins.get_operator, sorted(plugins.operator_names())):
        places = 0 if kind.arguments() else sum(len([*kind().mutation_positions(node)]) for node in nodes)
        for place in range(places):
            mutant = mutate_code(source, kind(), place)
            with suppress(SyntaxError):
                if (behaviour := _behaviour(mutant)) not in seen:
                    seen.add(behaviour)
                    yield mutant


def _change(source: str, mutant: str) -> str:
    pairs = zip(source.splitlines(), mutant.splitlines(), strict=False)
    number = next(number for number, (old, new) in enumerate(pairs, 1) if old != new)
    lines = (line for line in ndiff(source.splitlines(), mutant.splitlines()) if line[0] in "+-")
    return f"{number}\n" + "\n".join(f"  {line[0]} {line[1:].strip()}" for line in lines)


def try_mutants(path: Path) -> tuple[int, int]:
    """Print each survivor. Returns how many mutants were killed, and how many there were."""
    source, kills, count = path.read_text("utf-8"), Counter[str](), 0
    Path(cache_from_source(path)).unlink()
    for mutant in mutants(source):
        count += 1
        path.write_text(mutant, "utf-8")
        if (test := killer(path.stem, kills)) is None:
            print(f"{path}:{_change(source, mutant)}", flush=True)
        else:
            kills[test] += 1
    path.write_text(source, "utf-8")
    compileall.compile_file(path, quiet=1)
    print(f"{path}: {kills.total()} of {count} killed", flush=True)
    return kills.total(), count


def main(modules: list[str]) -> None:
    os.nice(19)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.dont_write_bytecode = True
    phases = (Phase.explicit, Phase.generate)
    settings.register_profile(
        "mutants", derandomize=True, deadline=None, database=None, phases=phases, suppress_health_check=[*HealthCheck]
    )
    settings.load_profile("mutants")
    with TemporaryDirectory() as scratch, chdir(scratch):
        for folder in COPIED:
            shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
        Path("tests/__init__.py").touch()
        compileall.compile_dir(scratch, quiet=1)
        sys.path.insert(0, scratch)
        paths = [Path("rules", f"{module}.py") for module in modules] or sorted(Path("rules").glob("*.py"))
        if missing := [str(path) for path in paths if not path.exists()]:
            sys.exit(f"There is no {' or '.join(missing)}.")
        if killer("", Counter()) is not None:
            sys.exit("tests/rules fails with no mutation. Mend that first.")
        killed, count = map(sum, zip(*map(try_mutants, paths), strict=True))
    print(f"{killed:,} of {count:,} mutants killed ({killed / max(count, 1):.1%}).")


if __name__ == "__main__":
    main(sys.argv[1:])
