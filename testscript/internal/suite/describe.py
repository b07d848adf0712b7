"""Evaluates lit's configuration files with the user's lit package, and prints the tests and their settings as JSON.

The request is one line of JSON on standard input, and the answer is one line. The script then waits for the end of
its input, so that what a configuration has set up, and its atexit handlers, last until the tests have run.
"""
import inspect
import json
import os
import sys

EXIT_WITHOUT_LIT = 3

request = json.loads(sys.stdin.buffer.readline())
# `python3 -c` would look in the working directory first, where a folder may be called lit.
sys.path = [entry for entry in [request["package"], *sys.path] if entry]
try:
    import lit.discovery
    import lit.formats
    import lit.LitConfig
except ImportError:
    sys.exit(EXIT_WITHOUT_LIT)


def make_lit_config():
    # The constructor's required arguments differ between releases. Those not named here are switches.
    values = {
        "progname": "lithe",
        "path": request["path"] or [],
        "params": dict(param.partition("=")[::2] for param in request["params"] or []),
        "isWindows": os.name == "nt",
        "valgrindArgs": [],
        "order": "lexical",
        "diagnostic_level": "note",
    }
    parameters = inspect.signature(lit.LitConfig.LitConfig).parameters
    return lit.LitConfig.LitConfig(**{
        name: values.get(name, False) for name, p in parameters.items() if name in values or p.default is p.empty})


def describe_config(config, lit_config):
    form = config.test_format
    is_shell = getattr(type(form), "execute", None) is lit.formats.ShTest.execute
    substitutions = [*getattr(form, "extra_substitutions", []), *config.substitutions]
    retries = getattr(config, "test_retry_attempts", 0)
    return {
        "format": "" if is_shell else type(form).__name__,
        "unsupported": bool(config.unsupported),
        "externalShell": bool(getattr(form, "execute_external", False)),
        "preamble": list(getattr(form, "preamble_commands", [])),
        "limitToFeatures": sorted(config.limit_to_features),
        "features": sorted(map(str, config.available_features)),
        "substitutions": [[str(a), str(b)] for a, b in substitutions],
        "env": ["%s=%s" % item for item in config.environment.items()],
        "pipefail": bool(config.pipefail),
        "recursionLimit": config.recursiveExpansionLimit or 0,
        "retries": retries or 0,
        "timeout": getattr(config, "maxIndividualTestTime", 0) or lit_config.maxIndividualTestTime,
    }


def group_of(test):
    group = test.config.parallelism_group
    return repr(group(test) if callable(group) else group)


def main():
    # Whatever a configuration or its subprocesses print must not mix with the answer.
    answer = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout.reconfigure(line_buffering=True)
    lit_config = make_lit_config()
    configs, numbers, tests, empty, suite_cache, config_cache = [], {}, {}, [], {}, {}
    for path in request["inputs"]:
        found = list(lit.discovery.getTests(path, lit_config, suite_cache, config_cache)[1])
        if not found:
            empty.append(path)
        for test in found:
            if id(test.config) not in numbers:
                numbers[id(test.config)] = len(configs)
                configs.append(test.config)
            tests[id(test.suite), tuple(test.path_in_suite)] = {
                "suite": test.suite.name,
                "root": os.path.abspath(test.suite.source_root),
                "name": "/".join(test.path_in_suite),
                "path": os.path.abspath(test.getSourcePath()),
                "dir": os.path.dirname(os.path.abspath(test.getExecPath())),
                "config": numbers[id(test.config)],
                "group": group_of(test),
            }
    if lit_config.numErrors:
        sys.exit("the configuration reported errors")
    with answer:
        print(json.dumps({
            "configs": [describe_config(config, lit_config) for config in configs],
            "tests": list(tests.values()),
            "groups": {repr(group): size for group, size in lit_config.parallelism_groups.items() if size},
            "empty": empty,
        }), file=answer)
    sys.stdin.buffer.read()


main()
