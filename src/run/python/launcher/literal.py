"""Spells a value as a literal, for the grader to compare outside this process.

Only the built-in types' own methods are used, so a subclass cannot lie about what it holds.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

MAX_DEPTH = 100


def spell(value: Any) -> str:
    try:
        return spell_within(value, ())
    except (RecursionError, ValueError):
        return spell_past_limits(value)


def spell_past_limits(value: Any) -> str:
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    sys.setrecursionlimit(sys.getrecursionlimit() + 4 * MAX_DEPTH)
    return spell_within(value, ())


def spell_within(value: Any, parents: tuple[int, ...]) -> str:
    kind = type(value)
    if kind is str:
        return ascii(value)
    if value is None or kind is bool:
        return repr(value)
    if issubclass(kind, int):
        return int.__repr__(value)
    if issubclass(kind, float):
        text = float.__repr__(value)
        return f"float('{text}')" if "n" in text else text
    if issubclass(kind, str):
        return ascii(str.__str__(value))
    if issubclass(kind, (bytes, bytearray)):
        return repr(memoryview(value).tobytes())
    if id(value) in parents or len(parents) > MAX_DEPTH:
        return "<endlessly nested object>"
    return spell_container(value, (*parents, id(value)))


def spell_container(value: Any, parents: tuple[int, ...]) -> str:
    kind = type(value)
    if issubclass(kind, list):
        return f"[{items(list.__iter__(value), parents)}]"
    if issubclass(kind, tuple):
        return f"({items(tuple.__iter__(value), parents)})"
    if issubclass(kind, dict):
        text = "{"
        for key, item in dict.items(value):
            text += f"{spell_within(key, parents)}:{spell_within(item, parents)},"
        return text + "}"
    for base in (set, frozenset):
        if issubclass(kind, base):
            members = items(base.__iter__(value), parents)
            return "{" + members + "}" if members else "set()"
    deque = getattr(sys.modules.get("_collections"), "deque", None)
    if deque and issubclass(kind, deque):
        return f"deque([{items(deque.__iter__(value), parents)}])"
    if kind.__module__ == "numpy" and hasattr(kind, "tolist"):
        return spell_within(value.tolist(), parents)
    name = kind.__name__
    return f"<{name if name.isidentifier() else 'unnamed'} object>"


def items(iterator: Iterable[Any], parents: tuple[int, ...]) -> str:
    text = ""
    for item in iterator:
        text += spell_within(item, parents) + ","
    return text
