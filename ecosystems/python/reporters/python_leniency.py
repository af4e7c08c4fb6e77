"""Lets pytest start although the project's settings name plugins or modules that are not installed."""
import functools
import inspect

import pytest

STRICTNESS = ("strict", "strict_config", "strict_markers")
UNKNOWN_MARKS = "default::pytest.PytestUnknownMarkWarning"


def can_be_imported(warning_filter):
    """Whether the class that a filter such as `ignore::sqlalchemy.exc.SAWarning` names is there."""
    fields = warning_filter.split(":")
    module, _, name = fields[2].strip().rpartition(".") if len(fields) > 2 else ("", "", "")
    try:
        return not module or hasattr(__import__(module, None, None, [name]), name)
    except ImportError:
        return False


def without_options(args, unknown):
    """No plugin can say whether an unknown option takes a value, so a plain word after it goes with it."""
    is_bare = lambda word: word in unknown and "=" not in word
    return [
        word
        for before, word in zip([""] + args, args)
        if word not in unknown and not (is_bare(before) and not word.startswith("-"))
    ]


class Lenient(object):
    def pytest_plugin_registered(self, plugin):
        # Only this one object is changed, as the project may test pytest itself.
        if type(plugin).__name__ != "Config" or not hasattr(plugin, "getini"):
            return
        for check in ("_validate_plugins", "_warn_or_fail_if_strict", "_checkversion"):
            setattr(plugin, check, lambda *args: None)
        getini = plugin.getini

        def lenient_getini(name):
            value = getini(name)
            if name in STRICTNESS:
                return False
            if name == "filterwarnings":
                if hasattr(pytest, "PytestUnknownMarkWarning") and UNKNOWN_MARKS not in value:
                    value.append(UNKNOWN_MARKS)
                # Plugins add to the list that they are given, so a copy is made only where it must be.
                return value if all(map(can_be_imported, value)) else list(filter(can_be_imported, value))
            return value

        plugin.getini = lenient_getini

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self, parser, args):
        # A conftest.py may add options too.
        yield
        unknown = [word for word in parser.parse_known_and_unknown_args(args)[1] if word.startswith("-")]
        if unknown:
            print("no plugin takes these options, so they are dropped: %s" % " ".join(unknown))
            args[:] = without_options(args, unknown)

    def pytest_cmdline_main(self, config):
        for name in STRICTNESS:
            setattr(config.option, name, False)
        # pytest 3 keeps the value that it read before it had seen the option `-o`.
        if "python_files=" in str(getattr(config.option, "override_ini", "")):
            config._inicache.pop("python_files", None)

    def pytest_pycollect_makeitem(self, collector, name, obj):
        """nose lets a test yield further calls, which pytest ran until its version 4. They run as one test."""
        function = getattr(obj, "__func__", obj)
        if hasattr(pytest, "Generator") or not inspect.isfunction(function) or not inspect.isgeneratorfunction(function):
            return None
        if not collector.istestfunction(obj, name):
            return None

        def run_all(*args, **fixtures):
            for call in function(*args, **fixtures):
                call[0](*call[1:])

        # Before pytest 7, a method's collector holds an instance that the test does not get.
        setattr(getattr(collector, "cls", None) or collector.obj, name, functools.wraps(function)(run_all))
        return collector.ihook.pytest_pycollect_makeitem(collector=collector, name=name, obj=run_all)
