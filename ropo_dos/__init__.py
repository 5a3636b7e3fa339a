"""Rodeo Poker and CaribStud on a text-mode PC."""
