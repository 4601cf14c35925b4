"""A trial, and the ways to get one."""

import os
from collections.abc import Iterable

from ._analyses import Analyses
from ._core import Assay, Error, StrPath, make, names, options, views_of
from ._table import Table


class Trial(Analyses):
    """A profile or a trace, from assay.open(). It never changes: select() and derive() return a
    new one, and copy no data.

    A metric is a stored one, a preset, a derived one or a formula; None is time. n is the number
    of events to list; 0 lists all.
    """

    __module__ = "assay"

    @property
    def name(self) -> str:
        return str(self._view.get_trial().get_name())

    @property
    def format(self) -> str:
        """As in assay-cli info."""
        return str(self._view.get_trial().get_format())

    @property
    def metrics(self) -> list[str]:
        """The metrics or series that it has, derived ones too."""
        return [row["metric"] for row in Table(self._view.metrics())]

    @property
    def metadata(self) -> dict[str, str]:
        """What the file says of the whole run."""
        rows = Table(self._view.metadata())
        return {row["key"]: row["value"] for row in rows if row["thread"] is None}

    def __repr__(self) -> str:
        return f"<assay.Trial {self.name!r}>"

    def select(
        self,
        *,
        threads: Iterable[float] | None = None,
        start: float | None = None,
        end: float | None = None,
    ) -> "Trial":
        """Only these threads, by their index in the whole run, and of a trace only the seconds
        from start to just before end. What is not given stays as it is. What is given replaces
        the earlier choice, and so can widen it."""
        listed = None if threads is None else ",".join(str(_to_index(item)) for item in threads)
        if listed == "":
            raise Error("threads is empty")
        return Trial(make(self._view.select, options(threads=listed, start=start, end=end)))

    def derive(self, name: str, formula: str) -> "Trial":
        """With one more metric or series. In a comparison it serves both sides."""
        return Trial(make(self._view.derive, name, formula))

    rank = Analyses.top

    def cluster(
        self,
        metric: str | None = None,
        *,
        features: Iterable[str] = (),
        epsilon: float = 1.0,
        min_points: int = 4,
        k_means: int | None = None,
    ) -> Table:
        """As clusters(), but the metric is also the one to cluster by."""
        given = options(
            metric=metric, features=names(features), epsilon=epsilon, min_points=min_points,
            k_means=k_means,
        )
        return Table(make(self._view.cluster, given))


def _to_index(number: float) -> int:
    """A table's columns hold thread indexes as floats."""
    if number != int(number):
        raise TypeError(f"{number!r} is not a thread's index")
    return int(number)


def open(location: StrPath, *, mhz: float | None = None, model: StrPath | None = None) -> Trial:
    """Reads a file, a folder or lib:APPLICATION/EXPERIMENT/TRIAL. mhz is the processor speed, and
    model a power model in place of the saved one."""
    return Trial(make(Assay.View.open, os.fspath(location), options(mhz=mhz, model=model)))


def repeats(runs: Iterable[Trial]) -> Trial:
    """Repeated runs as one side of a comparison. All are seen as the first is: with its speed,
    formulas and selection. An analysis of one trial looks at the first alone."""
    return Trial(make(Assay.View.repeat, views_of(runs)))


def library(name: str | None = None, *, search: str | None = None) -> Table:
    """The stored trials: all, or those of an application or an APPLICATION/EXPERIMENT."""
    return Table(make(Assay.list_library, name, search))
