"""Works out the layout of a score file from its bytes, as docs/developers/formats.md explains."""
