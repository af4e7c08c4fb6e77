"""Runs pytest or unittest, and writes the grader's events. It runs on the project's Python, which may be 2.7."""
import contextlib
import inspect
import io
import json
import os
import re
import runpy
import sys
import traceback
import unittest

HERE = os.path.dirname(os.path.abspath(__file__))
USAGE_ERROR = 4
ADDRESS = re.compile(r"0x[0-9a-f]{8,}")
# As in core/grading/report.ts.
EVERY_SUBTEST = "(every subtest)"


def with_folders(path):
    folder = os.path.dirname(path)
    return [path] + (with_folders(folder) if folder != path else [])


class Events(object):
    def __init__(self, settings):
        self.only = None if settings["only"] is None else set(settings["only"])
        self.above_only = set(folder for path in self.only or () for folder in with_folders(path))
        self.skip = set(settings["skip"])
        # The project's tests may patch these, or close every file object that they find.
        self.descriptor = os.open(settings["report"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        self.write, self.dumps, self.getpid, self.pid = os.write, json.dumps, os.getpid, os.getpid()
        self.keys = {}
        self.subtests = {}
        self.current = None

    def emit(self, kind, **fields):
        if self.getpid() == self.pid:
            fields["type"] = kind
            self.write(self.descriptor, (self.dumps(fields, separators=(",", ":")) + "\n").encode("ascii"))

    def wants(self, path):
        return (self.only is None or not self.only.isdisjoint(with_folders(path))) and path not in self.skip

    def needs(self, path):
        """Whether it is wanted, or on the way to something that is."""
        return self.wants(path) or (path in self.above_only and path not in self.skip)

    def enter(self, path):
        if path != self.current:
            if self.current:
                self.emit("finish", file=self.current)
            if path:
                self.emit("start", file=path)
            self.current = path

    def subtests_of(self, path, titles):
        """The statuses of a test's subtests so far."""
        return self.subtests.setdefault((path, tuple(titles)), [])

    def test(self, path, titles, status):
        subtests = self.subtests.get((path, tuple(titles)))
        if not subtests:
            return self.result(path, titles, status)
        self.result(path, titles, "skip" if status == "pass" and "pass" not in subtests else status)
        # Without this one, a patch could pass by making the subtest that it gets wrong skip.
        self.result(path, titles + [EVERY_SUBTEST], "skip" if status == "pass" and "skip" in subtests else status)

    def result(self, path, titles, status):
        key = self.keys.setdefault((path, tuple(titles)), len(self.keys))
        self.emit("test", file=path, titles=[ADDRESS.sub("0x", title) for title in titles], status=status, key=key)

    def problem(self, path, status):
        self.enter(path)
        self.emit("problem", file=path, status=status)

    def end(self):
        self.enter(None)
        self.emit("end")


@contextlib.contextmanager
def subtest(statuses, skips=unittest.SkipTest):
    """Notes how a subtest ends. A skip stops here, as runners would end the whole test on it or call that skipped."""
    index = len(statuses)
    statuses.append("fail")
    try:
        yield
    except skips as reason:
        print("skipped a subtest: %r" % reason)
        statuses[index] = "skip"
    else:
        inner = statuses[index + 1 :]
        statuses[index] = "skip" if inner and "pass" not in inner else "pass"


def watch_subtests(case, statuses, skips=unittest.SkipTest):
    original = getattr(case, "subTest", None)

    @contextlib.contextmanager
    def watched(*args, **params):
        with original(*args, **params), subtest(statuses, skips):
            yield

    if original:
        case.subTest = watched


class PytestPlugin(object):
    def __init__(self, events, skips):
        self.events, self.skips = events, skips
        self.places = {}
        self.watched = set()

    def pytest_cmdline_main(self, config):
        self.root = str(config.rootdir)
        option = config.option
        option.maxfail, option.continue_on_collection_errors, option.no_cov = 0, True, True
        option.numprocesses, option.dist, option.tx, option.reruns = 0, "no", [], 0

    def ignores(self, path):
        path = os.path.realpath(str(path))
        # Before pytest 8, this file stands for its package.
        is_package = os.path.basename(path) == "__init__.py" and self.events.needs(os.path.dirname(path))
        # False would overrule the project's own settings.
        return None if is_package or self.events.needs(path) else True

    def pytest_sessionstart(self, session):
        # pytest does not ask whether to ignore what the command line or `testpaths` names.
        args = session.config.args
        args[:] = [arg for arg in args if not (os.path.exists(arg) and self.ignores(arg))]

    def pytest_collectreport(self, report):
        if report.passed:
            return
        path = os.path.realpath(os.path.join(self.root, report.nodeid.split("::")[0]))
        if not self.events.needs(path):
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
        RETRIES.start_test()
        if nodeid in self.places:
            self.events.enter(self.places[nodeid][0])

    def pytest_runtest_call(self, item):
        case = getattr(item, "_testcase", None)
        if case is not None and item.nodeid in self.places:
            self.watched.add(item.nodeid)
            watch_subtests(case, self.events.subtests_of(*self.places[item.nodeid]), self.skips)

    def pytest_runtest_logreport(self, report):
        if report.nodeid not in self.places or (report.when != "call" and report.passed):
            return
        place = self.places[report.nodeid]
        status = "fail" if report.failed else "pass" if report.passed else "skip"
        # pytest 9 and pytest-subtests spell it differently.
        is_subtest = type(report).__name__.lower() == "subtestreport"
        if is_subtest and report.nodeid not in self.watched:
            self.events.subtests_of(*place).append(status)
        if report.failed or not is_subtest:
            self.events.test(*place, status=status)


class PluginBefore7(PytestPlugin):
    def pytest_ignore_collect(self, path):
        return self.ignores(path)


class PluginSince7(PytestPlugin):
    def pytest_ignore_collect(self, collection_path):
        return self.ignores(collection_path)


def run_pytest(events, args):
    import pytest

    # Not by its version number, which is made up where pytest itself is the project.
    from _pytest.hookspec import pytest_ignore_collect as hook

    sys.path.append(HERE)
    from python_leniency import Lenient

    sys.path.remove(HERE)
    RETRIES.failure = pytest.fail.Exception
    plugin = PluginSince7 if "collection_path" in hook.__code__.co_varnames else PluginBefore7
    skips = (unittest.SkipTest, pytest.skip.Exception)
    folder = os.path.realpath(os.getcwd())
    code = pytest.main(args, plugins=[Lenient(), plugin(events, skips)])
    # A conftest.py that cannot be imported stops pytest before it collects anything.
    never_started = code == USAGE_ERROR and not events.keys
    if never_started:
        events.problem(folder, "unloaded")
    # An internal error leaves the run unfinished.
    if never_started or code in (0, 1, 5):
        events.end()
    events.enter(None)


def titles_of(test):
    if isinstance(test, unittest.FunctionTestCase):
        return [test.shortDescription()]
    return [type(test).__name__, test.id().split(".")[-1]]


class UnittestResult(unittest.TestResult):
    def __init__(self, events, path):
        unittest.TestResult.__init__(self)
        self.events, self.path = events, path

    def startTest(self, test):
        RETRIES.start_test()
        if isinstance(test, unittest.TestCase):
            watch_subtests(test, self.events.subtests_of(self.path, titles_of(test)))

    def record(self, test, status, error=None):
        if error:
            traceback.print_exception(*error)
        test = getattr(test, "test_case", test)
        if isinstance(test, unittest.TestCase):
            self.events.test(self.path, titles_of(test), status)
        elif status == "fail":
            self.events.problem(self.path, "failed")
        elif status == "skip":
            owner = re.match(r"setUpClass \(.*\.(\w+)\)", str(test))
            self.events.test(self.path, [owner.group(1), "(class)"] if owner else ["(module)"], status)

    def addSuccess(self, test):
        self.record(test, "pass")

    def addFailure(self, test, error):
        self.record(test, "fail", error)

    addError = addFailure

    def addSubTest(self, test, subtest, error):
        if error:
            self.record(test, "fail", error)

    def addSkip(self, test, reason):
        print("skipped %s: %r" % (test, reason))
        self.record(test, "skip")

    def addExpectedFailure(self, test, error):
        self.record(test, "skip")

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


def tests_in(module, events, path):
    """Its test classes, and the plain functions that projects wrote for nose or for a runner of their own."""

    def case_of(name, function):
        def run():
            # nose lets a test yield further calls.
            outcome = function()
            for call in outcome if inspect.isgenerator(outcome) else ():
                with subtest(events.subtests_of(path, [name])):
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
            suite = tests_in(import_file(path), events, path)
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


# A worker that multiprocessing spawns runs this file again, with a path on which its neighbours are not found.
if __name__ == "__main__":
    from python_offline import Retries

    RETRIES = Retries()
    # As with `python -m`, the working folder comes first.
    sys.path[0] = os.getcwd()
    with io.open(os.environ.pop("TASKMILL_SETTINGS"), encoding="utf8") as file:
        given = json.load(file)
    run = {"pytest": run_pytest, "unittest": run_unittest, "driver": run_driver}[sys.argv.pop(1)]
    RETRIES.watch()
    run(Events(given), sys.argv[1:])
