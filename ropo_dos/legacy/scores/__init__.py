"""Works out the layout of a score file from its bytes. See docs/files.md for the method."""
