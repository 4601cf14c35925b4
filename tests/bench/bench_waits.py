"""Times `assay-cli waits --causes` beside `otf2-print`, and on ten times the input."""

import shutil
import sys
from pathlib import Path

import inputs
from measuring import time_in_turn, weigh

N_ROUNDS = 5
N_LARGE_ROUNDS = 3
TIMES_AS_LONG = 2.5
MEBIBYTES = 500
GROWTH = 12

if shutil.which("otf2-print") is None or shutil.which("time") is None:
    raise SystemExit("This needs the packages of the group bench in build-aux/packages.")


def find_causes(folder: Path) -> list[object]:
    return [inputs.CLI, "waits", folder, "--causes"]


trace = inputs.get("otf2")
commands = {
    "waits --causes": find_causes(trace),
    "critical-path": [inputs.CLI, "critical-path", trace],
    "diagnose": [inputs.CLI, "diagnose", trace],
    "otf2-print": ["otf2-print", "--silent", trace / "traces.otf2"],
}
peaks = [weigh(command) for command in commands.values()]
times = time_in_turn(commands.values(), N_ROUNDS)
for title, seconds, peak in zip(commands, times, peaks):
    print(f"{title:<16}{seconds:8.3f} s{peak:7.0f} MiB")
print(f"{times[0] / times[-1]:.2f} times as long (at most {TIMES_AS_LONG})", flush=True)
are_met = times[0] <= TIMES_AS_LONG * times[-1] and peaks[0] <= MEBIBYTES

for title, scales in {"10 x the ranks": (10, 1), "10 x the rounds": (1, 10)}.items():
    larger = find_causes(inputs.get("otf2", *scales))
    memory = weigh(larger) / peaks[0]
    before, after = time_in_turn([find_causes(trace), larger], N_LARGE_ROUNDS)
    print(f"{title:<16}{after / before:5.1f} times the time, {memory:.1f} times the memory")
    are_met &= max(after / before, memory) <= GROWTH

sys.exit(0 if are_met else "A target is missed.")
