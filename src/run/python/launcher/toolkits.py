"""Makes what turtle, tkinter and pygame show independent of timing, for a `window` case.

The grader sets the mode: `picture` if only the last picture counts, `steered` if the motion after
a key or a click does, `motion` if that after a wait does, and `start` if all of it does.
In the mode `played`, the timing is left as it is. So it is in `reported`, where the grader is told
of the widgets.
"""

from __future__ import annotations

import builtins
import os
import sys
import time

import portability
import widgets
from portability import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

CLOSING_MARK = b"\x1b]tentti;closing\x07"
FRAME_MARK = b"\x1b]tentti;frame\x07"
SHORTEST_FRAME_SECONDS = 0.005
IDLE_FRAME_SECONDS = 1 / 60
# A turtle's walk can be over, or a ball can have bounced, before a busy grader has looked twice.
FRAMES_SHOWN_ONE_BY_ONE = 60
# What the grader counts at least for each look.
LOOK_SECONDS = 0.03


def wait_to_be_seen(mark: bytes) -> None:
    """The grader answers when it has taken its picture."""
    try:
        os.write(1, mark)
        os.read(0, 16)
    except OSError:  # The program has closed them.
        return


def is_open(root: Any, tkinter: Any) -> bool:
    try:
        return bool(root.state() != "withdrawn")
    except (tkinter.TclError, RuntimeError):  # It is gone, or is another thread's.
        return False


class Toolkits:
    """A finder that adapts each toolkit once it is imported."""

    def __init__(self, mode: str) -> None:
        self.mode = mode
        self.is_hurried = mode in ("picture", "steered")
        self.frames_to_show = FRAMES_SHOWN_ONE_BY_ONE if mode == "start" else 0
        self.naps_to_share = FRAMES_SHOWN_ONE_BY_ONE
        self.has_looped = False
        self.last_frame = 0.0
        self.tkinter: Any = None
        self.pygame: Any = None
        # With a name that a student's own file of that name lacks.
        self.adapters: dict[str, tuple[str, list[Callable[[Any], None]]]] = {
            "tkinter": ("Tk", [portability.adapt_tkinter]),
            "turtle": ("TurtleScreenBase", []),
            "pygame": ("Surface", [portability.adapt_pygame]),
            "ctypes": ("CDLL", [portability.adapt_ctypes]),
            "PIL.Image": ("LANCZOS", [portability.adapt_pillow]),
        }
        if mode in ("played", "reported"):
            self.adapters["pygame"][1].append(rest_while_idle)
        if mode == "reported":
            self.adapters["tkinter"][1].append(widgets.watch_tkinter)
            self.adapters["pygame"][1].append(widgets.watch_pygame)
        elif mode != "played":
            self.adapters["tkinter"][1].append(self.adapt_tkinter)
            self.adapters["turtle"][1].append(self.adapt_turtle)
            self.adapters["pygame"][1].append(self.adapt_pygame)
        portability.supply_winsound()
        portability.stay_in_folder()
        for name in self.adapters.keys() & sys.modules.keys():
            self.adapt(sys.modules[name])
        sys.meta_path.insert(0, self)
        if mode == "steered":
            wrap(time, "sleep", self.sleep_in_step)

    def sleep_in_step(self, original: Any, seconds: float) -> None:
        """A snake must not leave the window while a busy grader has yet to press its key."""
        start = time.monotonic()
        if self.default_root() and len(sys._current_frames()) == 1 and seconds >= LOOK_SECONDS:
            for _ in range(int(min(seconds / LOOK_SECONDS, self.naps_to_share))):
                self.naps_to_share -= 1
                wait_to_be_seen(FRAME_MARK)
            seconds = max(seconds - (time.monotonic() - start), 0)
        original(seconds)

    def find_spec(self, name: str, search_path: Any, target: Any = None) -> Any:
        if name not in self.adapters:
            return None
        spec = sys.modules["_frozen_importlib_external"].PathFinder.find_spec(name, search_path)
        if spec and hasattr(spec.loader, "exec_module"):
            execute = spec.loader.exec_module

            def execute_and_adapt(module: Any) -> None:
                execute(module)
                self.adapt(module)

            spec.loader.exec_module = execute_and_adapt
        return spec

    def adapt(self, module: Any) -> None:
        sign, adapters = self.adapters[module.__name__]
        for adapter in adapters if hasattr(module, sign) else []:
            adapter(module)

    def finish(self) -> None:
        """For a program that has ended well. Without a main loop, Tk stays open as in IDLE."""
        root = self.default_root()
        if root and not self.has_looped and is_open(root, self.tkinter):
            root.mainloop()
        self.show_tk(self.default_root())
        self.show_pygame()

    def default_root(self) -> Any:
        return getattr(self.tkinter, "_default_root", None)

    def show_tk(self, root: Any, mark: bytes = CLOSING_MARK) -> None:
        try:
            if not root or not root.winfo_ismapped():
                return
            root.update_idletasks()
            # The server answers only when it has drawn all that came before.
            root.winfo_pointerx()
        except (self.tkinter.TclError, RuntimeError):  # It is gone, or is another thread's.
            return
        wait_to_be_seen(mark)

    def show_pygame(self) -> None:
        if self.pygame and self.pygame.display.get_init() and self.pygame.display.get_surface():
            wait_to_be_seen(CLOSING_MARK)

    def keep_pace(self) -> None:
        """A loop without a clock would take a whole processor, and be too fast to follow."""
        time.sleep(max(self.last_frame + SHORTEST_FRAME_SECONDS - time.monotonic(), 0))
        self.last_frame = time.monotonic()

    def adapt_tkinter(self, tkinter: Any) -> None:
        self.tkinter = tkinter

        def destroy(original: Any, root: Any) -> None:
            self.show_tk(root)
            original(root)

        def mainloop(original: Any, *args: Any, **keywords: Any) -> None:
            self.has_looped = True
            self.begin_play()
            original(*args, **keywords)

        def update(original: Any, widget: Any) -> None:
            original(widget)
            # Another thread may be reading a line.
            if self.frames_to_show and len(sys._current_frames()) == 1:
                self.frames_to_show -= 1
                self.show_tk(widget, FRAME_MARK)
            elif not self.is_hurried:
                self.keep_pace()

        def ask(original: Any, *args: Any, **keywords: Any) -> Any:
            # On a terminal, Python's own `input` lets Tk draw while it waits.
            if (root := self.default_root()) and len(sys._current_frames()) == 1:
                root.update()
            return original(*args, **keywords)

        wrap(tkinter.Tk, "destroy", destroy)
        wrap(tkinter.Misc, "update", update)
        wrap(tkinter.Misc, "mainloop", mainloop)
        wrap(tkinter, "mainloop", mainloop)
        wrap(builtins, "input", ask)

    def begin_play(self) -> None:
        self.is_hurried = self.mode == "picture"

    def adapt_pygame(self, pygame: Any) -> None:
        self.pygame = pygame

        def close(original: Any) -> None:
            self.show_pygame()
            original()

        def get_events(original: Any, *args: Any, **keywords: Any) -> Any:
            self.keep_pace()
            return original(*args, **keywords)

        wrap(pygame, "quit", close)
        wrap(pygame.display, "quit", close)
        wrap(pygame.event, "get", get_events)
        if self.frames_to_show:
            self.show_first_frames(pygame)

    def show_first_frames(self, pygame: Any) -> None:
        toolkits, real_clock = self, pygame.time.Clock

        class Clock:
            """Leaves out the wait for the grader, since programs move things by the time passed."""

            def __init__(self) -> None:
                self._clock = real_clock()
                self._frames_left = toolkits.frames_to_show

            def __getattr__(self, name: str) -> Any:
                return getattr(self._clock, name)

            def tick(self, framerate: float = 0) -> int:
                passed: int = self._clock.tick(framerate)
                has_waited = self._frames_left != toolkits.frames_to_show
                self._frames_left = toolkits.frames_to_show
                return min(passed, round(1000 / (framerate or 60))) if has_waited else passed

        def show(original: Any, *args: Any, **keywords: Any) -> None:
            original(*args, **keywords)
            if self.frames_to_show and len(sys._current_frames()) == 1:
                self.frames_to_show -= 1
                wait_to_be_seen(FRAME_MARK)

        pygame.time.Clock = Clock
        wrap(pygame.display, "flip", show)
        wrap(pygame.display, "update", show)

    def adapt_turtle(self, turtle: Any) -> None:
        def delay(original: Any, *args: Any) -> None:
            if not self.is_hurried:
                original(*args)

        def move(original: Any, pen: Any, *args: Any) -> None:
            speed = pen._speed
            # Going to its starting place is no part of an animation.
            is_placing = not (pen._drawing or pen._is_walking or any(pen._position))
            if self.is_hurried or is_placing:
                pen._speed = 0
            try:
                original(pen, *args)
            finally:
                pen._speed = speed

        def walk(original: Any, pen: Any, distance: float) -> None:
            pen._is_walking = distance > 0
            try:
                original(pen, distance)
            finally:
                pen._is_walking = False

        def play(original: Any, *args: Any, **keywords: Any) -> None:
            self.begin_play()
            original(*args, **keywords)

        wrap(turtle.TurtleScreenBase, "_delay", delay)
        wrap(turtle.TurtleScreenBase, "_listen", play)
        wrap(turtle.TurtleScreenBase, "mainloop", play)
        turtle.RawTurtle._is_walking = False
        wrap(turtle.RawTurtle, "_go", walk)
        wrap(turtle.RawTurtle, "_goto", move)
        wrap(turtle.RawTurtle, "_rotate", move)
        if self.mode == "picture":
            hide_pens(turtle.RawTurtle)


def rest_while_idle(pygame: Any) -> None:
    """A loop that shows the same frame again and again would take a whole processor."""
    from zlib import crc32

    last_sum, last_time = 0, 0.0

    def show(original: Any, *args: Any, **keywords: Any) -> None:
        nonlocal last_sum, last_time
        original(*args, **keywords)
        screen = pygame.display.get_surface()
        if screen and not screen.get_flags() & pygame.OPENGL:
            frame_sum = crc32(screen.get_buffer())
            if frame_sum == last_sum:
                time.sleep(max(last_time + IDLE_FRAME_SECONDS - time.monotonic(), 0))
            last_sum, last_time = frame_sum, time.monotonic()

    wrap(pygame.display, "flip", show)
    wrap(pygame.display, "update", show)


def hide_pens(turtle_class: Any) -> None:
    """Where a pen ends depends on the order of drawing. A turtle that never draws is a figure."""

    def go(original: Any, pen: Any, end: Any) -> None:
        if (pen._drawing or pen.filling()) and end != pen._position:
            pen._has_drawn = True
        original(pen, end)

    def mark(original: Any, pen: Any, *args: Any, **keywords: Any) -> Any:
        pen._has_drawn = True
        answer = original(pen, *args, **keywords)
        pen._update()
        return answer

    def draw(original: Any, pen: Any) -> None:
        is_unused = pen.shape() == "classic" and not any(pen._position) and not pen.heading()
        is_shown = pen._shown
        pen._shown = is_shown and not pen._has_drawn and not is_unused
        try:
            original(pen)
        finally:
            pen._shown = is_shown

    turtle_class._has_drawn = False
    wrap(turtle_class, "_goto", go)
    wrap(turtle_class, "_drawturtle", draw)
    for name in ("dot", "stamp", "write"):
        wrap(turtle_class, name, mark)
