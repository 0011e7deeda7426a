"""Running pytest on mutants: each in a fork that imports dnup afresh, until a test fails.

No file is changed. Run as a module, this is the pytest process that the forks come from: it reads
a pickled job from one file and writes the verdicts to another.
"""

import gc
import os
import pickle
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.machinery import SourceFileLoader
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import Phase, settings

ROOT = Path(__file__).parents[2]
MOST_MEMORY = 4 * 2**30
MOST_CALLS = 1_400_000
"""The work spent on one mutant, in Python calls, so that a verdict never depends on a clock."""
CALLS_TO_START_A_TEST = 1_000
TRACED_CALLS = 300
STOPPED = ("", "ran out of time or memory")


def verdicts(mutants, selection, processes):
    """Return for each mutant the test that fails and how, or ``None`` if it survives."""
    with tempfile.TemporaryDirectory() as folder:
        job = Path(folder, "job")
        job.write_bytes(pickle.dumps((list(map(tuple, mutants)), selection, processes)))
        settled = {
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "PYTHONPATH": str(ROOT / "src"),
            "PYTHONHASHSEED": "0",
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": folder,
        }
        command = [sys.executable, "-m", __name__, job]
        subprocess.run(command, cwd=ROOT, env=os.environ | settled, check=True)
        return pickle.loads(job.with_name("verdicts").read_bytes())


class Trace(NamedTuple):
    """What some work does on the true code."""

    seconds: float
    calls: int
    lines: dict[str, set[int]]
    """By file."""


class Trials:
    """A pytest plugin that takes over before any test module, or dnup, is imported."""

    def __init__(self, mutants, processes):
        self.mutants, self.processes = mutants, processes
        self.verdicts, self.answer = [], None

    def pytest_collection(self, session):
        assert "dnup" not in sys.modules
        settings.register_profile("trials", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("trials")
        self.session = session
        imported, self.at_import, self.tests = self.in_a_fork(self.survey)
        for module in imported:
            with suppress(ImportError):
                import_module(module)
        assert "dnup" not in sys.modules
        gc.freeze()
        self.killers = defaultdict(list)
        self.verdicts = self.spread(self.verdict_on, self.mutants)
        return True

    def verdict_on(self, mutant):
        name, path, source, lines = mutant
        scopes = [self.killers[name.partition(":")[0]], self.killers[path]]
        tests = self.tests_for(path, lines, chain(*scopes))
        if verdict := self.in_a_fork(self.trial, path, source, tests):
            for killers in scopes:
                killers.insert(0, verdict[0])
        return verdict

    def spread(self, work, items):
        """Return ``work`` done on each item, with the items dealt out to several forks."""
        step, results = self.processes, [None] * len(items)
        waits = [self.fork(list, map(work, items[first::step])) for first in range(step)]
        for first, wait in enumerate(waits):
            share = wait()
            assert isinstance(share, list), share
            results[first::step] = share
        return results

    def in_a_fork(self, work, *arguments):
        return self.fork(work, *arguments)()

    def fork(self, work, *arguments):
        """Start ``work`` in a copy of this process. Return a function that waits for its answer."""
        reader, writer = os.pipe()
        if (child := os.fork()) == 0:

            def answer(value):
                with open(writer, "wb") as pipe:
                    pickle.dump(value, pipe)
                os._exit(0)

            self.answer = answer
            try:
                answer(work(*arguments))
            except BaseException as error:
                answer(("", repr(error)))
        os.close(writer)

        def wait():
            with open(reader, "rb") as pipe:
                data = pipe.read()
            os.waitpid(child, 0)
            return pickle.loads(data) if data else STOPPED

        return wait

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            self.answer((item.nodeid, call.excinfo.exconly()))

    def pytest_collectreport(self, report):
        if report.failed:
            self.answer(("", report.longreprtext))

    def run(self, item):
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)

    def survey(self):
        """Trace the import, and then each test with cold caches."""
        at_import, items = self.traced(self.session.perform_collect), self.session.items
        traces = self.spread(partial(self.in_a_fork, self.traced, self.run), items)
        tests = {}
        for item, found in zip(items, traces, strict=True):
            tests[item.nodeid] = found
            if not isinstance(found, Trace):
                print(f"{item.nodeid} fails with no mutation: {found[1]}", flush=True)
                raise SystemExit
        others = [name for name in sys.modules if not name.startswith(("dnup", "tests", "__"))]
        return others, at_import.lines, tests

    def traced(self, work, *arguments):
        lines, calls = {path: set() for _, path, _, _ in self.mutants}, Counter()

        def on_line(frame, event, argument):
            lines[frame.f_code.co_filename].add(frame.f_lineno)
            return on_line

        def on_call(frame, event, argument):
            code = frame.f_code
            calls[id(code)] += 1
            is_traced = code.co_filename in lines and calls[id(code)] <= TRACED_CALLS
            return on_line if is_traced else None

        began = time.process_time()
        sys.settrace(on_call)
        work(*arguments)
        sys.settrace(None)
        return Trace(time.process_time() - began, calls.total(), lines)

    def tests_for(self, path, lines, killers):
        """Return the quickest tests that can notice a change, with past killers first."""
        traces = sorted(self.tests.items(), key=lambda test: test[1].calls)
        wanted = [test for test, ran in traces if not ran.lines[path].isdisjoint(lines)]
        if not self.at_import[path].isdisjoint(lines):
            game = [other for other in self.at_import if Path(other).parent == Path(path).parent]
            # A test that runs no line of either engine may still read a constant.
            wanted += [
                test
                for test, ran in traces
                if any(map(ran.lines.get, game)) or not any(ran.lines.values())
            ]
        wanted = list(dict.fromkeys(wanted))
        costs = [self.tests[test].calls + CALLS_TO_START_A_TEST for test in wanted]
        wanted = wanted[: sum(spent < MOST_CALLS for spent in accumulate(costs, initial=0))]
        likely = [test for test in dict.fromkeys(killers) if test in wanted][:3]
        return list(dict.fromkeys(likely + wanted))

    def trial(self, path, source, tests):
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        true_code = SourceFileLoader.get_code
        SourceFileLoader.get_code = lambda loader, name: (
            compile(source, path, "exec") if loader.path == path else true_code(loader, name)
        )
        gc.disable()
        items = {}
        for test in tests:
            # Left to its default, this signal ends the process: a mutant may loop for ever.
            signal.setitimer(signal.ITIMER_PROF, 1 + 2 * self.tests[test].seconds)
            if test not in items:
                file = test.partition("::")[0]
                items |= {item.nodeid: item for item in self.session.perform_collect([file])}
            # A test may be named for a value that the mutant changes. Then it is not run.
            if test in items:
                self.run(items[test])


if __name__ == "__main__":
    job = Path(sys.argv[1])
    mutants, selection, processes = pickle.loads(job.read_bytes())
    trials = Trials(mutants, processes)
    quiet = ["-p", "no:terminal", "-p", "no:cacheprovider", "--assert=plain", "-s"]
    pytest.main([*quiet, *selection], plugins=[trials])
    if not trials.verdicts:
        sys.exit("the trials could not be run")
    job.with_name("verdicts").write_bytes(pickle.dumps(trials.verdicts))
