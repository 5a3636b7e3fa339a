"""Leaves a game that is to go on later, but only once it is known to be on the disk."""

from collections.abc import Callable
from functools import partial

from ropo_dos.engine.companion import Companion
from ropo_dos.engine.worker import Worker
from ropo_dos.support.errors import RopoError
from ropo_dos.ui.dialogs import Item, text_dialog


def save_and_leave(
    companion: Companion, worker: Worker, then: Callable[[], None] = lambda: None
) -> None:
    """`then` is called only if the player does leave."""

    def leave() -> None:
        then()
        worker.post(companion.farewell())

    # The dialog takes the keys, so that the game stays as it was saved.
    worker.post(text_dialog("SAVING", ["One moment, please."], items=(), progress=True))
    worker.save(partial(once_saved, companion.save, worker, leave))


def once_saved(save: Callable[[], None], worker: Worker, leave: Callable[[], None]) -> None:
    """A job. If the game cannot be saved, the player decides whether `leave` is run."""
    try:
        save()
    except RopoError as error:
        lines = ["This game cannot be saved, so you are still in it.", "", f"{error}."]
        anyway = Item("{L}eave without saving", partial(worker.before_input, leave))
        worker.post(text_dialog("NOT SAVED", lines, (Item("{S}tay"), anyway)))
    else:
        leave()
