"""Open profiles and traces, and ask of them what the window and assay-cli can.

    >>> import assay
    >>> run = assay.open("run.ppk")
    >>> print(run.top(n=5))
    >>> run.compare(assay.open("other.ppk")).save_chart("change.svg")
"""

from . import _analyses
from ._analyses import *  # noqa: F401, F403
from ._core import VERSION as __version__
from ._core import AssayWarning, Error
from ._table import Chart, Table
from ._trial import Trial, library, open, repeats

__all__ = [
    "AssayWarning", "Chart", "Error", "Table", "Trial", "__version__", "library", "open", "repeats",
]
__all__ += _analyses.__all__
