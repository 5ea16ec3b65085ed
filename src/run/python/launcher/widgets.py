"""Tells the grader where a program's widgets are, and what they say.

`src/window/widgets.rs` gives the form of a report.
"""

from __future__ import annotations

import math
import os
import time

from portability import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Widget = tuple[str, tuple[int, ...], list[str]]

LOOK_MILLISECONDS = 60
MOST_ITEMS = 40
LONGEST_TEXT = 200
# Of a text's solid pixels, and of those between them, enough to find it on the screen.
SAMPLES = 40
SOLID = 232
MOST_TEXTS = 120
TK_KINDS = {
    "Button": "button",
    "Radiobutton": "option",
    "Checkbutton": "option",
    "Entry": "field",
    "Spinbox": "field",
    "Menubutton": "menu",
    "Combobox": "menu",
}


class Reporter:
    """A pygame program may use Tk for its dialogs, so one report holds the windows of both."""

    def __init__(self) -> None:
        self.told = {"pygame": "", "tkinter": ""}

    def tell(self, toolkit: str, widgets: Iterator[Widget]) -> None:
        def plain(text: str) -> str:
            return "".join(max(letter, " ") for letter in text[:LONGEST_TEXT])

        def line(kind: str, area: tuple[int, ...], words: list[str]) -> str:
            return "\x1f".join([" ".join([kind, *map(str, area)]), *map(plain, words)]) + "\x1e"

        try:
            report = "".join(line(*widget) for widget in widgets)
            if report != self.told[toolkit]:
                self.told[toolkit] = report
                report = "".join(self.told.values())
                os.write(2, f"\x1b]tentti;widgets;{report}\x07".encode(errors="replace"))
        except Exception:  # A window has closed meanwhile, and the program must not hear of it.
            return


REPORTER = Reporter()


class TkTree:
    """Asks Tcl, since Tk's own dialogs and the copies of a menu have no Python objects."""

    def __init__(self, tk: Any) -> None:
        self.tk = tk

    def text(self, *command: Any) -> str:
        try:
            return str(self.tk.call(*command))
        except Exception:  # Not every class has every option.
            return ""

    def items(self, *command: Any) -> list[str]:
        return [str(item) for item in self.tk.splitlist(self.tk.call(*command))]

    def area(self, path: str) -> tuple[int, int, int, int]:
        x, y, width, height = (
            int(self.text("winfo", name, path)) for name in ("rootx", "rooty", "width", "height")
        )
        return x, y, width, height

    def windows(self) -> Iterator[Widget]:
        paths = ["."]
        for path in paths:
            paths.extend(self.items("winfo", "children", path))
        windows: dict[str, list[str]] = {}
        for path in paths:
            if self.text("winfo", "viewable", path) == "1":
                windows.setdefault(self.text("winfo", "toplevel", path), []).append(path)
        for window, parts in windows.items():
            yield "window", self.area(window), []
            for path in parts:
                yield from self.describe(path)

    def describe(self, path: str) -> Iterator[Widget]:
        name = self.text("winfo", "class", path)
        name = name[1:] if name[1:2].isupper() else name
        if name in ("Menu", "Listbox", "Canvas"):
            yield from getattr(self, name.lower())(path)
        kind = TK_KINDS.get(name)
        if not kind and name != "Label":
            return
        text, command, image, state = (
            self.text(path, "cget", option) for option in ("-text", "-command", "-image", "-state")
        )
        file = os.path.basename(self.text(image, "cget", "-file")).rpartition(".")[0]
        # tkinter names a command by a number and its function.
        words = [text, command.lstrip("0123456789"), file]
        x, y, width, height = self.area(path)
        if name == "Label":
            is_bound = any("Button" in event for event in self.items("bind", path))
            kind = "button" if is_bound else None if image else "text"
        elif name == "Menubutton":
            words = [text, *self.labels(self.text(path, "cget", "-menu"))]
        elif name == "Combobox":
            words = self.items(path, "cget", "-values")[:MOST_ITEMS]
            # Only its arrow opens a list that can be typed into.
            x, width = x + width - 14, 14
        elif kind == "field":
            words = [self.text(path, "get")]
        if state == "disabled" or (state == "readonly" and kind == "field"):
            kind = "text"
        if kind:
            yield kind, (x, y, width, height), words

    def entries(self, menu: str) -> range:
        last = self.text(menu, "index", "end")
        return range(min(int(last) + 1, MOST_ITEMS) if last.isdigit() else 0)

    def labels(self, menu: str, depth: int = 3) -> Iterator[str]:
        for index in self.entries(menu) if depth else ():
            yield self.text(menu, "entrycget", index, "-label")
            yield from self.labels(self.text(menu, "entrycget", index, "-menu"), depth - 1)

    def menu(self, path: str) -> Iterator[Widget]:
        x, y, _, _ = self.area(path)
        for index in self.entries(path):
            label, submenu, state = (
                self.text(path, "entrycget", index, name) for name in ("-label", "-menu", "-state")
            )
            left, top = (int(self.text(path, name, index)) for name in ("xposition", "yposition"))
            width = int(self.text("font", "measure", self.text(path, "cget", "-font"), label)) + 20
            kind = "option" if self.text(path, "type", index).endswith("button") else "button"
            kind = (
                "text" if state != "normal" and state != "active" else "menu" if submenu else kind
            )
            yield kind, (x + left, y + top, width, 20), [label, *self.labels(submenu)]

    def listbox(self, path: str) -> Iterator[Widget]:
        x, y, width, _ = self.area(path)
        for index, text in enumerate(self.items(path, "get", 0, MOST_ITEMS)):
            if box := self.items(path, "bbox", index):
                yield "option", (x, y + int(box[1]), width, int(box[3])), [text]

    def canvas(self, path: str) -> Iterator[Widget]:
        x, y, _, _ = self.area(path)
        x, y = x - int(self.tk.call(path, "canvasx", 0)), y - int(self.tk.call(path, "canvasy", 0))
        for item in self.items(path, "find", "all")[-5 * MOST_ITEMS :]:
            if self.text(path, "type", item) == "text" and (box := self.items(path, "bbox", item)):
                left, top, right, bottom = map(int, box)
                area = (x + left, y + top, right - left, bottom - top)
                yield "drawn", area, [self.text(path, "itemcget", item, "-text")]


def watch_tkinter(tkinter: Any) -> None:
    trees: list[TkTree] = []

    def describe() -> Iterator[Widget]:
        trees[:] = [tree for tree in trees if tree.text("winfo", "exists", ".") == "1"]
        for tree in trees:
            yield from tree.windows()

    def look() -> None:
        REPORTER.tell("tkinter", describe())
        if trees:
            trees[0].tk.createtimerhandler(LOOK_MILLISECONDS, look)

    def start(original: Any, root: Any, *args: Any, **keywords: Any) -> None:
        original(root, *args, **keywords)
        trees.append(TkTree(root.tk))
        if len(trees) == 1:
            root.tk.createtimerhandler(LOOK_MILLISECONDS, look)

    wrap(tkinter.Tk, "__init__", start)


class Lettering:
    """Some of a rendered text's solid pixels, and some of the bare ones between them."""

    def __init__(self, text: Any) -> None:
        self.size = width, height = text.get_size()
        # A step that shares no factor with the width reaches every column.
        step = max(width * height // (40 * SAMPLES), 1)
        while math.gcd(step, width) > 1:
            step += 1
        places = [(at % width, at // width) for at in range(0, width * height, step)]
        pixels = [(place, tuple(text.get_at(place))) for place in places]
        ground = pixels[0][1]
        inks = [colour for _, colour in pixels if colour[3] >= SOLID and colour != ground]
        # On a ground of its own, the edges of the letters are solid too.
        self.colour = max(inks, key=lambda ink: math.dist(ink, ground), default=ground)
        self.solid = some([at for at, one in pixels if math.dist(one, self.colour) <= 255 - SOLID])
        self.bare = some([at for at, one in pixels if one == ground])

    def find(self, ink: Any) -> tuple[int, int] | None:
        """`ink` is the mask of the screen's pixels in the text's colour."""
        if len(self.solid) < 4 or self.solid == self.bare:
            return None
        fits = ink.copy()
        fits.fill()
        for x, y in self.solid:
            fits = fits.overlap_mask(ink, (-x, -y))
        for x, y in self.bare:
            fits.erase(ink, (-x, -y))
        corner: tuple[int, int] | None = fits.overlap(fits, (0, 0))
        return corner


def some(places: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return places[:: max(len(places) // SAMPLES, 1)]


class PygameTexts:
    """pygame has no widgets, so each text that was rendered is sought on the screen."""

    def __init__(self, pygame: Any) -> None:
        self.pygame = pygame
        self.rendered: dict[tuple[str, int, str], Any] = {}
        self.glance = b""
        self.next_look = 0.0
        wrap(pygame.font.Font, "render", self.render)
        wrap(pygame.font, "SysFont", self.system_font)
        for name in ("get", "poll", "wait", "pump"):
            wrap(pygame.event, name, self.wait if name == "wait" else self.poll)

    def system_font(self, original: Any, *args: Any, **keywords: Any) -> Any:
        def make(name: Any, size: int, is_bold: bool, is_italic: bool) -> Any:
            font = self.pygame.font.Font(name, size)
            font.set_bold(is_bold)
            font.set_italic(is_italic)
            return font

        return original(*args, **{"constructor": make, **keywords})

    def render(self, original: Any, font: Any, text: Any, *args: Any, **keywords: Any) -> Any:
        surface = original(font, text, *args, **keywords)
        # A clock's texts would crowd out the rest.
        if isinstance(text, str) and text.strip() and sum(letter.isdigit() for letter in text) <= 2:
            key = (text, surface.get_height(), repr((args, keywords)))
            self.rendered[key] = self.rendered.pop(key, surface)
            if len(self.rendered) > MOST_TEXTS:
                del self.rendered[next(iter(self.rendered))]
        return surface

    def wait(self, original: Any, *args: Any, **keywords: Any) -> Any:
        self.next_look = 0.0
        return self.poll(original, *args, **keywords)

    def poll(self, original: Any, *args: Any, **keywords: Any) -> Any:
        screen, began = self.pygame.display.get_surface(), time.monotonic()
        if screen and began >= self.next_look:
            small = self.pygame.transform.scale(screen, (120, 120))
            glance, self.glance = self.glance, self.pygame.image.tostring(small, "RGB")
            if glance != self.glance:
                REPORTER.tell("pygame", self.describe(screen))
            # The grader takes a program that works for one that is not ready.
            self.next_look = began + max(4 * (time.monotonic() - began), LOOK_MILLISECONDS / 1000)
        return original(*args, **keywords)

    def describe(self, screen: Any) -> Iterator[Widget]:
        # No place is known for the window itself.
        yield "surface", (0, 0, *screen.get_size()), []
        inked: dict[Any, Any] = {}
        for key, text in self.rendered.items():
            if not isinstance(text, Lettering):
                text = self.rendered[key] = Lettering(text.convert_alpha())
            colour = text.colour[:3]
            if colour not in inked:
                inked[colour] = self.pygame.mask.from_threshold(screen, colour, (24, 24, 24, 255))
            if corner := text.find(inked[colour]):
                yield "drawn", (*corner, *text.size), [key[0]]


def watch_pygame(pygame: Any) -> None:
    PygameTexts(pygame)
