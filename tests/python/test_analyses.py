"""Each analysis gives what the command does, or what can be worked out by hand."""

import unittest

from support import BETTER_PHONE, FAST, HOME, PHONE, SLOW, cli_rows, run_cli, write_profile

import assay

TWO_KINDS = write_profile(
    "two-kinds",
    [{"solve": 900 + rank, "mesh": 100, "MPI_Wait()": 200} for rank in range(4)]
    + [{"solve": 100, "mesh": 500 + rank, "MPI_Wait()": 600} for rank in range(4)],
)


class AsTheCommand(unittest.TestCase):
    def setUp(self):
        self.slow, self.fast = assay.open(SLOW), assay.open(FAST)
        self.phone, self.better = (assay.open(path, mhz=434) for path in (PHONE, BETTER_PHONE))

    def check(self, table, *arguments):
        self.assertGreater(len(table), 0)
        self.assertEqual(list(table), cli_rows(*arguments))

    def test_a_location_stands_for_its_runs(self) -> None:
        (HOME / "nights").mkdir()
        for night in range(1, 11):
            write_profile(f"nights/{night}", [{"solve": 1000 + 500 * (night > 6) + night % 3}])
        run_cli("library", "add", HOME / "nights", "--as", "nights/all")
        for runs in HOME / "nights", "lib:nights/all", list((HOME / "nights").iterdir()):
            self.check(assay.trend(runs), "trend", HOME / "nights")
            self.check(assay.trials(runs), "trials", HOME / "nights")
        self.assertIn("rises by 50 % at 7", assay.trend("lib:nights/all").summary)
        self.assertRaisesRegex(assay.Error, "limit", assay.trend, "lib:nights/all", fail_above=5)

    def check_chart(self, table, *arguments):
        table.save_chart(HOME / "script.svg")
        run_cli("chart", *arguments, "-o", HOME / "command.svg")
        self.assertEqual((HOME / "script.svg").read_text(), (HOME / "command.svg").read_text())

    def test_rank(self):
        self.check(self.slow.rank(), "top", SLOW)
        self.check(
            self.slow.rank("IPC", n=0, by="inclusive", stat="max", callers_only=True,
                           callpaths=True, kind="all", match="o"),
            "top", SLOW, "--metric=IPC", "-n", 0, "--by=inclusive", "--stat=max",
            "--callers-only", "--callpaths", "--kind=all", "--match=o",
        )
        self.check(self.slow.rank(group="mpi"), "top", SLOW, "--group=MPI")
        self.check_chart(self.slow.rank(n=5), "top", SLOW, "-n", 5)

    def test_select(self):
        self.check(self.slow.select(threads=[1, 3]).rank(), "top", SLOW, "--threads=1,3")
        self.check(self.slow.rank(), "top", SLOW)
        part = self.phone.select(start=1.1).select(end=19)
        arguments = "counters", PHONE, "--mhz=434", "--from=1.1", "--to=19"
        self.check(part.counters(), *arguments)
        self.check_chart(part.counters(series="mips"), *arguments, "--series=mips")

    def test_a_second_selection_replaces_the_first(self):
        other = self.slow.select(threads=[2, 3]).select(threads=[0])
        self.check(other.rank(), "top", SLOW, "--threads=0")
        wider = self.phone.select(start=10, end=20).select(start=1, end=15)
        self.check(wider.counters(), "counters", PHONE, "--mhz=434", "--from=1", "--to=15")

    def test_threads(self):
        self.check(self.slow.threads(), "threads", SLOW)
        self.check(self.slow.threads("limiter"), "threads", SLOW, "--event=limiter")
        self.check_chart(self.slow.threads("limiter"), "event", SLOW, "--event=limiter")

    def test_compare(self):
        self.check(self.slow.compare(self.fast, "IPC"), "compare", SLOW, FAST, "--metric=IPC")
        self.check_chart(self.slow.compare(self.fast), "compare", SLOW, FAST)
        self.check(self.phone.compare(self.better), "compare", PHONE, BETTER_PHONE, "--mhz=434")
        self.check_chart(
            self.phone.compare(self.better), "compare", PHONE, BETTER_PHONE, "--mhz=434"
        )

    def test_explain(self):
        table = self.slow.explain(self.fast, n=3)
        self.check(table, "explain", SLOW, FAST, "-n", 3)
        self.assertEqual(f"{table}\n", run_cli("explain", SLOW, FAST, "-n", 3))
        self.check_chart(table, "explain", SLOW, FAST, "-n", 3)

    def test_imbalance(self):
        table = assay.open(TWO_KINDS).imbalance(clusters=True)
        self.check(table, "imbalance", TWO_KINDS, "--clusters")
        self.check_chart(table, "threads", TWO_KINDS)

    def test_power(self):
        self.check(self.slow.power(), "power", SLOW)
        self.check_chart(self.slow.power(n=10), "power", SLOW)
        self.assertEqual(self.slow.power(whole_run=True)[0], cli_rows("power", SLOW, "--whole-run"))

    def test_diagnose(self):
        self.check(assay.open(TWO_KINDS).diagnose(), "diagnose", TWO_KINDS)
        self.check(self.fast.diagnose(self.slow), "diagnose", FAST, SLOW)

    def test_phases(self):
        self.check(self.phone.phases(), "phases", PHONE, "--mhz=434")
        pair = PHONE, BETTER_PHONE, "--mhz=434"
        self.check(self.phone.explain(self.better), "explain", *pair)
        by_work = self.phone.compare(self.better, x_axis="instructions")
        self.check_chart(by_work, "compare", *pair, "--x-axis=instructions")

    def test_samples(self):
        self.check(self.phone.samples(), "samples", PHONE, "--mhz=434")


class ByHand(unittest.TestCase):
    def test_trial(self):
        trial = assay.open(SLOW)
        self.assertEqual((trial.name, trial.format), (SLOW.name, cli_rows("info", SLOW)["format"]))
        self.assertLessEqual({"PAPI_TOT_INS", "IPC"}, set(trial.metrics))
        whole_run = [row for row in cli_rows("metadata", PHONE) if row["thread"] is None]
        self.assertEqual(assay.open(PHONE).metadata, {r["key"]: r["value"] for r in whole_run})

    def test_a_cluster_selects_its_threads(self):
        trial = assay.open(TWO_KINDS)
        for table in trial.cluster(), trial.cluster(k_means=2, features="mesh"):
            clusters = list(table["cluster"])
            self.assertEqual(clusters, clusters[:1] * 4 + [1 - clusters[0]] * 4)
        top = trial.select(threads=table["thread"][4:]).rank(match="mesh")[0]
        self.assertEqual(top["exclusive"], 501.5)

    def test_only_cluster_clusters_by_its_metric(self):
        trial, flat = assay.open(TWO_KINDS), "0 * TIME"
        self.assertEqual(len(set(trial.clusters(flat)["cluster"])), 2)
        self.assertEqual(len(set(trial.cluster(flat)["cluster"])), 1)

    def test_a_limit_that_is_exceeded_raises(self):
        slow, fast = assay.open(SLOW), assay.open(FAST)
        self.assertEqual(len(slow.compare(fast, fail_above=5)), 10)
        self.assertRaisesRegex(assay.Error, "slower", fast.compare, slow, fail_above=5)

    def test_a_limit_is_on_the_run_time_unless_a_statistic_is_chosen(self):
        even = assay.open(write_profile("even", [{"f": 100}, {"f": 100}]))
        uneven = assay.open(write_profile("uneven", [{"f": 130}, {"f": 70}]))
        self.assertRaisesRegex(assay.Error, "30.00 % slower", even.compare, uneven, fail_above=5)
        self.assertEqual(len(even.compare(uneven, stat="mean", fail_above=5)), 2)

    def test_a_formula_serves_both_sides(self):
        trial = assay.open(TWO_KINDS)
        doubled = trial.select(threads=[0]).derive("Twice", "2 * TIME")
        row = doubled.compare(trial.select(threads=[4]), "Twice", match="solve")[0]
        self.assertEqual((row["a"], row["b"]), (1800, 200))
        self.assertNotIn("Twice", trial.metrics)

    def test_each_side_keeps_its_own_formula(self):
        trial = assay.open(TWO_KINDS).select(threads=[0])
        a, b = trial.derive("More", "2 * TIME"), trial.derive("More", "3 * TIME")
        row = a.compare(b, "More", match="solve")[0]
        self.assertEqual((row["a"], row["b"]), (1800, 2700))

    def test_a_derived_series_is_a_column(self):
        trace = assay.open(PHONE).derive("Twice", "3 * cycles").derive("Twice", "2 * cycles")
        samples = trace.select(end=0.1).samples()
        self.assertEqual(samples.columns.count("Twice"), 1)
        self.assertEqual(list(samples["Twice"]), [2 * count for count in samples["cycles"]])

    def test_rules_of_a_file(self):
        rules = HOME / "mine.drl"
        rules.write_text(
            'rule "Meshing" when $e : Event(name == "mesh") then System.out.println("here"); end'
        )
        findings = assay.open(TWO_KINDS).diagnose(rules=rules)
        self.assertEqual([(row["rule"], row["message"]) for row in findings], [("Meshing", "here")])

    def test_scaling_of_stored_trials(self):
        for size, time in (2, 1000), (4, 625):
            run = write_profile(f"on-{size}", [{"solve": time}] * size)
            run_cli("library", "add", run, "--as", f"app/sizes/{size}")
        stored = assay.library("app/sizes")
        table = assay.scaling(assay.open(row["name"]) for row in stored)
        self.assertEqual(list(table["speedup"]), [1, 1.6])
        self.assertEqual(list(table["efficiency"]), [1, 0.8])
        table.save_chart(HOME / "scaling.svg")
        self.assertIn("Speedup", (HOME / "scaling.svg").read_text())
        self.assertEqual(len(assay.library(search="no-such-word")), 0)
