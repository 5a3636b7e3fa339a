"""Reads cards, notes and ledgers from recorded frames."""
