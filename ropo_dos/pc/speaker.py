"""The speaker as a program sees it."""

SILENCE = ""


class Speaker:
    """One voice: a new tune replaces the one that is playing. The host collects requests."""

    def __init__(self) -> None:
        self.on = True
        self._request: str | None = None

    def play(self, tune: str) -> None:
        if self.on:
            self._request = tune

    def hush(self) -> None:
        self._request = SILENCE

    def switch(self, on: bool) -> None:
        self.on = on
        if not on:
            self.hush()

    def take(self) -> str | None:
        """The tune to start now, SILENCE to stop, or None to carry on."""
        request, self._request = self._request, None
        return request
