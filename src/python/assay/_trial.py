"""A trial, and the analyses of it."""

import os
from collections.abc import Iterable
from typing import Any, Literal

from ._core import Assay, Error, StrPath, make, names, options
from ._table import Table

By = Literal["exclusive", "inclusive", "calls"]
Stat = Literal["mean", "total", "min", "max", "stddev"]
Kind = Literal["auto", "timers", "samples", "all"]


class Trial:
    """A profile or a trace, from assay.open(). It never changes: select() and derive() return a
    new one, and copy no data.

    A metric is a stored one, a preset, a derived one or a formula; None is time. n is the number
    of events to list; 0 lists all.
    """

    __module__ = "assay"

    def __init__(self, view: Any) -> None:
        self._view = view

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

    def rank(
        self,
        metric: str | None = None,
        *,
        n: int = 10,
        by: By = "exclusive",
        stat: Stat = "mean",
        callers_only: bool = False,
        callpaths: bool = False,
        kind: Kind = "auto",
        match: str | None = None,
        group: str | None = None,
    ) -> Table:
        """The events, largest first."""
        given = options(
            metric=metric, n=n, by=by, stat=stat, callers_only=callers_only,
            callpaths=callpaths, kind=kind, match=match, group=group,
        )
        return Table(make(self._view.rank, given))

    def threads(
        self, event: str | None = None, *, metric: str | None = None, by: By = "exclusive"
    ) -> Table:
        """A row for each thread, with its total or the values of one event."""
        return Table(make(self._view.threads, options(event=event, metric=metric, by=by)))

    def compare(
        self,
        other: "Trial",
        metric: str | None = None,
        *,
        n: int = 10,
        by: By = "exclusive",
        stat: Stat = "mean",
        callers_only: bool = False,
        callpaths: bool = False,
        kind: Kind = "auto",
        match: str | None = None,
        group: str | None = None,
        series: Iterable[str] = (),
        x_axis: Literal["time", "instructions"] = "time",
    ) -> Table:
        """The events that differ most from this trial (a) to the other (b).

        Of two counter traces it lists every series; series and x_axis are for their chart.
        """
        given = options(
            metric=metric, n=n, by=by, stat=stat, callers_only=callers_only,
            callpaths=callpaths, kind=kind, match=match, group=group,
            series=names(series), x_axis=x_axis,
        )
        return Table(make(self._view.compare, _view_of(other), given))

    def explain(self, other: "Trial", *, n: int = 10, weak: bool = False) -> Table:
        """The difference in time, in parts that add up to it. The summary says it in words."""
        return Table(make(self._view.explain, _view_of(other), options(n=n, weak=weak)))

    def cluster(
        self,
        metric: str | None = None,
        *,
        features: Iterable[str] = (),
        epsilon: float = 1.0,
        min_points: int = 4,
        k_means: int | None = None,
    ) -> Table:
        """Each thread's cluster, or -1 for noise: by DBSCAN, or by k-means with that many.

        features are the events to compare threads in; by default the ten largest.
        """
        given = options(
            metric=metric, features=names(features), epsilon=epsilon, min_points=min_points,
            k_means=k_means,
        )
        return Table(make(self._view.cluster, given))

    def imbalance(
        self, metric: str | None = None, *, clusters: bool = False, phases: str | None = None
    ) -> Table:
        """How evenly the threads share the computation; also in each cluster, and in each of the
        timers that have the text of phases in their name. "auto" looks for those."""
        given = options(metric=metric, clusters=clusters, phases=phases)
        return Table(make(self._view.imbalance, given))

    def power(self, *, n: int = 0, whole_run: bool = False) -> Table:
        """Modelled power and energy of the events that take the most time, or of the run."""
        return Table(make(self._view.power, options(n=n, whole_run=whole_run)))

    def diagnose(
        self, other: "Trial | None" = None, *, rules: StrPath | Iterable[StrPath] = ()
    ) -> Table:
        """What the built-in and saved rules find, or else those in the given .drl files. With
        other, also what got worse in that."""
        view = None if other is None else _view_of(other)
        return Table(make(self._view.diagnose, view, options(rules=names(rules))))

    def counters(self, *, series: Iterable[str] = ()) -> Table:
        """A row for each series of a trace. Its chart shows the given series, or all."""
        return Table(make(self._view.counters, options(series=names(series))))

    def samples(self) -> Table:
        """A row for each sample of a trace, and a column for each series."""
        return Table(make(self._view.samples, options()))

    def phases(self) -> Table:
        """The parts of a counter trace in which its counts keep their rates."""
        return Table(make(self._view.phases, options()))


def _view_of(trial: Trial) -> Any:
    if not isinstance(trial, Trial):
        raise TypeError(f"expected a Trial from assay.open(), not {type(trial).__name__}")
    return trial._view


def _to_index(number: float) -> int:
    """A table's columns hold thread indexes as floats."""
    if number != int(number):
        raise TypeError(f"{number!r} is not a thread's index")
    return int(number)


def open(location: StrPath, *, mhz: float | None = None) -> Trial:
    """Reads a file, a folder or lib:APPLICATION/EXPERIMENT/TRIAL. mhz is the processor speed."""
    return Trial(make(Assay.View.open, os.fspath(location), options(mhz=mhz)))


def scaling(trials: Iterable[Trial], metric: str | None = None, *, weak: bool = False) -> Table:
    """The speedup and efficiency of runs with several numbers of threads."""
    views = [_view_of(trial) for trial in trials]
    return Table(make(Assay.study_scaling, views, options(metric=metric, weak=weak)))


def library(name: str | None = None, *, search: str | None = None) -> Table:
    """The stored trials: all, or those of an application or an APPLICATION/EXPERIMENT."""
    return Table(make(Assay.list_library, name, search))
