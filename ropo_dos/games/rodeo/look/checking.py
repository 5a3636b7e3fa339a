"""Has cattrs turn TOML into dataclasses, strictly, and names the key of whatever is wrong.

A type that is `Annotated` with a range or with words may have only those values. On the key of a
`dict`, the words are the keys that it may have.
"""

import contextlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import fields, is_dataclass
from typing import Annotated, Any, get_args, get_origin

from cattrs import ClassValidationError, Converter, IterableValidationError
from cattrs.cols import list_structure_factory
from cattrs.gen import make_dict_structure_fn, make_mapping_structure_fn

_Hook = Callable[[Any, Any], Any]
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
    """Put this path in front of that of any fault. Of cattrs's faults, only the first is kept."""
    try:
        yield
    except (Fault, ClassValidationError, IterableValidationError) as error:
        fault = _first_fault(error)
        raise Fault(fault.problem, *path, *fault.path) from None


def _first_fault(error: Exception, *path: str | int) -> Fault:
    if isinstance(error, ClassValidationError | IterableValidationError):
        inner, note = error.group_exceptions()[0][0]
        return _first_fault(inner, *path, getattr(note, "name", None) or vars(note)["index"])
    if isinstance(error, Fault):
        return Fault(error.problem, *path, *error.path)
    if isinstance(error, KeyError):
        return Fault("is missing", *path)
    raise error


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

    def list_hook(kind: Any) -> _Hook:
        structure = list_structure_factory(kind, converter)
        return lambda value, _: structure(of_type(value, list), kind)

    def dict_hook(kind: Any) -> _Hook:
        structure = make_mapping_structure_fn(kind, converter)
        names = get_args(get_args(kind)[0])[1]
        return lambda value, _: structure(with_keys(value, names), kind)

    def record_hook(kind: Any) -> _Hook:
        structure, names = make_dict_structure_fn(kind, converter), [f.name for f in fields(kind)]
        return lambda value, _: structure(with_keys(value, names), kind)

    def structure_tuple(value: Any, kind: Any) -> tuple[Any, ...]:
        kinds, found = get_args(kind), []
        if ... in kinds:
            kinds = kinds[:1] * len(of_type(value, list))
        for at, each in enumerate(of_length(of_type(value, list), len(kinds))):
            with under(at):
                found.append(converter.structure(each, kinds[at]))
        return tuple(found)

    for plain in (int, str, bool):
        converter.register_structure_hook(plain, of_type)
    converter.register_structure_hook(bytes, _hexadecimal)
    converter.register_structure_hook_factory(is_dataclass, record_hook)
    converter.register_structure_hook_factory(_is_a(list), list_hook)
    converter.register_structure_hook_factory(_is_a(dict), dict_hook)
    converter.register_structure_hook_func(_is_a(tuple), structure_tuple)
    converter.register_structure_hook_func(
        _is_a(Annotated), lambda value, kind: within(value, get_args(kind)[1])
    )
    return converter


def _is_a(origin: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) is origin


def _hexadecimal(value: Any, _: object) -> bytes:
    try:
        return bytes.fromhex(of_type(value, str))
    except ValueError:
        raise Fault('must be bytes in hexadecimal, like "0d 0a"') from None
