"""Leaves a game that is to go on later, but only once it is known to be on the disk."""

from collections.abc import Callable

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

    def save() -> None:
        try:
            companion.save()
        except RopoError as error:
            lines = ["This game cannot be saved, so you are still in it.", "", f"{error}."]
            items = Item("{S}tay"), Item("{L}eave without saving", leave)
            worker.post(text_dialog("NOT SAVED", lines, items))
        else:
            leave()

    # The dialog takes the keys, so that the game stays as it was saved.
    worker.post(text_dialog("SAVING", ["One moment, please."], items=(), progress=True))
    worker.save(save)
