"""Lets a windowed program that was written on Windows start here.

Each of these calls is decoration that works only there, and here would end the program.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

LARGEST_WINDOW = "1500x1100+0+0"


class Inert(int):
    """Has every attribute, can be called, and is 0."""

    def __getattr__(self, name: str) -> Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **keywords: Any) -> Inert:
        return self


def wrap(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    """`wrapper` takes the original function before its arguments."""
    from functools import wraps

    original = getattr(owner, name)

    @wraps(original)
    def wrapped(*args: Any, **keywords: Any) -> Any:
        return wrapper(original, *args, **keywords)

    setattr(owner, name, wrapped)


def supply_winsound() -> None:
    module: Any = type(sys)("winsound")
    module.__getattr__ = Inert().__getattr__
    sys.modules.setdefault("winsound", module)


def stay_in_folder() -> None:
    """Its author's own folder is most likely the one that was handed in."""

    def change_folder(original: Any, path: Any) -> None:
        is_authors = str(path).startswith(("/Users/", "/home/")) or str(path)[1:2] == ":"
        if not is_authors or os.path.isdir(path):
            original(path)

    wrap(os, "chdir", change_folder)


def adapt_ctypes(ctypes: Any) -> None:
    ctypes.windll = Inert()


def adapt_pillow(image: Any) -> None:
    """Pillow 10 dropped the name that most tutorials use."""
    vars(image).setdefault("ANTIALIAS", 1)


def adapt_tkinter(tkinter: Any) -> None:
    state, options = tkinter.Wm.wm_state, tkinter.Misc._options

    def forgive(original: Any, *args: Any, **keywords: Any) -> Any:
        try:
            return original(*args, **keywords)
        except tkinter.TclError:
            return ""

    def set_state(window: Any, newstate: Any = None) -> Any:
        if newstate == "zoomed":
            return window.geometry(LARGEST_WINDOW)
        return state(window, newstate)

    def with_known_colours(*args: Any, **keywords: Any) -> Any:
        found = options(*args, **keywords)
        return tuple("#d9d9d9" if is_button_face(one) else one for one in found)

    def is_button_face(value: Any) -> bool:
        return isinstance(value, str) and value.lower() == "systembuttonface"

    for name in ("iconbitmap", "wm_iconbitmap", "attributes", "wm_attributes"):
        wrap(tkinter.Wm, name, forgive)
    tkinter.Wm.state = tkinter.Wm.wm_state = set_state
    tkinter.Misc._options = with_known_colours


def adapt_pygame(pygame: Any) -> None:
    real: Any = pygame.font.Font

    class AnyFont(type):
        """`SysFont` still makes the real ones."""

        def __instancecheck__(cls, instance: Any) -> bool:
            return isinstance(instance, real)

    class Font(real, metaclass=AnyFont):  # type: ignore[misc]
        def __init__(self, name: Any = None, *args: Any, **keywords: Any) -> None:
            folder = os.path.dirname(str(name).replace("\\", "/")).lower()
            super().__init__(None if folder.endswith("windows/fonts") else name, *args, **keywords)

    pygame.font.Font = Font
