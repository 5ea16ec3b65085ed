"""Loads a beginner's file and uses one of its functions.

Such a file often starts its game at the top level. It is therefore run a statement at a time,
and when a statement asks for input, loading goes on from inside that request with the next
statement. Raising an exception there would not do: a bare `except:` in a loop swallows it.
"""

from __future__ import annotations

import sys
from marshal import loads
from os import dup, dup2

from literal import spell
from script import Module, flush, leave_now, print_traceback, run_prelude, write_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn


class Keyboard:
    """Stands in for `sys.stdin`, and calls `on_empty` when it has no more lines."""

    encoding = "utf-8"
    closed = False

    def __init__(self, on_empty: Callable[[], NoReturn]) -> None:
        self.lines: list[str] = []
        self.on_empty = on_empty

    def readline(self, size: int = -1) -> str:
        return self.lines.pop(0) + "\n" if self.lines else self.on_empty()

    def readlines(self, hint: int = -1) -> list[str]:
        return [self.readline() for _ in range(len(self.lines) or 1)]

    def read(self, size: int = -1) -> str:
        return "".join(self.readlines())

    def __iter__(self) -> Iterator[str]:
        return iter(self.readlines())

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.__stdin__, name)


class Loader:
    def __init__(self, work_folder: str, reply_path: bytes) -> None:
        self.module = Module(work_folder)
        self.leave: Callable[[int], NoReturn] = leave_now
        self.reply_path = reply_path
        self.was_interrupted = False
        self.keyboard = Keyboard(self.skip_statement)

    def load_and_answer(self, job: dict[str, Any]) -> NoReturn:
        self.job = job
        self.module.name(job["module"], job["student_file"])
        sys.modules.setdefault(job["module"], self.module.itself)
        sys.argv = [job["student_file"]]
        self.statements = iter(loads(job["code"]))
        self.stdout = dup(1)
        sys.stdin = self.keyboard
        # What loading prints is shown with the error stream, and never graded.
        dup2(2, 1)
        if job["prelude"]:
            run_prelude(job["prelude"], self.module.names)
        self.load_the_rest()

    def skip_statement(self) -> NoReturn:
        self.was_interrupted = True
        self.load_the_rest()

    def load_the_rest(self) -> NoReturn:
        for code, plays in self.statements:
            if plays and self.was_interrupted:
                continue
            try:
                self.module.execute(code)
            except SystemExit:
                self.was_interrupted = True
            except BaseException as error:
                # After a skipped statement, errors are of our making.
                if not self.was_interrupted:
                    print_traceback(error)
                self.was_interrupted = True
        flush()
        dup2(self.stdout, 1)
        self.keyboard.lines = self.job["input"]
        self.keyboard.on_empty = lambda: self.fail("asked_for_input", "")
        self.answer()

    def answer(self) -> NoReturn:
        kind, source, args = self.job["kind"], self.job["source"], self.job["args"]
        namespace = self.module.names
        if kind == "call" and not callable(namespace.get(source)):
            self.fail("missing_function", source, defined=self.defined_names())
        try:
            if kind == "call":
                returned = namespace[source](*args)
            else:
                mode = "eval" if kind == "eval" else "exec"
                returned = eval(compile(source, "<case>", mode, dont_inherit=True), namespace)
        except SystemExit:
            self.fail("exit", "")
        except BaseException as error:
            self.report(error)
        self.reply({"returns": returned, "args": args})

    def report(self, error: BaseException) -> NoReturn:
        print_traceback(error)
        traceback = error.__traceback__
        raised_by_case = traceback is not None and traceback.tb_next is None
        if type(error) is NameError and raised_by_case and self.job["kind"] != "call":
            name = str(error).partition("'")[2].partition("'")[0]
            self.fail("missing_function", name, defined=self.defined_names())
        bases = [base.__name__ for base in type(error).__mro__]
        self.fail(bases[0], str(error), bases=bases, args=self.job["args"])

    def defined_names(self) -> list[str]:
        return [name for name, value in self.module.names.items() if callable(value)]

    def fail(self, kind: str, message: str, **details: Any) -> NoReturn:
        self.reply({"error": {"kind": kind, "message": message}, **details})

    def reply(self, reply: dict[str, Any]) -> NoReturn:
        write_bytes(self.reply_path, spell(reply).encode("ascii", "replace"))
        self.leave(0)
