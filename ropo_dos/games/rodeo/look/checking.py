"""Has cattrs turn TOML into dataclasses, strictly, and names the key of whatever is wrong.

A type that is `Annotated` with a range or with words may have only those values. On the key of a
`dict`, the words are the keys that it may have.
"""

import contextlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import fields, is_dataclass
from typing import Annotated, Any, get_args, get_origin

from cattrs import ClassValidationError, Converter
from cattrs.gen import make_dict_structure_fn

_GENERICS: tuple[object, ...] = (Annotated, dict, list, tuple)
_KINDS = {
    int: "a whole number",
    str: "text in quotes",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


class Fault(Exception):
    """`path` leads to the value. It has the names in tables, and the places in lists from 0."""

    def __init__(self, problem: str, *path: str | int) -> None:
        self.problem, self.path = problem, path

    @property
    def key(self) -> str:
        """The path as a person would write it, like `colour.scenes.table[3].at`."""
        steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return "".join(steps).removeprefix(".")


@contextlib.contextmanager
def under(*path: str | int) -> Iterator[None]:
    """Put this path in front of that of any fault."""
    try:
        yield
    except Fault as fault:
        raise Fault(fault.problem, *path, *fault.path) from None


def of_type(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise Fault("is missing" if value is None else f"must be {_KINDS[kind]}")
    return value


def within(value: Any, allowed: range | Collection[str]) -> Any:
    if isinstance(allowed, range):
        if of_type(value, int) not in allowed:
            raise Fault(f"must be from {allowed[0]} to {allowed[-1]}")
    elif of_type(value, str) not in allowed:
        raise Fault(f"must be one of {', '.join(allowed)}")
    return value


def of_length(values: Any, count: int, *path: str | int) -> Any:
    if len(values) != count:
        raise Fault(f"must be a list of {count}", *path)
    return values


def with_keys(table: Any, names: Collection[str]) -> Any:
    """Any other key is a fault, since it may be misspelt."""
    for name in of_type(table, dict):
        if name not in names:
            raise Fault(f"is not known here. The keys are {', '.join(names)}", name)
    return table


def strict_converter() -> Converter:
    """By itself cattrs would take "7" for a number, and a text for a list of its letters."""
    converter = Converter()

    def record_hook(kind: Any) -> Callable[[Any, Any], Any]:
        structure, names = make_dict_structure_fn(kind, converter), [f.name for f in fields(kind)]

        def record(value: Any, _: object) -> Any:
            try:
                return structure(with_keys(value, names), kind)
            except ClassValidationError as errors:
                first, note = errors.group_exceptions()[0][0]
            with under(note.name):
                raise Fault("is missing") if isinstance(first, KeyError) else first

        return record

    def member(key: str | int, value: Any, kind: Any) -> Any:
        with under(key):
            return converter.structure(value, kind)

    def generic(value: Any, kind: Any) -> Any:
        origin, kinds = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return within(value, kinds[1])
        if origin is dict:
            table = with_keys(value, get_args(kinds[0])[1])
            return {name: member(name, each, kinds[1]) for name, each in table.items()}
        if origin is list or ... in kinds:  # It may have any length.
            kinds = kinds[:1] * len(of_type(value, list))
        values = of_length(of_type(value, list), len(kinds))
        return origin(member(at, each, kinds[at]) for at, each in enumerate(values))

    for plain in (int, str, bool):
        converter.register_structure_hook(plain, of_type)
    converter.register_structure_hook(bytes, _hexadecimal)
    converter.register_structure_hook_factory(is_dataclass, record_hook)
    converter.register_structure_hook_func(lambda kind: get_origin(kind) in _GENERICS, generic)
    return converter


def _hexadecimal(value: Any, _: object) -> bytes:
    try:
        return bytes.fromhex(of_type(value, str))
    except ValueError:
        raise Fault('must be bytes in hexadecimal, like "0d 0a"') from None
