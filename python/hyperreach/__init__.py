"""Where can a piece be after k moves on an n-dimensional board?

>>> import hyperreach
>>> hyperreach.reach("32^6", "knight", moves=2, mode="within").reached
[1, 121, 4085]

`hyperreach.ndimage` stands in for the binary morphology of `scipy.ndimage`.
"""

from . import _native, ndimage
from ._graph import Graph, graph
from ._reach import Reach, reach

__all__ = ["Graph", "Reach", "graph", "ndimage", "reach"]
__version__ = _native.VERSION
