"""Marks the slow tests, so that `pytest -m "not slow"` is a quick run.

A test is slow if it needs the browser, or if `slow_tests.txt` lists it. `pytest --record-slow`
brings that list up to date for the tests that it runs.
"""

import os
from collections import Counter
from pathlib import Path

import pytest

LIST = Path(__file__).with_name("slow_tests.txt")
MOST_SECONDS = 0.4  # of CPU, for one test function with all its parameters
MOST_FIXTURE_SECONDS = 2  # for one that tests share; above this, all of them are slow


def pytest_addoption(parser):
    parser.addoption("--record-slow", action="store_true", help=f"update {LIST.name}")


def pytest_configure(config):
    if config.getoption("--record-slow"):
        config.pluginmanager.register(_Recorder())


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    listed = _listed()
    for item in items:
        if _function_of(item.nodeid) in listed or "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


def _listed():
    return set(LIST.read_text("utf-8").split())


def _function_of(nodeid):
    return nodeid.partition("[")[0]


def _cpu_seconds():
    """With those of the processes that have ended. Unlike the clock, they ignore other work."""
    return sum(os.times()[:4])


class _Recorder:
    def __init__(self):
        self.seconds, self.counted = Counter(), 0.0
        self.slow_fixtures = []

    def pytest_runtest_logstart(self):
        self.counted = _cpu_seconds()

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef):
        """A shared fixture's time does not count against the test that happens to come first."""
        before = _cpu_seconds()
        value = yield
        if fixturedef.scope != "function":
            self.counted += (seconds := _cpu_seconds() - before)
            if seconds > MOST_FIXTURE_SECONDS:
                self.slow_fixtures.append(fixturedef)
        return value

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item):
        """The report carries the time, since with `-n` another process receives it."""
        report, before, self.counted = (yield), self.counted, _cpu_seconds()
        report.cpu_seconds = self.counted - before
        for fixture in self.slow_fixtures:
            if fixture.argname in item.fixturenames and item.nodeid.startswith(fixture.baseid):
                report.cpu_seconds += MOST_FIXTURE_SECONDS
        return report

    def pytest_runtest_logreport(self, report):
        self.seconds[_function_of(report.nodeid)] += report.cpu_seconds

    def pytest_terminal_summary(self, terminalreporter, config):
        if hasattr(config, "workerinput"):
            return
        slow = {name for name, seconds in self.seconds.items() if seconds > MOST_SECONDS}
        not_run = filter(_exists, _listed() - self.seconds.keys())
        names = sorted(slow.union(not_run))
        LIST.write_bytes("".join(f"{name}\n" for name in names).encode())
        terminalreporter.write_line(f"{LIST.name} lists {len(names)} slow tests")


def _exists(name):
    file, function = name.split("::")
    path = LIST.parents[1] / file
    return path.is_file() and f"def {function}(" in path.read_text("utf-8")
