"""Runs a DOS program in DOSBox, one timer tick at a time, and watches its screen and speaker."""
