"""Rodeo Poker and CaribStud on a text-mode PC.

`ropo_dos.api` is the public API. Every other module is private, and may change in any release.
"""
