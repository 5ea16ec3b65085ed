"""Keeps one interpreter warm and forks it for each run.

The server never reads a job, so its memory holds nothing of any student's. The grader sends a
run's three standard streams over a socket, and gets back how the run ended.
"""

from __future__ import annotations

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CONTROL_DESCRIPTOR = 3


class ForkServer:
    def __init__(self, fresh_modules: frozenset[str]) -> None:
        import _socket
        import resource

        # `wait4` looks this module up each time, and a program must not find it imported.
        self.own_modules = {} if "resource" in fresh_modules else {"resource": resource}
        self.control = _socket.socket(fileno=CONTROL_DESCRIPTOR)
        self.rights_size = _socket.CMSG_SPACE(3 * 4)
        self.exit_hooks_of_site = count_exit_hooks()

    def fork_for_each_run(self, work_folder: str) -> None:
        """Returns only in a child, with the run's streams in place."""
        stdout: Any = sys.stdout
        stdin: Any = sys.stdin
        sys.modules.update(self.own_modules)
        # Collections in a child would touch, and so copy, every page of these objects.
        gc.freeze()
        self.control.send(b"ready")
        while True:
            message, rights, _, _ = self.control.recvmsg(16, self.rights_size)
            if not message:
                os._exit(0)
            for target, descriptor in enumerate(memoryview(rights[0][2]).cast("i")):
                os.dup2(descriptor, target)
                os.close(descriptor)
            on_terminal = os.isatty(1)
            if on_terminal != stdout.line_buffering:
                stdout.reconfigure(line_buffering=on_terminal)
                stdin.reconfigure(line_buffering=on_terminal)
            os.chdir(work_folder)
            child = os.fork()
            if child == 0:
                self.control.close()
                for name in self.own_modules:
                    del sys.modules[name]
                return
            self.control.send(wait_for(child))

    def shutdown_is_observable(self) -> bool:
        """Whether the program left anything that Python's slow shutdown would act on."""
        if count_exit_hooks() != self.exit_hooks_of_site or "_ctypes" in sys.modules:
            return True
        if "threading" in sys.modules and len(sys._current_frames()) > 1:
            return True
        if sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__:
            return True
        # The server's own objects are frozen, so these are the program's.
        for made in gc.get_objects():
            kind = type(made)
            if hasattr(kind, "__del__") and not (kind.__module__ == "_io" and is_closed(made)):
                return True
        return False


def count_exit_hooks() -> int:
    atexit = sys.modules.get("atexit")
    return int(atexit._ncallbacks()) if atexit else 0


def wait_for(child: int) -> bytes:
    """The line that `Exit` in the grader's protocol parses."""
    _, status, usage = os.wait4(child, 0)
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        left_children = 0
    else:
        left_children = 1
    microseconds = (usage.ru_utime + usage.ru_stime) * 1e6
    return b"exit %d %d %d %d" % (status, microseconds, usage.ru_maxrss, left_children)


def is_closed(stream: Any) -> bool:
    try:
        return bool(stream.closed)
    except ValueError:  # It was detached from its buffer.
        return True
