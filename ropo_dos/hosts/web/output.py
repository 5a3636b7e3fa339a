"""Collects what the page must show and play, as values that go to JavaScript in JSON."""

from base64 import b64encode
from functools import cache

from ropo_dos.pc.adapters import PHOSPHORS, UNDERLINE_ROW, Adapter, Phase, monitor_palette
from ropo_dos.pc.screen import Screen
from ropo_dos.pc.timer import TIMER_HZ
from ropo_dos.pc.tunes import tones
from ropo_dos.storage.settings import Settings
from ropo_dos.support.assets import bundled
from ropo_dos.ui import options


class PageOutput:
    """`news` has only what changed since it was last taken. web/types.d.ts describes its keys."""

    def __init__(self, settings: Settings, news: dict[str, object]) -> None:
        self._settings, self._news = settings, news
        self._setup: object = None
        self._shown: object = None

    def show(self, screen: Screen, phase: Phase) -> None:
        settings = self._settings
        setup = options.adapter(settings), str(settings[options.MONITOR]), screen.bright_paper
        lines = bool(settings[options.CRT])
        if (setup, lines) != self._setup:
            self._setup, self._shown = (setup, lines), None
            self._news["monitor"] = {**_monitor(*setup), "scanLines": lines}
        if (screen, phase) != self._shown:
            self._shown = screen, phase
            self._news["frame"] = {
                "cells": b64encode(screen.cells).decode(),
                "cursor": screen.cursor if phase.cursor else None,
                "lit": phase.text,
                "text": screen.text(),
            }

    def play(self, tune: str, volume: float) -> None:
        notes = [(divisor and TIMER_HZ / divisor, seconds) for divisor, seconds in tones(tune)]
        self._news["tune"] = {"notes": notes, "volume": volume}

    def copy(self, text: str) -> str:
        """If the browser refuses, the page shows the text to be copied by hand."""
        self._news["copy"] = text
        return "Copied. Paste it to a friend."

    def log(self, text: str) -> None:
        self._news["said"] = text


@cache
def _monitor(adapter: Adapter, monitor: str, bright_paper: bool) -> dict[str, object]:
    return {
        "width": adapter.cell_width,
        "height": adapter.cell_height,
        "font": b64encode(
            bundled(f"fonts/cp437-8x{adapter.cell_height}.bin").read_bytes()
        ).decode(),
        "appearances": [adapter.appearance(byte, bright_paper) for byte in range(256)],
        "palette": monitor_palette(monitor),
        "cursorRows": adapter.cursor_rows,
        "underlineRow": UNDERLINE_ROW,
        "mono": adapter.mono or monitor in PHOSPHORS,
    }
