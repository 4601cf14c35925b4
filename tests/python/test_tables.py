"""How a table hands over its rows, its columns and its chart."""

import csv
import gc
import json
import math
import struct
import unittest

import numpy
from support import HOME, PHONE, SLOW, write_profile

import assay


class Tables(unittest.TestCase):
    def setUp(self):
        self.table = assay.open(SLOW).rank(n=4)

    def test_rows(self):
        rows = list(self.table)
        self.assertEqual(len(rows), 4)
        self.assertEqual(list(rows[0]), self.table.columns)
        self.assertEqual(self.table[-1], rows[3])
        self.assertEqual(self.table[numpy.int64(1)], rows[1])
        self.assertEqual(self.table[1::2], rows[1::2])
        for row in 4, -5:
            self.assertRaises(IndexError, self.table.__getitem__, row)

    def test_columns(self):
        for name in "event", "exclusive":
            self.assertEqual(list(self.table[name]), [row[name] for row in self.table])
        with self.assertRaisesRegex(KeyError, "no column 'time'; the table has event, exclusive"):
            self.table["time"]

    def test_numpy_shares_the_buffer(self):
        column = self.table["exclusive"]
        numpy.asarray(column)[0] = -1
        self.assertEqual(column[0], -1)
        self.assertGreater(self.table["exclusive"][0], 0)

    def test_pandas(self):
        frame = self.table.to_pandas()
        self.assertEqual(frame["exclusive"].dtype, numpy.float64)
        self.assertEqual(frame.to_dict("records"), list(self.table))

    def test_cells_without_a_value(self):
        table = assay.open(SLOW).rank("PAPI_TOT_INS / (0 * PAPI_TOT_CYC)", n=1)
        self.assertIsNone(table[0]["exclusive"])
        self.assertTrue(math.isnan(table["exclusive"][0]))

    def test_no_rows(self):
        table = assay.open(SLOW).rank(match="no such event")
        self.assertEqual((list(table), list(table["calls"]), table["event"]), ([], [], []))
        self.assertEqual(table.to_pandas().shape, (0, len(table.columns)))

    def test_a_long_table_outlives_its_trial(self):
        samples = assay.open(PHONE).samples()
        gc.collect()
        self.assertEqual([row["time"] for row in samples], list(range(0, 30_000_000, 1000)))
        self.assertEqual(repr(samples).splitlines()[-1], "… 30,000 rows in all")

    def test_names_stay_text(self):
        name = "=größe<a&b>\\"
        table = assay.open(write_profile("näme", [{name: 5}])).rank(n=1)
        self.assertEqual(table["event"], [name])
        table.save(HOME / "names.csv")
        with open(HOME / "names.csv", newline="") as file:
            self.assertEqual(next(csv.DictReader(file))["event"], "'" + name)

    def test_save(self):
        self.table.save(HOME / "top.JSON")
        self.assertEqual(json.loads((HOME / "top.JSON").read_text()), list(self.table))

    def test_save_chart(self):
        self.table.save_chart(HOME / "top.png", size=(640, 300), dark=True)
        self.assertEqual(struct.unpack(">II", (HOME / "top.png").read_bytes()[16:24]), (640, 300))
        self.table.save_chart(str(HOME / "top.pdf"))
        self.assertEqual((HOME / "top.pdf").read_bytes()[:4], b"%PDF")
