"""Times assay-cli on each large input, beside programs that do a part of its job or all of it."""

import shutil

import inputs
from measuring import time_in_turn, weigh

N_ROUNDS = 11


def list_jobs():
    yield inputs.get("small").name, ["top", inputs.get("small")], {}
    ppk = inputs.get("ppk")
    yield ".ppk, 16,384 threads x 200 events", ["top", ppk], {
        "igzip -t": ["sh", "-c", 'exec igzip -t <"$0"', ppk]
    }
    text = inputs.get("text")
    yield "text, 4,096 files x 500 events", ["top", text], {
        "cat * | wc -l": ["sh", "-c", 'cd "$0" && cat * | wc -l', text]
    }
    yield "pprof, 30 MB inflated", ["top", inputs.get("pprof")], {}
    graph = inputs.get("callgrind")
    yield "Callgrind, 20 MB", ["top", graph], {"callgrind_annotate": ["callgrind_annotate", graph]}
    events = inputs.get("chrome")
    parse = ["python3", "-c", "import json, sys; json.load(open(sys.argv[1]))", events]
    yield "Chrome events, 200 MB", ["top", events], {"json.load": parse}
    yield "PEC, 10 million samples", ["counters", "--mhz=434", inputs.get("pec")], {}
    otf = inputs.get("otf")
    yield "OTF, 10 million events", ["top", otf], {
        "libotf alone": [inputs.BUILD / "bench-libotf", otf],
        "otfprofile": ["otfprofile", "--csv", "--notex", "-i", otf],
    }


if shutil.which("igzip") is None or shutil.which("time") is None:
    raise SystemExit("The benchmarks need the packages of the group bench in build-aux/packages.")

for title, arguments, baselines in list(list_jobs()):
    commands = {"assay-cli": [inputs.CLI, *arguments], **baselines}
    peaks = [weigh(command) for command in commands.values()]
    times = time_in_turn(commands.values(), N_ROUNDS)
    print(title)
    for name, seconds, peak in zip(commands, times, peaks):
        ratio = f"  assay-cli takes {times[0] / seconds:.2f} of that" if name in baselines else ""
        print(f"  {name:<14}{seconds:8.3f} s{peak:7.0f} MiB{ratio}", flush=True)
