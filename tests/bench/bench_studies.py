"""Times the trend and the table of 1,000 stored runs, which are synthetic."""

import os
import random
import tempfile
from pathlib import Path

from inputs import BUILD, CLI
from measuring import run, time_in_turn

N_RUNS = 1000
N_EVENTS = 500
N_KEYS = 50
N_ROUNDS = 7
NAME = "lib:solver/nightly"


def write_night(folder: Path, night: int) -> None:
    """Three fifths of the way through, one event becomes slower."""
    times = {f"void solver::stage_{i}(int) [{{stages.cpp}} {{{i}}}]": 1e4 for i in range(N_EVENTS)}
    times["assemble"] = 4e6 if night >= 0.6 * N_RUNS else 3e6
    times = {event: round(time * random.gauss(1, 0.02)) for event, time in times.items()}
    metadata = {f"key {i}": "the same in each run" for i in range(N_KEYS)}
    metadata["commit"] = f"{random.getrandbits(28):07x}"
    attributes = "".join(
        f"<attribute><name>{key}</name><value>{value}</value></attribute>"
        for key, value in metadata.items()
    )
    folder.mkdir(parents=True)
    (folder / "profile.0.0.0").write_text("\n".join([
        f"{len(times) + 1} templated_functions_MULTI_TIME",
        f"# Name Calls Subrs Excl Incl ProfileCalls # <metadata>{attributes}</metadata>",
        f'"main" 1 {len(times)} 0 {sum(times.values())} 0 GROUP="APP"',
        *(f'"{event}" 1 0 {time} {time} 0 GROUP="APP"' for event, time in times.items()),
        "0 aggregates\n",
    ]))


def main(scratch: Path) -> None:
    os.environ["XDG_DATA_HOME"] = str(scratch)
    random.seed(1)
    for night in range(N_RUNS):
        write_night(scratch / "runs" / f"night-{night}", night)
    run([CLI, "library", "add", scratch / "runs", "--as", NAME])

    of_part = ["trend", NAME, "--match=stage_1"]
    print(f"{run([CLI, *of_part]):7.3f} s  {' '.join(of_part)}, the first time")
    commands = [
        ["chart", "trend", NAME, "-o", "trend.png"], ["trend", NAME],
        ["trend", NAME, "--event=assemble"], of_part, ["trials", NAME],
    ]
    times = time_in_turn([[CLI, *command] for command in commands], N_ROUNDS)
    for command, seconds in zip(commands, times):
        print(f"{seconds:7.3f} s  {' '.join(command)}")


(BUILD / "large").mkdir(exist_ok=True)
with tempfile.TemporaryDirectory() as path:
    main(Path(path))
