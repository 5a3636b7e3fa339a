"""The ledger, as F2 shows it at any time."""

from ropo_dos.engine.worker import Worker
from ropo_dos.games.rodeo.model.ledger import NAME_LENGTH, PLACES, UNKNOWN
from ropo_dos.games.rodeo.model.rules import Dealer
from ropo_dos.games.rodeo.scenes.state import RunState
from ropo_dos.ui.dialogs import Dialog

_LINE = f"{{:>2}}  {{:<{NAME_LENGTH}}} {{:>10}}  {{:^6}}  {{:<7}}"


def show_ledger(state: RunState, worker: Worker) -> None:
    dealers = {dealer.name[0]: dealer.name for dealer in Dealer}
    lines = [_LINE.format("", "RIDER", "SCORE", "CHUTES", "DEALER")]
    lines.append("─" * len(lines[0]))
    for place, (name, score, chutes, dealer) in enumerate(state.start.entries, 1):
        lines.append(_LINE.format(place, name, f"{score:,}", chutes, dealers.get(dealer, UNKNOWN)))
    lines += [f"{place + 1:>2}" for place in range(len(state.start.entries), PLACES)]
    worker.post(Dialog("LEDGER OF LEGENDARY PLAYERS", lines, verbatim=True))
