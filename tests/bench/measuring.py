"""Times whole processes."""

import statistics
import subprocess
import time

from inputs import BUILD


def run(command):
    start = time.perf_counter()
    subprocess.run(
        command, check=True, cwd=BUILD / "large", stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    return time.perf_counter() - start


def time_in_turn(commands, n_rounds):
    """The median seconds of each. Taking turns gives all the same share of any disturbance."""
    rounds = [[run(command) for command in commands] for _ in range(n_rounds)]
    return [statistics.median(times) for times in zip(*rounds)]


def time_after_pauses(command, n_rounds):
    """The median seconds. In a pause, the host of a virtual machine takes back its free memory."""
    times = []
    for _ in range(n_rounds):
        time.sleep(10)
        times.append(run(command))
    return statistics.median(times)


def weigh(command):
    """Peak resident MiB. A child of Python itself would count Python's memory too."""
    report = BUILD / "large" / "peak"
    run(["time", "--format=%M", f"--output={report}", *command])
    return int(report.read_text()) / 1024
