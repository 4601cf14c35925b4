"""Generates the large synthetic inputs, once, in the folder large/ of the build.

As a program it runs a benchmark on some of them: inputs.py PROGRAM INPUT...
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
BUILD = Path(os.environ["BENCH_BUILD_FOLDER"])
CLI = os.environ["ASSAY_CLI"]
# It is not ours to distribute.
REAL_PROFILE = Path(os.environ["REFERENCES"]) / "corpus" / "tau" / "gromacs-32.ppk"

# The file, its maker, and the maker's sizes. `scale` makes the first grow.
INPUTS = {
    "ppk": ("threads.ppk", [HERE / "make-large", "ppk"], 16_384, 200),
    "events": ("events.ppk", [HERE / "make-large", "ppk"], 8, 100_000),
    "million": ("threads.ppk", [HERE / "make-large", "ppk"], 1_000_000, 20),
    "flat": ("events.ppk", [HERE / "make-large", "flat"], 20_000, 8),
    "cube": ("profile.cubex", [HERE / "make-large", "cube"], 2000, 64),
    "papi": ("counters.ppk", [HERE / "make-large", "papi"], 16_384, 40),
    "text": ("run", [HERE / "make-large", "text"], 4096, 500),
    "deep": ("deep.ppk", [HERE / "make-large", "deep"], 200_000),
    "pprof": ("cpu.pb.gz", [HERE / "make-large-profiles", "pprof"], 30_000_000),
    "folded": ("run.folded", [HERE / "make-large-profiles", "folded"], 20_000_000),
    "callgrind": ("callgrind.out", [HERE / "make-large-profiles", "callgrind"], 20_000_000),
    "chrome": ("trace.json", [HERE / "make-large-profiles", "chrome"], 200_000_000),
    "pec": ("trace.pec", [HERE / "make-large", "pec"], 10_000_000),
    "otf": ("trace.otf", [BUILD / "make-large-otf"], 10_000_000),
    "messages": ("trace.otf", [BUILD / "make-large-otf"], 2_000_000, 4096),
    "otf2": ("trace", [BUILD / "make-large-otf2"], 8, 156_250),
}


def get(kind, scale=1, last_scale=1):
    if kind == "small":
        sample = HERE.parents[1] / "data" / "samples" / "synthetic-solver-O2.ppk"
        return REAL_PROFILE if REAL_PROFILE.exists() else sample
    name, maker, size, *others = INPUTS[kind]
    folder = BUILD / "large" / f"{kind}-{scale}{f'-{last_scale}' * (last_scale > 1)}"
    others[-1:] = [last * last_scale for last in others[-1:]]
    if not folder.exists():
        draft = folder.with_suffix(".draft")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        subprocess.run([*maker, draft / name, *map(str, [size * scale, *others])], check=True)
        draft.rename(folder)
    return folder / name


if __name__ == "__main__":
    sys.exit(subprocess.run([sys.argv[1], *map(get, sys.argv[2:])]).returncode)
