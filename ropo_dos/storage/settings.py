"""The one settings file: versioned TOML that keeps the user's comments and unknown keys."""

import contextlib
import os
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeGuard

from ropo_dos.storage import files
from ropo_dos.storage.protocol import Storage
from ropo_dos.storage.text import unicode_text
from ropo_dos.support.errors import RopoError, reason

VERSION = 1
LAYOUTS = "layouts"  # This is the one section whose keys are not fixed.
_LIMIT = 1 << 20
_MOST_LINES_TRIED = 200
_MOST_UNKNOWN = 5  # This many unknown keys are named, and the rest are counted.

Value = bool | int | str


@dataclass(frozen=True)
class Option:
    """A setting. With a label, it is also a row of the setup overlay."""

    key: str  # It has the form section.name.
    default: Value
    choices: Sequence[Value]
    help: str
    label: str = ""
    also: Callable[[str], bool] | None = None  # It accepts text beyond the choices.

    def allows(self, value: object) -> TypeGuard[Value]:
        # Python takes 1 for True, so the type must match too. The last choice may differ in type.
        if type(value) not in map(type, (self.default, *self.choices[-1:])):
            return False
        return value in self.choices or bool(self.also and type(value) is str and self.also(value))

    @property
    def allowed(self) -> str:
        extra = "" if self.default in self.choices else f"{self.default}, or "
        if isinstance(self.choices, range):
            return f"{extra}{self.choices[0]} to {self.choices[-1]}"
        return extra + ", ".join(str(choice).lower() for choice in self.choices)


class Settings:
    """Values by option. `problems` names what was wrong in the file when it was read."""

    def __init__(
        self, storage: Storage, options: Iterable[Option] = (), others: Iterable[Option] = ()
    ) -> None:
        """`others` are not read, but their keys are known, and a first file explains them too."""
        self.storage = storage
        self.path = storage.config_folder() / "settings.toml"
        self.options = tuple(options)
        self._listed = dict.fromkeys((*others, *self.options))
        self.problems: list[str] = []
        self.read_only = False  # Changes then last for this run only.
        self._unsaved: dict[str, Value] = {}
        try:
            self._tables = self._read()[1]
        except RopoError as error:
            self._tables = {}
            self.problems.append(f"{error}. It is left as it is, and the defaults are used.")
        if _is_newer(self._tables):
            self.problems.append(f"{self.path}: from a newer release, so it is only read.")
        self._values = {option.key: self._checked(option) for option in self.options}
        if self._listed and not _is_newer(self._tables):
            self.problems += self._unknown_keys()

    @property
    def is_new(self) -> bool:
        """Whether there is no file yet."""
        return not os.path.lexists(self.path)

    def __getitem__(self, option: Option) -> Value:
        return self._values.get(option.key, option.default)

    def number(self, option: Option) -> int:
        return int(self[option])

    def table(self, section: str) -> Mapping[str, object]:
        table = self._tables.get(section)
        return table if isinstance(table, dict) else {}

    def use(self, option: Option, value: Value) -> None:
        """Change a value for this run only."""
        self._values[option.key] = value

    def keep(self, option: Option, value: Value) -> None:
        """Change a value now, and note that it should be saved. This touches no file."""
        self._values[option.key] = self._unsaved[option.key] = value

    def take_unsaved(self) -> dict[str, Value]:
        unsaved, self._unsaved = self._unsaved, {}
        return unsaved

    def save(self, changes: Mapping[str, Value]) -> None:
        """Write values to the file, by key. One that we do not understand is left as it is."""
        if self.read_only:
            return
        try:
            with self.storage.locked(self.path.with_suffix(".lock")):
                text, tables = self._edited(self._text_to_edit(changes), changes)
                files.save(self.path, text.encode())
                self._tables = tables
        except OSError as error:
            raise RopoError(f"{self.path}: not saved: {reason(error)}.") from error

    def _read(self) -> tuple[str, dict[str, Any]]:
        with files.errors(self.path):
            try:
                self.path.stat()
            except (FileNotFoundError, NotADirectoryError):
                return "", {}
        data = files.read_limited(self.path, _LIMIT, "a settings file")
        text = unicode_text(data)
        if text is None:
            line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
            raise RopoError(f"{self.path}: not UTF-8 text (at line {line})")
        try:
            return text, tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            why = re.sub("end of document", lambda _: f"line {_unclosed_line(text)}", str(error))
            raise RopoError(f"{self.path}: {why}") from error

    def _checked(self, option: Option) -> Value:
        section, name = option.key.split(".")
        value = self.table(section).get(name, option.default)
        if isinstance(value, str):
            value = value.strip().lower().replace("color", "colour")
        if option.allows(value):
            return value
        self.problems.append(
            f"{self.path}: {option.key} cannot be {_quoted(value)} ({option.allowed}). "
            f"Using {str(option.default).lower()}."
        )
        return option.default

    def _unknown_keys(self) -> list[str]:
        known = [option.key for option in self._listed]
        keys = []
        for section, table in self._tables.items():
            if not isinstance(table, dict):
                keys.append(section)
            elif section != LAYOUTS:
                keys += [f"{section}.{name}" for name in table]
        unknown = [key for key in keys if key not in ("version", *known)]
        problems = [
            f"{self.path}: {_quoted(key)} is not a setting, so it is ignored.{_advice(key, known)}"
            for key in unknown[:_MOST_UNKNOWN]
        ]
        if more := unknown[_MOST_UNKNOWN:]:
            problems.append(f"{self.path}: {len(more)} more unknown settings are ignored.")
        return problems

    def _text_to_edit(self, changes: Mapping[str, Value]) -> str:
        try:
            text, tables = self._read()  # Another running copy may have changed it.
            if _is_newer(tables):
                raise RopoError(f"{self.path}: from a newer release")
            for section in {key.split(".")[0] for key in changes}:
                if not isinstance(tables.get(section, {}), dict):
                    why = f"{section} should be [{section}] (at line {_line_of(section, text)})"
                    raise RopoError(f"{self.path}: {why}")
        except RopoError as error:
            raise RopoError(f"{error}, so the change lasts for this run only.") from error
        return text or self._template()

    def _edited(self, text: str, changes: Mapping[str, Value]) -> tuple[str, dict[str, Any]]:
        """The new text, and what it holds when it is read again."""
        import tomlkit  # It is slow to import, and most runs save nothing.
        from tomlkit.exceptions import TOMLKitError

        try:
            document: Any = tomlkit.parse(text)
            document.setdefault("version", VERSION)
            for key, value in changes.items():
                section, name = key.split(".")
                document.setdefault(section, {})[name] = value
            text = tomlkit.dumps(document)
            return text, tomllib.loads(text)
        except (TOMLKitError, ValueError, RecursionError) as error:
            raise RopoError(f"{self.path}: not saved: {str(error)[:80]}.") from error

    def _template(self) -> str:
        """A first file, which explains every option and gives it its default."""
        sections: dict[str, str] = {}
        for option in self._listed:
            section, name = option.key.split(".")
            default = option.default
            value = f'"{default}"' if isinstance(default, str) else str(default).lower()
            lines = f"# {option.help} ({option.allowed})\n{name} = {value}\n"
            sections[section] = sections.get(section, f"\n[{section}]\n") + lines
        return f"version = {VERSION}\n" + "".join(sections.values())


def _line_of(name: str, text: str) -> int:
    found = re.search(rf"""^[ \t\["']*{name}\b""", text, re.MULTILINE)
    return text.count("\n", 0, found.start() if found else 0) + 1


def _unclosed_line(text: str) -> int:
    """Where something begins that never ends: just after the last line up to which all parses."""
    lines = text.split("\n")
    for count in range(len(lines) - 1, 0, -1)[:_MOST_LINES_TRIED]:
        with contextlib.suppress(ValueError, RecursionError):
            tomllib.loads("\n".join([*lines[:count], ""]))
            return count + 1
    return 1 if len(lines) <= _MOST_LINES_TRIED else len(lines)


def _quoted(value: object) -> str:
    with contextlib.suppress(ValueError, RecursionError):  # The value may be huge or very deep.
        return repr(value)[:40]
    return "so large"


def _advice(key: str, known: Sequence[str]) -> str:
    """Suggest the setting that has this name in another section, or else a similar key."""
    from difflib import get_close_matches

    name = key.lower().rpartition(".")[2]
    close = [each for each in known if each.endswith(f".{name}")]
    close += get_close_matches(key.lower()[:40], known, n=1, cutoff=0.7)
    return f" Did you mean {close[0]}?" if close else ""


def _is_newer(tables: Mapping[str, object]) -> bool:
    version = tables.get("version")
    return isinstance(version, int) and version > VERSION
