"""Screenshot to cells, the cell diff, and running DOSBox.

Private: nothing in this package is part of the API. See docs/api.md.
"""

__all__: list[str] = []
