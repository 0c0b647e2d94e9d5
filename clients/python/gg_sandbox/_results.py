"""What gg answers with."""

from __future__ import annotations

import base64
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Location:
    """A place in the program, or in a module that it imported. A column of 0 is unknown."""

    file: str
    line: int
    column: int


@dataclass(frozen=True)
class Image:
    """A picture, as its file holds it."""

    media_type: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class View:
    """Something that a program chose to show. Its kind is "text", "file", "docs" or "search"."""

    kind: str
    label: str
    body: str
    image: Image | None


@dataclass(frozen=True)
class Result:
    """What became of one program."""

    ok: bool
    logs: list[str]
    """The last lines that it printed."""
    views: list[View]
    error: str | None
    error_type: str | None
    """The kind of failure, which is named the same way in every language."""
    location: Location | None
    text: str = field(repr=False)
    """All of the result, as a model should read it."""
    raw: dict[str, Any] = field(repr=False)
    """Every field that `gg exec --json` prints."""


@dataclass(frozen=True)
class DocsHit:
    """A module, a function or a type. `read_docs` takes its key."""

    key: str
    kind: str
    module: str
    name: str
    summary: str
    signature: str


@dataclass(frozen=True)
class DocsPage:
    """One page of a search's hits, best first."""

    total: int
    hits: list[DocsHit]
    text: str = field(repr=False)
    """The page, as a model should read it."""


@dataclass(frozen=True)
class ApprovalRequest:
    """A call that waits for a yes or a no."""

    capability: str
    operation: str
    arguments: dict[str, str]


def _view(view: dict[str, Any]) -> View:
    image = view.get("image")
    picture = Image(image["mediaType"], base64.b64decode(image["data"])) if image else None
    return View(view["kind"], view["label"], view["body"], picture)


def result_of(message: dict[str, Any]) -> Result:
    raw = message["result"]
    at = raw.get("location")
    return Result(
        ok=raw["ok"],
        logs=raw["logs"],
        views=[_view(view) for view in raw["views"]],
        error=raw.get("error"),
        error_type=raw.get("errorType"),
        location=Location(at["file"], at["line"], at.get("column", 0)) if at else None,
        text=message["text"],
        raw=raw,
    )


def page_of(message: dict[str, Any]) -> DocsPage:
    page = message["page"]
    hits = [DocsHit(**{name: hit[name] for name in DocsHit.__dataclass_fields__}) for hit in page["hits"]]
    return DocsPage(page["total"], hits, message["text"])
