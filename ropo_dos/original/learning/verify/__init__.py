"""Holds a look to fresh games in the copy, and says in words how it did."""
