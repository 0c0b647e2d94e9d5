"""Checks a code module's syntax and reads what it exports, without running it."""

import ast
import copy
import io
import itertools
import json
import traceback
from collections.abc import Iterable, Iterator
from typing import Any

type Json = dict[str, Any]
type Function = ast.FunctionDef | ast.AsyncFunctionDef

# A longer value is left out of its declaration.
_MAX_VALUE = 120
_INDENT = "    "


def show(source: str, file: str) -> None:
    """Prints, as JSON for the host side of the arm, the module's exports or why it is rejected."""
    lines = io.StringIO(source.removeprefix("\ufeff"), newline=None).readlines()
    try:
        # The compiler finds errors that the parser does not, such as `return` outside a function.
        compile(source.encode(), file, "exec", dont_inherit=True)
        report: Json = {"exports": _exports(ast.parse(source.encode(), file).body, lines)}
    except SyntaxError as error:
        report = {"rejection": _rejection(error, file, lines)}
    except RecursionError, MemoryError:
        report = {"tooComplex": True}
    print(json.dumps(report))


def _rejection(error: SyntaxError, file: str, lines: list[str]) -> Json:
    # A null byte and a bad coding line come with no line.
    line = error.lineno or next((number for number, text in enumerate(lines, 1) if "\0" in text), 1)
    error.filename, error.lineno = file, max(line, 1)
    error.text = error.text or "".join(lines[line - 1 : line]).replace("\0", " ")
    return {
        "message": "".join(traceback.format_exception_only(error)).rstrip(),
        "location": {"file": file, "line": error.lineno, "column": max(error.offset or 0, 0)},
    }


def _exports(body: list[ast.stmt], lines: list[str]) -> list[Json]:
    found: dict[str, Json] = {}
    overloads: dict[str, list[Function]] = {}
    for statement, comment in _commented(body, lines, 0):
        match statement:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                if any(ast.unparse(mark).rpartition(".")[2] == "overload" for mark in statement.decorator_list):
                    overloads.setdefault(name, []).append(statement)
                if name in overloads and name in found:
                    comment = comment or found[name]["comment"]
                found[name] = _function(overloads.get(name, [statement])) | {"comment": comment}
            case ast.ClassDef(name=name):
                found[name] = {"kind": "type", "declaration": "\n".join(_class(statement)), "comment": comment}
            case ast.TypeAlias(name=ast.Name(id=name)):
                found[name] = {"kind": "type", "declaration": ast.unparse(statement), "comment": comment}
            case ast.Assign() | ast.AnnAssign(value=ast.expr()):
                for name, declaration in _values(statement):
                    found[name] = {"kind": "value", "declaration": declaration, "comment": comment}
            case ast.Delete(targets=targets):
                for target in targets:
                    found.pop(ast.unparse(target), None)
    return [{"name": name} | export for name, export in found.items() if not name.startswith("_")]


def _commented(body: list[ast.stmt], lines: list[str], after: int) -> Iterator[tuple[ast.stmt, str]]:
    """Yields the statements that an import may run, each with its docstring or else the comment above it."""
    for statement, following in itertools.zip_longest(body, body[1:]):
        for block in _blocks(statement):
            yield from _commented(block, lines, statement.lineno)
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            docstring = ast.get_docstring(statement)
        else:
            docstring = ast.get_docstring(ast.Module([following], [])) if following else None
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        yield statement, (docstring or _comment(lines[after : first - 1])).strip()
        after = statement.end_lineno or after


def _blocks(statement: ast.stmt) -> list[list[ast.stmt]]:
    """Returns the blocks of a statement that share the module's scope, the likeliest to run last."""
    match statement:
        case ast.If(test=test) if ast.unparse(test) in ("__name__ == '__main__'", "'__main__' == __name__"):
            return [statement.orelse]
        case ast.If():
            return [statement.orelse, statement.body]
        case ast.Try():
            handlers = [handler.body for handler in statement.handlers]
            return [*handlers, statement.body, statement.orelse, statement.finalbody]
        case ast.With():
            return [statement.body]
    return []


def _comment(above: list[str]) -> str:
    run = itertools.takewhile(lambda line: line[:1] == "#" and line[:2] != "#!", map(str.strip, reversed(above)))
    return "\n".join(line.lstrip("#").removeprefix(":").removeprefix(" ") for line in reversed(list(run)))


def _function(signatures: list[Function]) -> Json:
    parameters = (node for function in signatures for node in ast.walk(function.args) if isinstance(node, ast.arg))
    return {
        "kind": "function",
        "declaration": "\n".join(map(_header, signatures)),
        "parameterTypes": list(dict.fromkeys(_type_names(parameter.annotation for parameter in parameters))),
        "returnTypes": list(dict.fromkeys(_type_names(function.returns for function in signatures))),
    }


def _header(definition: Function | ast.ClassDef) -> str:
    bare = copy.copy(definition)
    bare.body, bare.decorator_list = [], []
    return ast.unparse(bare).removesuffix(":")


def _class(definition: ast.ClassDef) -> list[str]:
    members: list[str] = []
    for member in definition.body:
        match member:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) if name[0] != "_" or name[-2:] == "__":
                members += [*_decorators(member), _header(member) + ": ..."]
            case ast.ClassDef(name=name) if name[0] != "_":
                members += _class(member)
            case ast.Assign() | ast.AnnAssign():
                members += [declaration for name, declaration in _values(member) if name[0] != "_"]
    return [*_decorators(definition), _header(definition) + ":", *(_INDENT + line for line in members or ["..."])]


def _decorators(definition: Function | ast.ClassDef) -> list[str]:
    return ["@" + ast.unparse(decorator) for decorator in definition.decorator_list]


def _values(assignment: ast.Assign | ast.AnnAssign) -> Iterator[tuple[str, str]]:
    """Yields each name that an assignment binds, and its declaration."""
    if isinstance(assignment, ast.Assign):
        targets, annotation = assignment.targets, ""
    else:
        targets, annotation = [assignment.target], ": " + ast.unparse(assignment.annotation)
    value = _short(assignment.value) if assignment.value else ""
    for target in targets:
        for node in ast.walk(target):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id, node.id + annotation + (value and f" = {value if node is target else '...'}")


def _short(value: ast.expr) -> str:
    # Counting first spares unparse a large table, and a long chain of operators that it would recurse on.
    if len(list(itertools.islice(ast.walk(value), _MAX_VALUE))) == _MAX_VALUE:
        return "..."
    text = ast.unparse(value)
    return text if len(text) <= _MAX_VALUE else "..."


def _type_names(annotations: Iterable[ast.AST | None]) -> Iterator[str]:
    for node in annotations:
        match node:
            case ast.Name() | ast.Attribute():
                yield ast.unparse(node)
            case ast.Constant(value=str(quoted)):
                try:
                    yield from _type_names([ast.parse(quoted.strip(), mode="eval").body])
                except SyntaxError, ValueError:
                    continue
            case ast.Subscript(value=generic) if ast.unparse(generic).rpartition(".")[2] == "Literal":
                continue
            case ast.Subscript(value=generic, slice=ast.Tuple(elts=[annotated, *_])) if (
                ast.unparse(generic).rpartition(".")[2] == "Annotated"
            ):
                yield from _type_names([annotated])
            case ast.AST():
                yield from _type_names(ast.iter_child_nodes(node))
