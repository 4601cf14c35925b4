"""The results of an analysis."""

import json
import operator
import os
from array import array
from collections.abc import Iterator
from typing import Any, SupportsIndex, overload

from ._core import StrPath, call, options, printable

Row = dict[str, Any]

ROWS_AT_ONCE = 4096
ROWS_IN_REPR = 20


class Chart:
    """A picture, which is laid out when it is saved."""

    __module__ = "assay"

    def __init__(self, chart: Any) -> None:
        self._chart = chart

    def save(
        self, path: StrPath, *, size: tuple[int, int] | None = None, dark: bool = False
    ) -> None:
        """Writes PNG, SVG or PDF, by the ending. size is in pixels."""
        width, height = size or (None, None)
        call(self._chart.export, os.fspath(path), options(width=width, height=height, dark=dark))


class Table:
    """Rows and columns with the ids and values of assay-cli's JSON. Times are in microseconds.

    Iterating gives each row as a dict, in which a cell without a value is None. table[0] is one
    row. table["exclusive"] is a whole column: of numbers an array("d"), in which such a cell is
    NaN; of anything else a list.
    """

    __module__ = "assay"

    def __init__(self, table: Any) -> None:
        self._table = table

    @property
    def columns(self) -> list[str]:
        """Their ids."""
        return list(self._table.list_columns())

    @property
    def summary(self) -> str | None:
        """The result in words, for the analyses that have some."""
        summary: str | None = self._table.get_summary()
        return None if summary is None else printable(summary)

    def __len__(self) -> int:
        return int(self._table.get_n_rows())

    def __iter__(self) -> Iterator[Row]:
        for first in range(0, len(self), ROWS_AT_ONCE):
            yield from self._read_rows(first, ROWS_AT_ONCE)

    @overload
    def __getitem__(self, key: SupportsIndex) -> Row:
        ...

    @overload
    def __getitem__(self, key: slice) -> list[Row]:
        ...

    @overload
    def __getitem__(self, key: str) -> "array[float] | list[Any]":
        ...

    def __getitem__(
        self, key: SupportsIndex | slice | str
    ) -> "Row | list[Row] | array[float] | list[Any]":
        if isinstance(key, str):
            return self._read_column(key)
        if isinstance(key, slice):
            return [self[row] for row in range(len(self))[key]]
        if not -len(self) <= operator.index(key) < len(self):
            raise IndexError(f"the table has {len(self)} rows")
        return self._read_rows(operator.index(key) % len(self), 1)[0]

    def __str__(self) -> str:
        return self._format(len(self))

    def __repr__(self) -> str:
        more = f"\n… {len(self):,} rows in all" if len(self) > ROWS_IN_REPR else ""
        return self._format(ROWS_IN_REPR) + more

    def to_pandas(self) -> Any:
        """A DataFrame. Needs pandas, which nothing else here does."""
        import numpy
        import pandas  # type: ignore

        columns = {name: self[name] for name in self.columns}
        return pandas.DataFrame(
            {
                name: numpy.asarray(cells) if isinstance(cells, array) else cells
                for name, cells in columns.items()
            }
        )

    def save(self, path: StrPath) -> None:
        """Writes CSV or JSON, by the ending."""
        call(self._table.export, os.fspath(path))

    def save_chart(
        self, path: StrPath, *, size: tuple[int, int] | None = None, dark: bool = False
    ) -> None:
        """Writes the chart of this result as PNG, SVG or PDF, by the ending. size is in pixels."""
        Chart(call(self._table.make_chart)).save(path, size=size, dark=dark)

    def _read_rows(self, first: int, count: int) -> list[Row]:
        rows: Row | list[Row] = json.loads(self._table.to_json(first, count))
        # The table of a whole run is one object.
        return rows if isinstance(rows, list) else [rows]

    def _read_column(self, name: str) -> "array[float] | list[Any]":
        if name not in self.columns:
            raise KeyError(f"no column {name!r}; the table has {', '.join(self.columns)}")
        numbers = call(self._table.read_numbers, name)
        if numbers is None:
            return [row[name] for row in self]
        return array("d", numbers.get_data() or b"")

    def _format(self, count: int) -> str:
        text: str = self._table.to_text(0, count).rstrip("\n")
        return text if self.summary is None else f"{self.summary}\n\n{text}"
