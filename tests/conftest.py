"""Settings for the whole suite."""

import os
import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

# A shell's background job ignores Ctrl-C, and so would the programs that these tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):  # The same goes for a hang-up under ``nohup``.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture
def time_to_exit(request, monkeypatch):
    """Let a bot's program exit however busy the machine is, unless its way is never to."""
    from dnup.bots import _program  # Here, since the mutation trials must start without dnup.

    way = request.node.callspec.params.get("way") if hasattr(request.node, "callspec") else None
    monkeypatch.setattr(_program, "GRACE", 0.1 if way == "closes its output" else 60)
    if way == "lingers":
        finish = _program._Process.finish
        monkeypatch.setattr(_program._Process, "finish", lambda self, _: finish(self, 0.1))


def pytest_sessionfinish(session):
    """With DNUP_NO_SKIPS set, a package that failed to install cannot pass as a skip."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("DNUP_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("DNUP_NO_SKIPS is set, and tests were skipped", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
