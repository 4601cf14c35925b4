"""The example scripts give PerfExplorer's results, and the manual's code runs."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from support import FAST, HOME, ROOT, SAMPLES, SLOW, cli_rows, write_profile

EXAMPLES = ROOT / "data" / "examples"
SHARED = Path(os.environ["REFERENCES"])
FIGURES = "mean", "max", "min", "stddev"

# In place of the window, which needs a display, the command opens the same files.
TUTORIAL_SHELL = """set -e
exec 2>&1
assay-cli() { "$ASSAY_CLI" "$@"; }
assay() { for file; do assay-cli info "$file" >/dev/null; done; }
"""


def run_python(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd=HOME).stdout


def read_imbalance(*arguments):
    """By subset and phase: threads, inclusive, mean, max, min, stddev and ratio."""
    lines = run_python(EXAMPLES / "load-imbalance.py", *arguments).split("\n\n")[1].splitlines()
    rows = (line.split(maxsplit=8) for line in lines[1:])
    return {(row[0], "".join(row[8:])): [float(cell) for cell in row[1:8]] for row in rows}


class Examples(unittest.TestCase):
    def check_close(self, got, expected, digits):
        self.assertEqual(len(got), len(expected))
        for one, other in zip(got, expected):
            self.assertAlmostEqual(one, other, delta=10**-digits)

    def test_power_model(self):
        _, *lists = run_python(EXAMPLES / "power-model.py", SLOW, FAST).split("\n\n")
        got = [
            (name, *line.split())
            for name, text in zip(("joules", "flop_per_joule"), lists)
            for line in text.splitlines()[1:]
        ]
        text = Path(__file__).with_name("power-listings.csv").read_text()
        expected = list(csv.reader(text.splitlines()[2:]))
        self.assertEqual([row[:2] for row in got], [tuple(row[:2]) for row in expected])
        for row, reference in zip(got, expected):
            self.check_close([*map(float, row[2:4])], [*map(float, reference[2:])], 3)

    def test_a_bad_file_gets_one_line(self):
        for script, *paths in ("load-imbalance.py", "nope"), ("power-model.py", SLOW, "nope"):
            command = [sys.executable, EXAMPLES / script, *paths]
            ended = subprocess.run(command, capture_output=True, text=True, cwd=HOME, check=False)
            self.assertEqual(ended.returncode, 1)
            self.assertRegex(ended.stderr, r"\A.*nope.*\n\Z")

    def test_load_imbalance(self):
        busy, idle = {"solve": 3e6, "MPI_Wait()": 1e6}, {"mesh": 1e6, "MPI_Wait()": 3e6}
        rows = read_imbalance(write_profile("uneven", [busy] * 4 + [idle] * 4))
        self.assertEqual(list(rows), [("all", ""), ("0", ""), ("1", "")])
        self.check_close(rows["all", ""], [8, 4, 2, 3, 1, (8 / 7) ** 0.5, 2 / 3], 4)
        self.check_close(rows["1", ""], [4, 4, 1, 1, 1, 0, 1], 4)

    @unittest.skipUnless((SHARED / "expected").exists(), "the real profiles are not here")
    def test_load_imbalance_of_real_profiles(self):
        references = sorted((SHARED / "expected" / "analysis").glob("pipeline-*.json"))
        self.assertTrue(references)
        for reference in (json.loads(path.read_text()) for path in references):
            has_phases = any(group.get("phases") for group in reference["groups"])
            prefix = [reference["phase_prefix"]] if has_phases else []
            rows = read_imbalance(SHARED / "corpus" / reference["file"], *prefix)
            for group in reference["groups"]:
                with self.subTest(file=reference["file"], group=group["id"]):
                    self.check_group(rows, group)

    def check_group(self, rows, group):
        subset = "all" if group["id"] < 0 else str(group["id"])
        expected = {"": {"inclusive": group["inclusive"], **group["computation"]}}
        for cells in group.get("phases", []):
            expected[cells[0]] = dict(zip(group["phase_columns"], cells))
        if group.get("phases"):
            expected["(average)"] = group["phase_average"]
        for phase, figures in expected.items():
            seconds = [figures[name] / 1e6 for name in ("inclusive", *FIGURES)]
            self.check_close(
                rows[subset, phase], [len(group["threads"]), *seconds, figures["ratio"]], 4
            )

    def test_the_manual(self):
        shutil.copytree(SAMPLES, HOME, dirs_exist_ok=True)
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
        output = run_python("-Werror::UserWarning", "-c", "\n".join(blocks))
        self.assertIn("B is 10.1 % faster", output)
        self.assertIn("MIPS", (HOME / "mips.svg").read_text())


class Tutorials(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        shutil.copytree(SAMPLES, HOME / ".local/share/assay/samples")

    def follow(self, name: str) -> list[tuple[str, str]]:
        """Runs the page's commands in one shell. Gives each shown output with the real one."""
        page = (ROOT / "docs" / f"tutorial-{name}.md").read_text()
        script, shown = TUTORIAL_SHELL, []
        for kind, block in re.findall(r"^```(sh|console)\n(.*?)^```", page, re.S | re.M):
            if kind == "sh":
                script += block.replace(" &\n", "\n")
                continue
            for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
                # A command whose status the page shows is allowed to fail.
                command = command.replace("; echo $?", " && echo 0 || echo $?")
                script += f"printf '\\f'\n{command}\nprintf '\\f'\n"
                shown.append(output)
        ended = subprocess.run(
            ["bash", "-c", script], stdout=subprocess.PIPE, text=True, cwd=HOME, check=False
        )
        self.assertEqual(ended.returncode, 0, ended.stdout)
        self.assertTrue(shown)
        return list(zip(shown, ended.stdout.split("\f")[1::2], strict=True))

    def test_the_outputs_are_real(self) -> None:
        for name in "mpi", "counters", "ci":
            for shown, real in self.follow(name):
                # The pages wrap long lines, and have “…” for what they leave out.
                parts = (re.escape(" ".join(part.split())) for part in shown.split("…"))
                self.assertRegex(" ".join(real.split()), f"^{'.*'.join(parts)}$")

    def test_a_program_is_recorded(self) -> None:
        command = [os.environ["ASSAY_CLI"], "record", "-o", "/dev/null", "true"]
        probe = subprocess.run(command, capture_output=True, text=True, check=False)
        if probe.returncode != 0 or "There are no call stacks" in probe.stderr:
            self.skipTest("the machine does not allow sampling")

        (_, lines), (_, explanation) = self.follow("program")
        self.assertIn("Line", lines)
        self.assertIn("B − A", explanation)
        folder = HOME / "assay-tutorial"
        self.assertIn("pairs[column][row]", (folder / "word-count.c").read_text())
        rows = cli_rows("lines", folder / "before.assay", "--event", "weigh_pairs", "-n", 0)
        self.assertTrue({133, 134} & {row["line"] for row in rows})
