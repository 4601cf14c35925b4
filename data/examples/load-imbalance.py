#!/usr/bin/python3
"""Says how evenly threads share the computation: load-imbalance.py PROFILE [PHASE_PREFIX]

There is a row for all threads and for each cluster of similar ones, in the whole run and in each
phase. Times are in seconds. A ratio of 1 is a perfect balance.
"""

import sys

import assay

TIMES = "inclusive", "mean", "max", "min", "stddev"

if len(sys.argv) not in (2, 3):
    sys.exit(__doc__)
try:
    trial = assay.open(sys.argv[1])
    table = trial.imbalance(clusters=True, phases=sys.argv[2] if len(sys.argv) == 3 else None)
except assay.Error as error:
    sys.exit(str(error))

print(table.summary, end="\n\n")
print(f"{'subset':>6}{'threads':>8}", *(f"{name:>11}" for name in TIMES), " ratio  phase")
for row in table:
    seconds = (f"{(row[name] or 0) / 1e6:11.4f}" for name in TIMES)
    subset = "all" if row["subset"] < 0 else row["subset"]
    print(f"{subset:>6}{row['threads']:8}", *seconds, f"{row['ratio']:.4f} ", row["phase"] or "")
