"""Open profiles and traces, and ask of them what the window and assay-cli can.

    >>> import assay
    >>> run = assay.open("run.ppk")
    >>> print(run.rank(n=5))
    >>> run.compare(assay.open("other.ppk")).save_chart("change.svg")
"""

from ._core import VERSION as __version__
from ._core import AssayWarning, Error
from ._table import Table
from ._trial import Trial, library, open, scaling

__all__ = ["AssayWarning", "Error", "Table", "Trial", "__version__", "library", "open", "scaling"]
