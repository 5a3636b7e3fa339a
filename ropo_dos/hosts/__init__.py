"""Window, terminal and headless hosts for any program on the PC.

Private: nothing in this package is part of the API. See docs/api.md.
"""

__all__: list[str] = []
