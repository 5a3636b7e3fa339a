"""Plays the owner's copy in DOSBox, and records all that it shows and sounds."""
