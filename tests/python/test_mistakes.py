"""A mistake is an exception that names it, and never the end of the interpreter."""

import math
import subprocess
import sys
import unittest

from support import HOME, PHONE, SLOW, write_profile

import assay


class Mistakes(unittest.TestCase):
    def setUp(self):
        self.profile, self.trace = assay.open(SLOW), assay.open(PHONE)

    def fails(self, message, function, *arguments, **options):
        with self.subTest(message), self.assertRaisesRegex(assay.Error, message):
            function(*arguments, **options)

    def test_opening(self):
        (HOME / "letter.txt").write_text("Dear reader")
        self.fails("gone.ppk", assay.open, HOME / "gone.ppk")
        self.fails("letter.txt", assay.open, HOME / "letter.txt")
        self.fails("a/b/c", assay.open, "lib:a/b/c")
        self.fails("speed", assay.open, PHONE, mhz=-1)
        self.fails("mhz is not a number", assay.open, PHONE, mhz=math.nan)

    def test_a_speed_that_the_trace_rules_out(self):
        with self.assertWarnsRegex(assay.AssayWarning, "20 MHz cannot be .* at least"):
            assay.open(PHONE, mhz=20)

    def test_a_table_is_not_saved_over_its_trial(self):
        counts = "0.1,5,,page-faults,100,100.00,,\n0.2,7,,page-faults,100,100.00,,\n"
        (HOME / "counts.csv").write_text(counts)
        for name in "samples", "counters", "info", "diagnose", "formulas", "list_metadata":
            table = getattr(assay.open(HOME / "counts.csv"), name)()
            self.fails("holds the data", table.save, HOME / "counts.csv")
            del table
        self.assertEqual((HOME / "counts.csv").read_text(), counts)

    def test_a_rule_file_of_which_no_rule_runs(self):
        (HOME / "odd.drl").write_text('rule "Odd" when Odd() then end')
        self.fails("every rule has an error", self.profile.diagnose, rules=HOME / "odd.drl")

    def test_names_cannot_steer_the_terminal(self):
        name = "f\x1b[2J\x9b"
        before = write_profile(name, [{name: 5}])
        (before / "profile.1.0.0").write_text(f'1 templated_functions\n#\n"f" {name}\n')
        with self.assertWarns(assay.AssayWarning) as warned:
            trial = assay.open(before)
        with self.assertRaises(assay.Error) as failed:
            assay.open(before / "gone")
        other = assay.open(write_profile(name + "2", [{name: 9000}]))
        tables = [trial.rank(), trial.compare(other), trial.explain(other), other.diagnose()]
        for shown in [warned.warning, failed.exception, trial, *tables]:
            self.assertNotRegex(str(shown), "[\x1b\x9b]")
        self.assertIn(name, trial.rank()["event"])

    def test_options(self):
        rank, cluster = self.profile.rank, self.profile.cluster
        self.fails("by takes exclusive.inclusive.calls, not “size”", rank, by="size")
        self.fails("stat takes", rank, stat="median")
        self.fails("kind takes", rank, kind="")
        self.fails("n takes a whole number from 0", rank, n=-1)
        self.fails("n takes", self.profile.power, n=-1)
        self.fails("n takes", self.profile.explain, self.profile, n=-1)
        self.fails("NOPE", rank, "NOPE")
        self.fails("has no group “IO”", rank, group="IO")
        self.fails("epsilon", cluster, epsilon=0)
        self.fails("k_means", cluster, k_means=1000)
        self.fails("min_points", cluster, min_points=0)
        self.fails("nowhere", cluster, features=["nowhere"])
        self.fails("nowhere", self.profile.threads, "nowhere")
        self.fails("sum_groups goes without group", rank, sum_groups=True, group="MPI")
        self.fails("two trials", assay.scaling, [])

    def test_selections(self):
        self.fails("4", self.profile.select, threads=[4])
        self.fails("-1", self.profile.select, threads=[-1])
        self.fails("empty", self.profile.select, threads=[])
        self.fails("before end", self.trace.select, start=2, end=1)
        self.fails("outside the trace", self.trace.select, start=100)
        self.fails("outside the trace", self.trace.select(end=2).select, start=3)
        self.fails(SLOW.name, self.profile.select, start=1)
        self.fails(PHONE.name, self.trace.select, threads=[0])

    def test_formulas(self):
        self.fails("NOPE", self.profile.derive, "Mine", "NOPE + 1")
        self.fails("preset", self.profile.derive, "IPC", "PAPI_TOT_INS")

    def test_the_wrong_kind_of_trial(self):
        for name in "rank", "threads", "cluster", "imbalance", "power":
            self.fails(PHONE.name, getattr(self.trace, name))
        for name in "counters", "samples", "phases":
            self.fails(SLOW.name, getattr(self.profile, name))
        for name in "compare", "explain":
            self.fails(PHONE.name, getattr(self.profile, name), self.trace)
        self.fails(PHONE.name, assay.scaling, [self.profile, self.trace])

    def test_the_wrong_type(self):
        self.assertRaisesRegex(TypeError, "expected a Trial", self.profile.compare, str(SLOW))
        self.assertRaises(TypeError, self.profile.rank, n="five")
        self.assertRaises(TypeError, self.profile.select, threads=[0.5])

    def test_saving(self):
        table = self.profile.rank()
        self.fails(".csv or .json", table.save, HOME / "top.xlsx")
        self.fails("png", table.save_chart, HOME / "top.gif")
        self.fails("width", table.save_chart, HOME / "top.png", size=(1, 500))
        self.fails("no-folder", table.save_chart, HOME / "no-folder" / "top.png")
        self.fails("no chart", self.profile.diagnose().save_chart, HOME / "top.png")
        self.fails("mhz=", self.trace.counters(series="mips").save_chart, HOME / "top.png")
        self.assertEqual(list(HOME.glob("top.*")), [])

    def test_a_python_without_pygobject_is_told_what_to_do(self):
        script = "import sys; sys.modules['gi'] = None; import assay"
        run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
        self.assertIn(f"Assay needs PyGObject, which {sys.executable} lacks", run.stderr)

    def test_a_cut_file_warns_at_the_script(self):
        (HOME / "cut.pec").write_bytes(PHONE.read_bytes()[:5002])
        with self.assertWarnsRegex(assay.AssayWarning, "cut.pec: ") as caught:
            trace = assay.open(HOME / "cut.pec")
        self.assertEqual(caught.filename, __file__)
        self.assertEqual(trace.samples()[0], self.trace.samples()[0])

    def test_missing_phases_warn(self):
        with self.assertWarnsRegex(assay.AssayWarning, "Iteration"):
            self.assertEqual(len(self.profile.imbalance(phases="Iteration")), 1)
