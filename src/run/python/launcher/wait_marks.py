"""Tells the grader of each wait for input, on systems where it cannot see them itself."""

from __future__ import annotations

import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class MarkingInput(io.FileIO):
    mark = b""

    def announce(self) -> None:
        if sys.__stdout__ and not sys.__stdout__.closed:
            sys.__stdout__.flush()
        os.write(1, self.mark)

    def readinto(self, buffer: Any) -> int:
        self.announce()
        return super().readinto(buffer) or 0

    def readall(self) -> bytes:
        return io.RawIOBase.readall(self)

    def read(self, size: Any = -1) -> bytes:
        return io.RawIOBase.read(self, size) or b""


def install(mark: str) -> None:
    raw = MarkingInput(0, closefd=False)
    raw.mark = mark.encode()
    sys.stdin = io.TextIOWrapper(io.BufferedReader(raw), "utf-8", "surrogateescape")
    stdout: Any = sys.stdout
    stdout.reconfigure(line_buffering=True)
