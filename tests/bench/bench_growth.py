"""Runs each command on the large inputs and on ten times their size.

Arguments narrow it to the lines that contain one of them.
"""

import os
import sys
import tempfile

import inputs
from measuring import time_in_turn, weigh

LIMIT = 12
ENOUGH_SECONDS = 8
MAX_RUNS = 3
EVENT = "--event=MPI_Call1()"

OF_PROFILES = [
    "info F", "top F", "top F --stat=stddev", "compare F F", "explain F F", "imbalance F",
    "imbalance F --clusters", "efficiency F", "clusters F", "clusters F --k-means=8",
    f"correlate F {EVENT}", "scaling F SMALL", "diagnose F", "groups F", "threads F",
    "user-events F", "metrics F", "formulas F", "metadata F", "chart top F", "chart compare F F",
    f"chart event F {EVENT}", "chart explain F SMALL", "chart threads F", "chart heat-map F",
    f"chart correlation F {EVENT} --with=main", "chart scaling F SMALL",
    "chart iterations F --phases=kernel_", "report F -o out.html", "convert F -o out.ppk",
    "library add F --as NAME --replace", "library export NAME -o out.trial",
]
COMMANDS = {
    "ppk": OF_PROFILES,
    "papi": ["power F", "chart power F"],
    "text": ["top F"],
    "pprof": ["top F", "compare F F"],
    "folded": ["top F", "chart flame F", "convert F -o out.pb.gz", "convert F -o out.folded"],
    "chrome": ["top F", "chart timeline F"],
    "callgrind": ["top F", "tree F", "lines F"],
    "pec": [
        f"{command} --mhz=434"
        for command in [
            "counters F", "samples F --format=csv", "phases F", "compare F F", "explain F F",
            "diagnose F", "chart counters F", "chart compare F F --x-axis=instructions",
            "report F -o out.html",
        ]
    ],
    "otf": ["top F", "tree F", "chart flame F", "chart timeline F", "regroup F -o out.otf"],
    "messages": ["messages F", "chart messages F", "chart timeline F"],
}


def expand(line, path):
    files = {"F": path, "SMALL": inputs.get("small"), "NAME": f"bench/growth/{path.parent.name}"}
    words = [files.get(word, word) for word in line.split()]
    return [inputs.CLI, *words, *(["-o", "out.png"] if words[0] == "chart" else [])]


def measure(command):
    """The best time, since the first runs may still wait for the disk or for fresh memory."""
    peak = weigh(command)
    times = time_in_turn([command], 1)
    while sum(times) < ENOUGH_SECONDS and len(times) < MAX_RUNS:
        times += time_in_turn([command], 1)
    return min(times), peak


library = tempfile.TemporaryDirectory()
os.environ["XDG_DATA_HOME"] = library.name

for kind, lines in COMMANDS.items():
    for line in lines:
        title = f"{kind}: {line}"
        if sys.argv[1:] and not any(word in title for word in sys.argv[1:]):
            continue
        small, large = (measure(expand(line, inputs.get(kind, scale))) for scale in (1, 10))
        growth = [after / before for before, after in zip(small, large)]
        print(
            f"{title[:48]:<48}{small[0]:6.2f} s x {growth[0]:4.1f}"
            f"{small[1]:6.0f} MiB x {growth[1]:4.1f}{'  OVER' if max(growth) > LIMIT else ''}",
            flush=True,
        )
