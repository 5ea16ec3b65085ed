"""Compiles a submission once for all its cases."""

from __future__ import annotations

import _ast
import marshal

import script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

ANNOTATIONS_FLAG = 0x1000000
DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef)


def run(job: dict[str, Any]) -> int:
    """Returns the exit status."""
    student_file, main = job["student_file"], job["main"]
    try:
        source = script.read_bytes(student_file)
        code = compile(source, student_file, "exec", dont_inherit=True)
        statements = split(source, code) if job["for_functions"] else []
        if main != student_file:
            code = compile(script.read_bytes(main), main, "exec", dont_inherit=True)
        script.write_bytes(job["script_path"], marshal.dumps(code))
        script.write_bytes(job["statements_path"], marshal.dumps(statements))
    except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError) as error:
        script.print_traceback(error)
        return int(job["bad_source"])
    return 0


def split(source: bytes, whole: CodeType) -> list[tuple[CodeType, bool]]:
    """Each top-level statement's code, and whether it plays the program rather than sets it up."""
    name = whole.co_filename
    tree: Any = compile(source, name, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    flags = whole.co_flags & ANNOTATIONS_FLAG
    return [
        (compile(_ast.Module([node], []), name, "exec", flags, dont_inherit=True), plays(node))
        for node in tree.body
    ]


def plays(node: Any) -> bool:
    if isinstance(node, _ast.Expr) and isinstance(node.value, _ast.Call):
        return isinstance(node.value.func, _ast.Name)
    if isinstance(node, DEFINITIONS):
        return False
    blocks = (getattr(node, field, None) for field in ("body", "orelse", "finalbody"))
    inner = (child for block in blocks if isinstance(block, list) for child in block)
    return isinstance(node, _ast.While) or any(map(plays, inner))
