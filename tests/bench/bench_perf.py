"""Times `assay-cli tree` beside `perf report` on two large recordings of the known workload."""

import shutil
import subprocess
import sys

import inputs
from measuring import time_in_turn, weigh

N_ROUNDS = 5
TIMES_AS_FAST = 15
SHARE_OF_MEMORY = 0.5
SKIPPED = 77

if shutil.which("perf") is None or shutil.which("time") is None:
    raise SystemExit("This needs the packages of the groups test and bench in build-aux/packages.")

# The files name their programs, so they are made where they stay.
folder = inputs.BUILD / "large" / "perf"
if not (folder / "done").exists():
    maker = inputs.HERE.parent / "sampling" / "make-perf-data"
    if subprocess.run([maker, folder, "fp", "dwarf"]).returncode != 0:
        sys.exit(SKIPPED)
    (folder / "done").touch()

are_met = True
for name, title in [("fp", "Frame pointers"), ("dwarf", "Stack copies")]:
    path = folder / f"{name}.data"
    commands = {
        "assay-cli tree": [inputs.CLI, "tree", path],
        "perf report": ["env", "DEBUGINFOD_URLS=", "perf", "report", "--stdio", "-i", path],
    }
    peaks = [weigh(command) for command in commands.values()]
    times = time_in_turn(commands.values(), N_ROUNDS)
    print(f"{title}, {path.stat().st_size / 1e6:.0f} MB")
    for program, seconds, peak in zip(commands, times, peaks):
        print(f"  {program:<16}{seconds:8.3f} s{peak:7.0f} MiB")
    speed, memory = times[1] / times[0], peaks[0] / peaks[1]
    print(f"  {speed:.1f} times as fast (at least {TIMES_AS_FAST}),", end=" ")
    print(f"in {memory:.2f} of the memory (at most {SHARE_OF_MEMORY})", flush=True)
    are_met &= speed >= TIMES_AS_FAST and memory <= SHARE_OF_MEMORY

sys.exit(0 if are_met else "A target is missed.")
