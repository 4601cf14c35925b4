"""The command and the package here are built with one more file, most-called.c, and its entry."""

import os
import pydoc
import subprocess
import sys
import unittest
from pathlib import Path

from support import HOME, ROOT, SLOW, cli_rows, run_cli

import assay

CLI = os.environ["ASSAY_CLI"]


class NewAnalysis(unittest.TestCase):
    def test_the_command_has_its_table_and_chart(self):
        self.assertEqual(cli_rows("most-called", SLOW), cli_rows("top", SLOW, "--by=calls")[:3])
        self.assertEqual(len(cli_rows("most-called", SLOW, "--places=2", "--thread=1")), 2)
        run_cli("chart", "most-called", SLOW, "-o", HOME / "calls.svg")
        self.assertIn("Calls", (HOME / "calls.svg").read_text())

    def test_help_and_the_manual_page_list_it(self):
        self.assertRegex(run_cli("--help"), "chart most-called FILE -o OUT +Draw the most called")
        self.assertRegex(run_cli("most-called", "--help"), "--places=N +How many winners")
        maker, template = ROOT / "build-aux/make-man-page", ROOT / "data/man/assay-cli.1.in"
        page = subprocess.check_output([sys.executable, maker, CLI, template], text=True)
        self.assertIn("List the most called events", page)

    @unittest.skipUnless(Path("/usr/share/bash-completion").exists(), "needs bash-completion")
    def test_it_is_completed(self):
        script = """. /usr/share/bash-completion/bash_completion; . "$1"; shift
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"; COMP_POINT=${#COMP_LINE}
            _assay_cli "$1"; echo "${COMPREPLY[@]}" """
        for typed, offered in (["most"], "most-called"), (["most-called", "--pl"], "--places"):
            words = ["bash", "-c", script, "bash", ROOT / "data/completion.bash", CLI, *typed]
            self.assertEqual(subprocess.check_output(words, text=True).strip(), offered)

    def test_python_has_it(self):
        trial = assay.open(SLOW)
        self.assertEqual(list(trial.most_called(places=2)), trial.top(by="calls")[:2])
        trial.chart_most_called().save(HOME / "script.svg")
        self.assertIn("Calls", (HOME / "script.svg").read_text())
        self.assertIn("places: How many winners", pydoc.render_doc(assay.Trial))
        self.assertRaisesRegex(assay.Error, "places .* from 1 to 5", trial.most_called, places=6)
