#!/usr/bin/python3
"""Says which events cost more energy after a change: power-model.py BEFORE AFTER

The figures come from a model of one processor, and are no measurement.
"""

import sys
from operator import itemgetter

import assay

if len(sys.argv) != 3:
    sys.exit(__doc__)
try:
    before, after = (assay.open(path) for path in sys.argv[1:])
    runs = [(trial.name, trial.power(whole_run=True)[0]) for trial in (before, after)]
except assay.Error as error:
    sys.exit(str(error))
for name, run in runs:
    print(f"{name}: {run['joules']:.0f} J at {run['watts']:.1f} W, IPC {run['ipc']:.2f}")

largest = sorted(before.power(n=20), key=itemgetter("event"))
now = {row["event"]: row for row in after.power()}

for title, column, worse in ("More joules", "joules", 1), ("Fewer FLOP/J", "flop_per_joule", -1):
    print(f"\n{title:<32}{'Before':>16}{'After':>16}{'Change':>16}")
    for row in largest:
        # An event that is gone uses no energy and does no work.
        old, new = row[column] or 0, now.get(row["event"], {}).get(column) or 0
        if (new - old) * worse > 0:
            print(f"{row['event']:<32}{old:16.3f}{new:16.3f}{new - old:+16.3f}")
