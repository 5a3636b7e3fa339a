"""Keeps a live game's look and rules in step with the settings."""

from collections.abc import Mapping
from pathlib import Path

from ropo_dos.engine.game import Launch
from ropo_dos.games.rodeo.look.choice import LEARNED, learned_folder, open_look
from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.model.rules import Rules
from ropo_dos.games.rodeo.options import AUTO, LOOK, RULES, leftover_rules, with_own_rules
from ropo_dos.pc.events import Message, SettingChanged
from ropo_dos.storage.files import set_aside
from ropo_dos.storage.settings import Option, Settings, Value
from ropo_dos.support.errors import RopoError
from ropo_dos.ui.setup_overlay import GameSetup


def install_look(folder: Path, settings: Settings) -> str:
    """Move a folder into place as the learned look, keeping the last one, and choose it.

    Returns a note if the player's own rules override it. A running game must then have the
    `look_folder` of its arguments cleared, and needs its `reload`.
    """
    changes = {LOOK: LEARNED} | dict.fromkeys(leftover_rules(settings), AUTO)
    learned = learned_folder(settings.storage)
    if learned.exists():
        set_aside(learned)
    learned.parent.mkdir(parents=True, exist_ok=True)
    folder.rename(learned)
    for option, value in changes.items():
        settings.use(option, value)
    settings.save({option.key: value for option, value in changes.items()})
    own = ", ".join(rule.key for rule in RULES.values() if settings[rule] != AUTO)
    return own and (
        f'You have set {own} yourself. For the look\'s, write "{AUTO}" in {settings.path}.'
    )


class ChosenLook(GameSetup):
    """The look and the rules that are in force at each moment, as F1 changes them."""

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self._settings = settings = launch.settings
        self._leftovers = leftover_rules(settings)
        for option in self._leftovers:
            settings.use(option, AUTO)
        self.load()
        self._announced = self.rules

    def load(self) -> None:
        name = self._launch.arguments.look_folder or LEARNED
        try:
            self._look, self._problem = open_look(name, self._launch.storage), ""
            if self._look:
                self._look.today = self._launch.now().date().isoformat()
        except RopoError as error:
            self._look, self._problem = None, f"{error}."

    def look(self) -> Look | None:
        return self._look if self._settings[LOOK] == LEARNED else None

    @property
    def rules(self) -> Rules:
        return with_own_rules(self._rules_of_look, self._settings)

    @property
    def _rules_of_look(self) -> Rules:
        look = self.look()
        return (look and look.rules) or Rules()

    @property
    def warning(self) -> str:
        """Why the player will not see the look that is chosen, if that is so."""
        look, rows = self.look(), self.rules.rows
        if look and look.chutes and look.chutes.rows < rows:
            return f"The look draws {look.chutes.rows} rows, so a depth of {rows} gets our table."
        problem = self.refusal(LOOK, self._settings[LOOK])
        return problem and f"{problem} Using our own look."

    def rule_changes(self) -> list[Message]:
        """What the game has not been told yet."""
        before, self._announced = vars(self._announced), self.rules
        return [
            SettingChanged(name, value)
            for name, value in vars(self._announced).items()
            if value != before[name]
        ]

    def automatic(self, option: Option) -> Value | None:
        return vars(self._rules_of_look).get(option.key.removeprefix("rodeo."))

    def refusal(self, option: Option, value: Value) -> str:
        return self._problem if (option, value) == (LOOK, LEARNED) else ""

    def keep(self, settings: Settings, changes: Mapping[Option, Value]) -> list[Message]:
        changes = dict(changes)
        if self._launch.arguments.look_folder:
            changes.pop(LOOK, None)  # The next run will not have this folder.
        if changes.keys() & {LOOK, *RULES.values()}:
            changes.update({option: settings[option] for option in self._leftovers})
            self._leftovers = []
        return super().keep(settings, changes) + self.rule_changes()
