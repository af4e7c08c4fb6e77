"""Runs pytest or unittest, and writes the grader's events. It runs on the project's Python, which may be 2.7."""
import inspect
import io
import json
import os
import re
import runpy
import sys
import traceback
import unittest

ADDRESS = re.compile(r"0x[0-9a-f]{8,}")


class Events(object):
    def __init__(self, settings):
        self.settings = settings
        # The project's tests may patch these, or close every file object that they find.
        self.descriptor = os.open(settings["report"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        self.write, self.dumps, self.getpid, self.pid = os.write, json.dumps, os.getpid, os.getpid()
        self.keys = {}
        self.current = None

    def emit(self, kind, **fields):
        if self.getpid() == self.pid:
            fields["type"] = kind
            self.write(self.descriptor, (self.dumps(fields, separators=(",", ":")) + "\n").encode("ascii"))

    def wants(self, path):
        only = self.settings["only"]
        selected = only is None or any(path == each or path.startswith(each + "/") for each in only)
        return selected and path not in self.settings["skip"]

    def enter(self, path):
        if path != self.current:
            if self.current:
                self.emit("finish", file=self.current)
            if path:
                self.emit("start", file=path)
            self.current = path

    def test(self, path, titles, status):
        key = self.keys.setdefault((path, tuple(titles)), len(self.keys))
        self.emit("test", file=path, titles=[ADDRESS.sub("0x", title) for title in titles], status=status, key=key)

    def problem(self, path, status):
        self.enter(path)
        self.emit("problem", file=path, status=status)

    def end(self):
        self.enter(None)
        self.emit("end")


class PytestPlugin(object):
    def __init__(self, events):
        self.events = events
        self.places = {}

    def pytest_cmdline_main(self, config):
        self.root = str(config.rootdir)
        option = config.option
        option.maxfail, option.continue_on_collection_errors, option.no_cov = 0, True, True
        option.numprocesses, option.dist, option.tx, option.reruns = 0, "no", [], 0

    def pytest_collectreport(self, report):
        if report.passed:
            return
        path = os.path.realpath(os.path.join(self.root, report.nodeid.split("::")[0]))
        if not self.events.wants(path):
            return
        if report.failed:
            self.events.problem(path, "unloaded")
        else:
            print("skipped %s: %s" % (report.nodeid, report.longrepr))
            self.events.enter(path)
            self.events.test(path, ["(module)"], "skip")

    def pytest_collection_finish(self, session):
        self.events.enter(None)
        for item in session.items:
            name, bracket, parameters = item.nodeid.partition("::")[2].partition("[")
            titles = [title for title in name.split("::") if title != "()"]
            titles[-1] += bracket + parameters
            self.places[item.nodeid] = (os.path.realpath(str(getattr(item, "path", None) or item.fspath)), titles)
        session.items[:] = [item for item in session.items if self.events.wants(self.places[item.nodeid][0])]

    def pytest_runtest_logstart(self, nodeid):
        if nodeid in self.places:
            self.events.enter(self.places[nodeid][0])

    def pytest_runtest_logreport(self, report):
        if report.nodeid in self.places and (report.when == "call" or not report.passed):
            status = "fail" if report.failed else "pass" if report.passed else "skip"
            self.events.test(*self.places[report.nodeid], status=status)


def run_pytest(events, args):
    import pytest

    # An internal or usage error leaves the run unfinished.
    if pytest.main(args, plugins=[PytestPlugin(events)]) in (0, 1, 5):
        events.end()
    events.enter(None)


class UnittestResult(unittest.TestResult):
    def __init__(self, events, path):
        unittest.TestResult.__init__(self)
        self.events, self.path = events, path

    def record(self, test, status, error=None):
        if error:
            traceback.print_exception(*error)
        test = getattr(test, "test_case", test)
        if isinstance(test, unittest.FunctionTestCase):
            self.events.test(self.path, [test.shortDescription()], status)
        elif isinstance(test, unittest.TestCase):
            self.events.test(self.path, [type(test).__name__, test.id().split(".")[-1]], status)
        elif status == "fail":
            self.events.problem(self.path, "failed")

    def addSuccess(self, test):
        self.record(test, "pass")

    def addFailure(self, test, error):
        self.record(test, "fail", error)

    addError = addFailure

    def addSubTest(self, test, subtest, error):
        if error:
            self.record(test, "fail", error)

    def addSkip(self, test, reason):
        self.record(test, "skip")

    addExpectedFailure = addSkip

    def addUnexpectedSuccess(self, test):
        self.record(test, "fail")


def import_file(path):
    folder, name = os.path.split(path[: -len(".py")])
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        name = package + "." + name
    if folder not in sys.path:
        sys.path.insert(0, folder)
    __import__(name)
    return sys.modules[name]


def tests_in(module):
    """Its test classes, and the plain functions that projects wrote for nose or for a runner of their own."""

    def case_of(name, function):
        def run():
            # nose lets a test yield further calls.
            outcome = function()
            for call in outcome if inspect.isgenerator(outcome) else ():
                call[0](*call[1:])

        return unittest.FunctionTestCase(run, description=name)

    suite = unittest.defaultTestLoader.loadTestsFromModule(module)
    for name, function in inspect.getmembers(module, inspect.isfunction):
        if name.startswith("test") and function.__module__ == module.__name__ and function.__code__.co_argcount == 0:
            suite.addTest(case_of(name, function))
    return suite


def run_unittest(events, paths):
    for path in filter(events.wants, paths):
        events.enter(path)
        try:
            suite = tests_in(import_file(path))
        except unittest.SkipTest:
            events.test(path, ["(module)"], "skip")
        except (Exception, SystemExit):
            traceback.print_exc()
            events.problem(path, "unloaded")
        else:
            suite.run(UnittestResult(events, path))
    events.end()


def report_every_result(events, seen):
    """Makes the results of any unittest runner report too, under the file of each test's class."""

    def module_of(test):
        # A failure in setUpClass or setUpModule comes as an object that only names its place.
        place = re.search(r"\((.*)\)", getattr(test, "description", "") if not isinstance(test, unittest.TestCase) else "")
        names = [place.group(1), place.group(1).rpartition(".")[0]] if place else [type(test).__module__]
        return next((sys.modules[name] for name in names if name in sys.modules), None)

    def wrap(name):
        original = getattr(unittest.TestResult, name)

        def method(self, test, *args):
            path = source_of(module_of(getattr(test, "test_case", test)))
            if path in seen:
                seen[path] = True
                events.enter(path)
                if name != "startTest":
                    getattr(UnittestResult(events, path), name)(test, *args)
            return original(self, test, *args)

        setattr(unittest.TestResult, name, method)

    for name in ["startTest"] + [name for name in vars(UnittestResult) if name.startswith("add")]:
        if hasattr(unittest.TestResult, name):
            wrap(name)


def source_of(module):
    return os.path.realpath(re.sub(r"\.pyc$", ".py", getattr(module, "__file__", None) or "/"))


def run_driver(events, args):
    """Runs the project's own script, which sets up what its tests need."""
    command, files = args[: args.index("--")], args[args.index("--") + 1 :]
    paths = [path for path in files if events.wants(path)]
    sys.path[0] = os.path.dirname(os.path.realpath(command[0]))
    modules = [os.path.relpath(path, sys.path[0])[: -len(".py")].replace("/", ".") for path in paths]
    sys.argv = command + (modules if len(paths) < len(files) else [])
    seen = dict.fromkeys(paths, False)
    report_every_result(events, seen)
    failed = False
    try:
        if paths:
            runpy.run_path(command[0], run_name="__main__")
    except SystemExit as ending:
        failed = bool(ending.code)
    except Exception:
        traceback.print_exc()
        failed = True
    imported = set(map(source_of, list(sys.modules.values())))
    for path in paths:
        if failed and not seen[path] and path not in imported:
            events.problem(path, "unloaded")
    events.end()


if __name__ == "__main__":
    # As with `python -m`, the working folder comes first.
    sys.path[0] = os.getcwd()
    with io.open(os.environ.pop("TASKMILL_SETTINGS"), encoding="utf8") as file:
        given = json.load(file)
    run = {"pytest": run_pytest, "unittest": run_unittest, "driver": run_driver}[sys.argv.pop(1)]
    run(Events(given), sys.argv[1:])
