"""What the tests of the Python layer share. Importing it moves to an empty home folder."""

import atexit
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "data" / "samples"
SLOW = SAMPLES / "synthetic-solver-O2.ppk"
FAST = SAMPLES / "synthetic-solver-O3.ppk"
PHONE = SAMPLES / "synthetic-phone.pec"
BETTER_PHONE = SAMPLES / "synthetic-phone-optimised.pec"

HOME = Path(tempfile.mkdtemp())
atexit.register(shutil.rmtree, HOME)
os.environ.update(
    HOME=str(HOME), XDG_CONFIG_HOME=str(HOME / "config"), XDG_DATA_HOME=str(HOME / "data")
)


def run_cli(*arguments):
    command = [os.environ["ASSAY_CLI"], *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def cli_rows(*arguments):
    return json.loads(run_cli(*arguments, "--format", "json"))


def write_profile(name, ranks):
    """A TAU text profile. Each rank is a dict of the microseconds in each routine below main."""
    folder = HOME / name
    folder.mkdir()
    for rank, times in enumerate(ranks):
        lines = [
            f"{len(times) + 1} templated_functions_MULTI_TIME",
            "# Name Calls Subrs Excl Incl ProfileCalls #",
            f'"main" 1 {len(times)} 0 {sum(times.values())} 0 GROUP="TAU_DEFAULT"',
            *(f'"{event}" 1 0 {time} {time} 0 GROUP="TAU_USER"' for event, time in times.items()),
            "0 aggregates",
        ]
        (folder / f"profile.{rank}.0.0").write_text("\n".join(lines) + "\n")
    return folder
