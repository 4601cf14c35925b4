"""The package with its generated methods, and the examples, pass mypy --strict."""

import importlib.util
import subprocess
import sys
import unittest
from pathlib import Path

from support import HOME, ROOT

import assay

SCRIPT = """import assay
run = assay.open("run.ppk")
print(len(run.tree(run, depth=2)), len(assay.scaling([run], weak=True)), len(run.rank(n=1)))
run.chart_flame(match="solve").save("flame.svg")
run.top(stat="median")
"""


@unittest.skipUnless(importlib.util.find_spec("mypy"), "needs mypy")
class Types(unittest.TestCase):
    def test_only_the_mistake_is_found(self):
        (HOME / "script.py").write_text(SCRIPT)
        files = Path(assay.__file__).parent, ROOT / "data" / "examples", HOME / "script.py"
        command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir=/dev/null", *files]
        printed = subprocess.run(command, capture_output=True, text=True, cwd=HOME).stdout
        errors = [line for line in printed.splitlines() if ": error: " in line]
        self.assertEqual(len(errors), 1, printed)
        self.assertIn('script.py:5: error: Argument "stat"', errors[0])
