"""Every analysis gives the same through every front, with its defaults and with each parameter
changed. The analyses are found from the command's help, so a new one is tried unasked."""

import inspect
import json
import os
import re
import subprocess
import typing
import unittest
import warnings

from support import BETTER_PHONE, FAST, HOME, PHONE, SAMPLES, SLOW, run_cli, write_profile

import assay

MHZ = 434
OTHER_COMMANDS = "report", "regroup", "convert", "record", "events", "library"
# Python has these in open(), select() and save().
OTHER_OPTIONS = set("help output format size dark mhz model thread threads from to".split())
OPTION_OF = {"n": "number", "features": "feature", "n_features": "features", "with_event": "with"}
# Values that the inputs below have something for.
TEXTS = {
    "metric": "2 * TIME", "feature_metric": "2 * TIME", "with_metric": "TIME * TIME",
    "event": "solve", "with_event": "mesh", "features": "mesh", "group": "MPI", "phases": "auto",
    "parameter": "1,2,3,4,5",
    "order": "name", "against": "threads", "show": "threads", "sort": "time",
    "focus": "solve", "hide": "MPI", "fold": "MPI",
    "pattern": "Mine=*s*", "series": "cycles", "facts": "Event", "rules": str(HOME / "mine.drl"),
    "threads_a": "0", "threads_b": "1", "follow": "worst",
}
REQUIRED = {
    "correlate": ["event"], "chart correlation": ["event", "with_event"], "chart event": ["event"],
}


def write_run(n_ranks):
    steps = {f"Iteration {step}": 50 + step for step in range(4)}
    paths = {"main => solve": 100, "main => mesh": 100}
    paths |= {"[SAMPLE] loop": 30, "main => [SAMPLE] loop": 30}
    paths |= {"[SAMPLE] solve [{a.c} {3}]": 20, "[SAMPLE] solve [{a.c} {4}]": 10}
    return write_profile(f"on-{n_ranks}", [
        {"solve": 900 - 400 * (rank % 2) + rank, "mesh": 100 + 9 * rank, "MPI_Wait()": 200 + rank,
         **steps, **paths}
        for rank in range(n_ranks)
    ])


def write_trace():
    """In OTF: a call on each of two ranks, with a message between them, and a counter."""
    (HOME / "t.otf").write_text("1:1,2\n")
    (HOME / "t.0.def").write_text(
        'DTR3e8\nDP1NM"A"\nDP2NM"B"\nDFG1NM"MPI"\nDF1G1NM"MPI_Send"\nDF2G1NM"MPI_Recv"\n'
        'DCNT1G0NM"cycles"P0U""\n'
    )
    (HOME / "t.1.events").write_text(
        "1\n*1\nCNT1V0\n1\n*2\nE2\n2\n*1\nE1\nS2L10T0C0\n"
        "5\n*2\nR1L10T0C0\n6\n*1\nL1\nCNT1V9\n9\n*2\nL2\n"
    )
    return HOME / "t.otf"


(HOME / "mine.drl").write_text('rule "All" when Event() then System.out.println("one"); end')
# With the function that the values above name.
SAMPLED = HOME / "sampled.assay"
RECORDED = (SAMPLES / "recorded-word-count.assay").read_text()
SAMPLED.write_text(RECORDED.replace("weigh_pairs", "solve"))
SMALL, LARGE = write_run(4), write_run(8)
SIZES = SMALL, LARGE, write_run(2), write_run(3), write_run(6)
PAIRS = [(LARGE, SMALL), (SLOW, FAST), (PHONE, BETTER_PHONE)]
if os.environ.get("ASSAY_HAS_OTF") == "true":
    PAIRS.append((write_trace(),) * 2)


def list_commands():
    usage = r"^  ([a-z-]+(?: [a-z][a-z-]+)?) (\S+(?: \[?B\]?)?)"
    found = re.findall(usage, run_cli("--help"), re.M)
    return {name: files for name, files in found if name.split()[0] not in OTHER_COMMANDS}


def list_options(command):
    return set(re.findall(r"^  (?:-\w, )?--([\w-]+)", run_cli(*command.split(), "--help"), re.M))


def find_function(command):
    name = re.sub("[ -]", "_", command)
    for function in (getattr(owner, prefix + name, None)
                     for owner in (assay.Trial, assay) for prefix in ("", "list_")):
        if inspect.isfunction(function):
            return function
    raise AssertionError(f"Python lacks {command}")


def name_option(keyword):
    return OPTION_OF.get(keyword, keyword.replace("_", "-"))


def change(parameter):
    """Values other than the default."""
    kinds = parameter.annotation, *typing.get_args(parameter.annotation)
    for kind in kinds:
        if typing.get_origin(kind) is typing.Literal:
            return [choice for choice in typing.get_args(kind) if choice != parameter.default]
    for kind, value in (bool, True), (int, 2), (float, 0.25):
        if kind in kinds:
            return [value]
    return [TEXTS.get(parameter.name, "s")]

# A front returns a table's rows or a chart's SVG, and None where it refuses.


def through_command(command, files, values):
    is_chart = command.startswith("chart ")
    words = [os.environ["ASSAY_CLI"], *command.split(), *files]
    words += ["-o", HOME / "command.svg"] if is_chart else ["--format=json"]
    words += [f"--mhz={MHZ}"] * (files[0] == PHONE and "mhz" in list_options(command))
    for keyword, value in values.items():
        words.append(f"--{name_option(keyword)}" + ("" if value is True else f"={value}"))
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode in (0, 1, 2, 3), done.stderr
    if done.returncode != 0:
        return None
    if is_chart:
        return (HOME / "command.svg").read_text()
    rows = json.loads(done.stdout)
    return rows if isinstance(rows, list) else [rows]


def through_python(command, files, values):
    function = find_function(command)
    trials = [assay.open(file, mhz=MHZ if file == PHONE or file == BETTER_PHONE else None)
              for file in files]
    try:
        is_of_set = "trials" in inspect.signature(function).parameters
        result = function(*[trials] if is_of_set else trials, **values)
    except assay.Error:
        return None
    if isinstance(result, assay.Table):
        return list(result)
    result.save(HOME / "script.svg")
    return (HOME / "script.svg").read_text()


# tests/app/test-general-page.c holds the window against the command.
FRONTS = [through_command, through_python]


class Fronts(unittest.TestCase):
    maxDiff = 1000

    def setUp(self):
        warnings.simplefilter("ignore", assay.AssayWarning)

    def compare(self, command, files, values):
        first, *others = (front(command, files, values) for front in FRONTS)
        for other in others:
            self.assertTrue(first == other, f"{command} {files} {values}: {str(other)[:200]}")
        return first

    def check(self, command, operands):
        options = list_options(command) - OTHER_OPTIONS
        parameters = [
            parameter for parameter in inspect.signature(find_function(command)).parameters.values()
            if name_option(parameter.name) in options
        ]
        self.assertEqual({name_option(parameter.name) for parameter in parameters}, options)

        usual = {keyword: TEXTS[keyword] for keyword in REQUIRED.get(command, ())}
        counts = {"FILE": [1], "A [B]": [1, 2]}.get(operands, [2])
        pairs = PAIRS + [(SAMPLED,) * 2] * (command in ("chart counters", "lines"))
        inputs = [pair[:count] for pair in pairs for count in counts]
        inputs = [SIZES] if command.endswith("model") else inputs
        answered = [files for files in inputs if self.compare(command, files, usual) is not None]
        if not answered and len(PAIRS) < 4:
            self.skipTest("it takes an event trace")
        self.assertTrue(answered, "no input suits it")
        for parameter in parameters:
            for value in change(parameter):
                values = {**usual, parameter.name: value}
                splits = parameter.name.startswith("threads_")
                suited = [files[:1] for files in answered] if splits else answered
                # A refusal is compared too, but some input has to give an answer.
                self.assertTrue(
                    any(self.compare(command, files, values) is not None for files in suited),
                    f"no input suits {values}",
                )

    @unittest.skipIf(len(PAIRS) < 4, "it takes an event trace")
    def test_a_trace_with_counters_still_has_metrics(self):
        run_cli("report", PAIRS[3][0], "--metric=TIME_PER_CALL", "-o", HOME / "report.html")
        self.assertIn("TIME_PER_CALL", (HOME / "report.html").read_text())

    @unittest.skipIf(len(PAIRS) < 4, "it takes an event trace")
    def test_the_metrics_of_a_trace_include_its_series(self):
        rows = through_command("metrics", PAIRS[3][:1], {})
        self.assertEqual([row["metric"] for row in rows].count("cycles"), 2)

    def test_the_commands_are_found(self):
        self.assertLessEqual({"top", "compare", "chart top"}, set(list_commands()))

    def test_repeated_runs(self):
        runs = [write_profile(f"run-{i}", [{"solve": 100 * (1 + i // 3) + i}]) for i in range(6)]
        a, b = (assay.repeats(map(assay.open, side)) for side in (runs[:3], runs[3:]))
        for command in "compare", "explain", "diagnose":
            rows = through_command(command, [*runs[:3], "--vs", *runs[3:]], {})
            self.assertEqual(list(getattr(a, command)(b)), rows)
        self.assertIs(a.compare(b)[0]["within_noise"], False)

    @unittest.skipIf(len(PAIRS) < 4, "it takes an event trace")
    def test_no_repeat_is_left_outside_a_range(self):
        trace = assay.open(PAIRS[3][0])
        both, part = assay.repeats([trace, trace]), trace.select(end=0.004)
        self.assertRaisesRegex(assay.Error, "repeated", both.select, end=0.004)
        self.assertRaisesRegex(assay.Error, "repeated", assay.repeats, [part, trace])


for _command, _operands in list_commands().items():
    setattr(Fronts, f"test_{_command}".replace(" ", "_"),
            lambda self, command=_command, operands=_operands: self.check(command, operands))
