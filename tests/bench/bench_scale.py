"""Holds assay-cli to its targets on the largest profiles.

Arguments narrow it to the parts that they name: threads, convert, deep or growth.
"""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import inputs
from measuring import time_after_pauses, time_in_turn, weigh

N_ROUNDS = 7
GROWTH = 12
DIAGNOSE = ["diagnose"]
REPORT = ["report", "-o", "out.html"]

# What was measured, its figure, the most that it may be, and their unit.
Figure = tuple[str, float, float, str]


def cli(words: list[str], path: Path) -> list[object]:
    return [inputs.CLI, *words, path]


def inflate(path: Path) -> list[object]:
    return ["sh", "-c", 'exec igzip -t <"$0"', path]


def measure(commands: dict[str, list[object]]) -> list[tuple[float, float]]:
    """The seconds and the MiB of each."""
    peaks = [weigh(command) for command in commands.values()]
    times = time_in_turn(commands.values(), N_ROUNDS)
    for title, seconds, peak in zip(commands, times, peaks):
        print(f"  {title:<40}{seconds:7.3f} s{peak:7.0f} MiB", flush=True)
    return list(zip(times, peaks))


def threads() -> Iterator[Figure]:
    """1,000,000 threads x 20 events"""
    path = inputs.get("million")
    baseline, top = measure({"igzip -t": inflate(path), "top": cli(["top"], path)})
    diagnose, report = measure({words[0]: cli(words, path) for words in (DIAGNOSE, REPORT)})
    print(f"  After a pause, top takes {time_after_pauses(cli(['top'], path), N_ROUNDS):.3f} s.")
    yield "top", top[0] / baseline[0], 2, "times igzip -t"
    yield "diagnose", diagnose[0], 3, "s"
    yield "report", report[0], 3, "s"


def convert() -> Iterator[Figure]:
    """16,384 threads x 200 events"""
    path = inputs.get("ppk")
    _, own = measure({
        "igzip -d | igzip -2": ["sh", "-c", 'igzip -d <"$0" | igzip -2 >out.gz', path],
        "convert": cli(["convert", "-o", "out.ppk"], path),
    })
    size = (inputs.BUILD / "large" / "out.ppk").stat().st_size
    print(f"  The file has {size / path.stat().st_size:.2f} times the size that zlib gives it.")
    yield "convert", own[0], 1, "s"


def deep() -> Iterator[Figure]:
    """200,000 call paths"""
    path = inputs.get("deep")
    commands = {
        "top": cli(["top"], path),
        "tree": cli(["tree"], path),
        "chart flame": cli(["chart", "flame", "-o", "flame.svg"], path),
    }
    _, *results = measure({"igzip -t": inflate(path), **commands})
    for title, (seconds, peak) in zip(commands, results):
        yield title, seconds, 0.4, "s"
        yield title, peak, 140, "MiB"


def growth() -> Iterator[Figure]:
    """20,000 to 200,000 flat events, and 2,000 to 20,000 nodes of a Cube profile"""
    for kind, words in [
        ("flat", DIAGNOSE), ("flat", REPORT),
        ("cube", ["top"]), ("cube", DIAGNOSE), ("cube", REPORT),
    ]:
        title = f"{kind}: {words[0]}"
        small, large = measure(
            {f"{title}, x {scale}": cli(words, inputs.get(kind, scale)) for scale in (1, 10)}
        )
        yield title, large[0] / small[0], GROWTH, "times the time"
        yield title, large[1] / small[1], GROWTH, "times the memory"


if shutil.which("igzip") is None or shutil.which("time") is None:
    raise SystemExit("This needs the packages of the group bench in build-aux/packages.")

are_met = True
for part in (threads, convert, deep, growth):
    if sys.argv[1:] and part.__name__ not in sys.argv[1:]:
        continue
    print(part.__doc__, flush=True)
    for title, figure, most, unit in list(part()):
        verdict = "met" if figure <= most else "MISSED"
        print(f"  {verdict:<7}{title}: {figure:.2f} {unit} (at most {most})", flush=True)
        are_met &= figure <= most

sys.exit(0 if are_met else "A target is missed.")
