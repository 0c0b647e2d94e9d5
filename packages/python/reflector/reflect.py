"""reflect.py SDK LIBRARIES: prints the catalogue of the package `gg` in the folder SDK, which griffe reads statically.

It prints what it finds, faults included, and leaves the judging to the signature_catalogue rule.
"""

import ast
import json
import logging
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import griffe

from gg_shell import library_set

type Json = dict[str, Any]
type Annotation = str | griffe.Expr | None

_OPERATION, _ALIAS = "gg._wire.operation", "gg._wire.alias"


def _public(parent: griffe.Object) -> Iterator[griffe.Object]:
    for name, member in parent.members.items():
        if isinstance(member, griffe.Object) and not name.startswith("_"):
            yield member


def _is_type(member: griffe.Object) -> bool:
    """A class, or an alias of a union. A constant is in capitals."""
    return isinstance(member, griffe.Class) or (isinstance(member, griffe.Attribute) and not member.name.isupper())


def _text(member: griffe.Object) -> str:
    return member.docstring.value if member.docstring else ""


def _prose(text: str) -> Json:
    brief, _, detail = text.partition("\n\n")
    return {"brief": brief, "detail": detail.strip()}


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _sdk_types(*annotations: Annotation) -> list[str]:
    expressions = [annotation for annotation in annotations if isinstance(annotation, griffe.Expr)]
    names = [part for e in expressions for part in e.iterate(flat=True) if isinstance(part, griffe.ExprName)]
    return list(dict.fromkeys(name.canonical_path for name in names if name.canonical_path.startswith("gg.")))


def _marker(function: griffe.Function) -> tuple[str, str]:
    """Returns which decorator names the function's operation, and the operation."""
    for decorator in function.decorators:
        if decorator.callable_path in (_OPERATION, _ALIAS) and isinstance(decorator.value, griffe.ExprCall):
            return decorator.callable_path, ast.literal_eval(str(decorator.value.arguments[0]))
    return "", ""


def _parameters(declared: list[griffe.Parameter], described: dict[str, str]) -> list[Json]:
    parameters = [
        {
            "name": parameter.name,
            "type": str(parameter.annotation or ""),
            "optional": not parameter.required,
            "passed": "name" if parameter.kind is griffe.ParameterKind.keyword_only else "position",
            "default": str(parameter.default or ""),
            "description": described.pop(parameter.name, ""),
        }
        for parameter in declared
    ]
    invented = [{"name": name, "passed": "name", "description": text} for name, text in described.items()]
    return [*parameters, *invented]


def _signature(function: griffe.Function, declared: list[griffe.Parameter]) -> str:
    parts: list[str] = []
    for parameter in declared:
        if parameter.kind is griffe.ParameterKind.keyword_only and "*" not in parts:
            parts.append("*")
        default = "" if parameter.required else f" = {parameter.default}"
        parts.append(f"{parameter.name}: {parameter.annotation}{default}")
    return f"def {function.name}({', '.join(parts)}) -> {function.returns}"


def _function(function: griffe.Function) -> Json:
    paragraphs: list[str] = []
    described: dict[str, str] = {}
    raised: list[str] = []
    for section in function.docstring.parse("google") if function.docstring else []:
        match section:
            case griffe.DocstringSectionText():
                paragraphs.append(section.value)
            case griffe.DocstringSectionParameters():
                described |= {item.name: _one_line(item.description) for item in section.value}
            case griffe.DocstringSectionReturns():
                paragraphs.append("Returns: " + _one_line(" ".join(item.description for item in section.value)))
            case griffe.DocstringSectionRaises():
                for item in section.value:
                    # A module need not import what it only mentions.
                    raised.append(f"gg.core.{item.annotation}")
                    paragraphs.append(f"Raises `{raised[-1]}`: {_one_line(item.description)}")
            case _:
                raise ValueError(f"{function.path}: a catalogue has no place for a section of {section.kind.value}")

    receiver = function.parent.path if isinstance(function.parent, griffe.Class) else ""
    declared = list(function.parameters)[1 if receiver else 0 :]
    return {
        "operation": _marker(function)[1],
        "module": function.module.name,
        "kind": "method" if receiver else "function",
        "receiver": receiver,
        "name": function.name,
        "fqn": function.path,
        **_prose("\n\n".join(paragraphs)),
        "signatures": [{"text": _signature(function, declared), "parameters": _parameters(declared, described)}],
        "returns": _sdk_types(function.returns),
        "types": _sdk_types(*(parameter.annotation for parameter in declared)),
        "throws": raised,
    }


def _class(declared: griffe.Class) -> Json:
    fields = [member for member in _public(declared) if isinstance(member, griffe.Attribute)]
    bases = f"({', '.join(map(str, declared.bases))})" if declared.bases else ""
    lines = [f"@{decorator.value}" for decorator in declared.decorators] + [f"class {declared.name}{bases}:"]
    for field in fields:
        annotation = f": {field.annotation}" if field.annotation else ""
        # What __init__ assigns is no part of the declaration.
        value = f" = {field.value}" if field.value and "class-attribute" in field.labels else ""
        lines.append(f"    {field.name}{annotation}{value}")
    return {
        "declaration": "\n".join(lines),
        "members": [
            {"name": field.name, "type": str(field.annotation or ""), "description": _one_line(_text(field))}
            for field in fields
        ],
        "methods": [member.path for member in _public(declared) if isinstance(member, griffe.Function)],
        "types": _sdk_types(*(field.annotation for field in fields)),
    }


def _type(declared: griffe.Object) -> Json:
    entry: Json = {"fqn": declared.path, "module": declared.module.name, "name": declared.name}
    if isinstance(declared, griffe.Class):
        entry |= _class(declared)
    elif isinstance(declared, griffe.Attribute):
        entry |= {"declaration": f"{declared.name} = {declared.value}", "types": _sdk_types(declared.value)}
    return entry | _prose(_text(declared))


def _functions(functions: list[griffe.Function]) -> Iterator[Json]:
    main_bindings = {_marker(function): function.path for function in functions}
    for function in functions:
        marker, operation = _marker(function)
        alias_of = main_bindings.get((_OPERATION, operation), "nothing") if marker == _ALIAS else ""
        yield _function(function) | {"aliasOf": alias_of}


def reflect(sdk: str, libraries: str) -> Json:
    package = griffe.load("gg", search_paths=[sdk], allow_inspection=False)
    assert isinstance(package, griffe.Module)
    modules = [member for member in _public(package) if isinstance(member, griffe.Module)]
    members = [member for module in modules for member in _public(module)]
    types = list(filter(_is_type, members))
    members += [member for declared in types for member in _public(declared)]
    return {
        "schema": 1,
        "language": "python",
        "generatedFrom": f"griffe {version('griffelib')}, from the docstrings of the package gg",
        "modules": [{"id": m.name, "path": m.path, **_prose(_text(m)), "import": "import gg"} for m in modules],
        "libraries": [
            {"heading": heading, "names": names} for heading, names in library_set.read(Path(libraries)).items()
        ],
        "functions": list(_functions([member for member in members if isinstance(member, griffe.Function)])),
        "types": list(map(_type, types)),
    }


if __name__ == "__main__":
    logging.getLogger("griffe").setLevel(logging.ERROR)
    json.dump(reflect(*sys.argv[1:]), sys.stdout)
