"""Loads the C core, and turns what it reports into exceptions and warnings."""

import importlib
import math
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable
from typing import Any

try:
    import gi  # type: ignore
    from gi.repository import GLib  # type: ignore
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f"Assay needs PyGObject, which {sys.executable} lacks. Use the system's Python"
        " with its package python3-gi, or install PyGObject for this one",
        name=missing.name,
    ) from None

# Meson fills these in.
VERSION = "@VERSION@"
LIBRARY_FOLDER = "@LIBRARY_FOLDER@"

StrPath = str | os.PathLike[str]


class Error(Exception):
    """A file cannot be read or written, or a trial lacks what was asked of it."""

    __module__ = "assay"


class AssayWarning(UserWarning):
    """There is a result, but something was amiss: a file was cut off, or a rule did not run."""

    __module__ = "assay"


def _load() -> Any:
    repository = gi.Repository.get_default()
    # Up to PyGObject 3.50, only the library's own bindings can add to the search paths.
    if not hasattr(repository, "prepend_search_path"):
        gi.require_version("GIRepository", "2.0")
        repository = importlib.import_module("gi.repository.GIRepository").Repository
    folder = os.environ.get("ASSAY_LIBRARY_DIR", LIBRARY_FOLDER)
    repository.prepend_library_path(folder)
    repository.prepend_search_path(f"{folder}/girepository-1.0")
    gi.require_version("Assay", "1")
    return importlib.import_module("gi.repository.Assay")


Assay = _load()


def printable(text: str) -> str:
    """Messages quote names from files, which could otherwise steer a terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def call(function: Callable[..., Any], *arguments: object) -> Any:
    try:
        return function(*arguments)
    except GLib.Error as error:
        raise Error(printable(error.message)) from None


def make(function: Callable[..., Any], *arguments: object) -> Any:
    """Calls a function that makes a view, a table or a chart, and warns at the script's line."""
    result = call(function, *arguments)
    for message in Assay.list_warnings(result):
        warnings.warn(printable(message), AssayWarning, stacklevel=3)
    return result


class _Usual(str):
    pass


def usual(choice: str) -> Any:
    """A default that is told from the same choice made by the caller, as the gate has to."""
    return _Usual(choice)


def options(**values: object) -> Any:
    """Leaves out those that are None, and choices that were not made."""
    for name, value in values.items():
        if isinstance(value, float) and math.isnan(value):
            raise Error(f"{name} is not a number")
        if isinstance(value, os.PathLike):
            values[name] = os.fspath(value)
        if isinstance(value, _Usual):
            values[name] = None
    return Assay.Options(**{name: value for name, value in values.items() if value is not None})


class Viewed:
    """What holds a view of the core's."""

    def __init__(self, view: Any) -> None:
        self._view = view


def views_of(trials: Iterable[Viewed]) -> list[Any]:
    views = []
    for trial in trials:
        if not isinstance(trial, Viewed):
            raise TypeError(f"expected a Trial from assay.open(), not {type(trial).__name__}")
        views.append(trial._view)
    return views


def runs_of(trials: StrPath | Iterable[Viewed | StrPath]) -> list[Any]:
    """A location stands for the runs in it, which are not opened."""
    views = []
    for trial in [trials] if isinstance(trials, (str, os.PathLike)) else trials:
        if not isinstance(trial, (str, os.PathLike)):
            views += views_of([trial])
            continue
        runs = call(Assay.list_runs, os.fspath(trial))
        for message in Assay.list_warnings(runs[0]):
            warnings.warn(printable(message), AssayWarning, stacklevel=3)
        views += runs
    return views


def names(given: StrPath | Iterable[StrPath]) -> list[str]:
    """One name counts as a list of one, not of its letters."""
    items = [given] if isinstance(given, (str, os.PathLike)) else given
    return [os.fspath(item) for item in items]
