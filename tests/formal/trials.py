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
from collections import defaultdict
from contextlib import suppress
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path

import pytest
from hypothesis import Phase, settings

ROOT = Path(__file__).parents[2]
MOST_MEMORY = 4 * 2**30


def verdicts(mutants, selection, *, by_coverage):
    """Return for each mutant the test that fails and how, or ``None`` if it survives."""
    with tempfile.TemporaryDirectory() as folder:
        job = Path(folder, "job")
        job.write_bytes(pickle.dumps((list(map(tuple, mutants)), selection, by_coverage)))
        settled = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": str(ROOT / "src")}
        command = [sys.executable, "-m", __name__, job]
        subprocess.run(command, cwd=ROOT, env=os.environ | settled, check=True)
        return pickle.loads(job.with_name("verdicts").read_bytes())


class Trials:
    """A pytest plugin that takes over before any test module, or dnup, is imported."""

    def __init__(self, mutants, by_coverage):
        self.mutants, self.by_coverage = mutants, by_coverage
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
        killers = defaultdict(list)
        for done, (name, path, source, lines) in enumerate(self.mutants, 1):
            function = name.partition(":")[0]
            tests = self.tests_for(path, lines, killers[function] + killers[path])
            verdict = self.in_a_fork(self.trial, path, source, tests)
            self.verdicts.append(verdict)
            if verdict:
                killers[function].insert(0, verdict[0])
                killers[path].insert(0, verdict[0])
            if done % 250 == 0:
                print(f"  {done:,} of {len(self.mutants):,} mutants", flush=True)
        return True

    def in_a_fork(self, work, *arguments):
        """Return what ``work`` returns or answers in a copy of this process."""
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
        with open(reader, "rb") as pipe:
            data = pipe.read()
        os.waitpid(child, 0)
        return pickle.loads(data) if data else ("", "ran out of time or memory")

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
        """Run each test on the true code, with cold caches: how long it takes, and what it runs."""
        at_import, items = self.traced(self.session.perform_collect)
        tests = {}
        for item in items:
            found = self.in_a_fork(self.measure, item)
            if isinstance(found[0], str):
                print(f"{item.nodeid} fails with no mutation: {found[1]}", flush=True)
                raise SystemExit
            tests[item.nodeid] = found
        others = [name for name in sys.modules if not name.startswith(("dnup", "tests", "__"))]
        return others, at_import, tests

    def measure(self, item):
        began = time.process_time()
        lines, _ = self.traced(self.run, item)
        return time.process_time() - began, lines

    def traced(self, work, *arguments):
        lines = {path: set() for _, path, _, _ in self.mutants if self.by_coverage}

        def on_line(frame, event, argument):
            lines[frame.f_code.co_filename].add(frame.f_lineno)
            return on_line

        if lines:
            sys.settrace(lambda frame, *_: on_line if frame.f_code.co_filename in lines else None)
        result = work(*arguments)
        sys.settrace(None)
        return lines, result

    def tests_for(self, path, lines, killers):
        """Return the tests that can notice a change: past killers first, then the quickest."""
        if not self.by_coverage:
            return list(self.tests)
        reached = {test for test, (_, ran) in self.tests.items() if not ran[path].isdisjoint(lines)}
        wanted = set(reached)
        if not self.at_import[path].isdisjoint(lines):
            game = [other for other in self.at_import if Path(other).parent == Path(path).parent]
            wanted |= {test for test, (_, ran) in self.tests.items() if any(map(ran.get, game))}
        likely = [test for test in dict.fromkeys(killers) if test in (reached or wanted)][:4]
        others = sorted(wanted - set(likely), key=lambda test: self.tests[test][0])
        return likely + others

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
            signal.setitimer(signal.ITIMER_PROF, 2 + 5 * self.tests[test][0])
            if test not in items:
                file = test.partition("::")[0]
                items |= {item.nodeid: item for item in self.session.perform_collect([file])}
            # A test may be named for a value that the mutant changes. Then it is not run.
            if test in items:
                self.run(items[test])
        return


if __name__ == "__main__":
    job = Path(sys.argv[1])
    mutants, selection, by_coverage = pickle.loads(job.read_bytes())
    trials = Trials(mutants, by_coverage)
    quiet = ["-p", "no:terminal", "-p", "no:cacheprovider", "--assert=plain", "-s"]
    pytest.main([*quiet, *selection], plugins=[trials])
    if len(trials.verdicts) < len(mutants):
        sys.exit("the trials could not be run")
    job.with_name("verdicts").write_bytes(pickle.dumps(trials.verdicts))
