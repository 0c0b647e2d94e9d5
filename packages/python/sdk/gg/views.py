"""Show yourself files and computed text.

A view has a label, holds more than printed output can, and is shown even if its program then fails.
"""

from collections.abc import Callable
from os import PathLike

from wit_world.imports import views as _binding

from gg._wire import call, key_of, legible, operation
from gg.files import FileRead


@operation("views.open_file")
def open_file(
    path: str | PathLike[str],
    *,
    offset: int | None = None,
    limit: int | None = None,
    max_line_chars: int | None = None,
) -> FileRead:
    """Shows you a text file or an image, and returns what was read.

    Of more than 65,536 bytes you see the start and the end, so open a large file a part at a time. An image is not
    shown if it is over 8 MiB or you cannot see images; the call still succeeds, with `shown` false.

    ```
    gg.views.open_file("src/main.py", offset=100, limit=60)
    ```

    Args:
        path: The file to show, relative to the workspace's root.
        offset: The first line to show, counting from 1. The default is 1.
        limit: The most lines to show. The default is the rest of the file, or this agent's line cap if it has one.
        max_line_chars: Shows only this many characters of each line, from 1 to 65,536, and marks each cut. The
            returned text is not cut.

    Raises:
        ApiError: `not_found` if there is no such file; `limit_exceeded` past 64 MiB; and `invalid_argument` if the
            offset is past the end or a number is out of range.
    """
    return call(_binding.open_file, path, offset, limit, max_line_chars)


@operation("views.open_text")
def open_text(label: str, body: str) -> None:
    """Shows you some text under a label.

    ```
    gg.views.open_text("entries", str(len(gg.files.list_dir())))
    ```

    Args:
        label: The view's name, of 1 to 200 bytes.
        body: The text, which may be empty. Of more than 65,536 bytes you see the start and the end. A lone surrogate is
            shown as U+FFFD.

    Raises:
        ApiError: `invalid_argument` if the label is empty, and `limit_exceeded` if the label is too long or this turn's
            bodies pass 8 MiB in all.
    """
    call(_binding.open_text, label, legible(body))


@operation("views.open_docs_view")
def open_docs_view(name: str | Callable[..., object]) -> None:
    """Shows you the documentation of a function, a type or a module.

    It stays in your context, so opening it again adds nothing. A name that several entries share opens each of them.

    ```
    gg.views.open_docs_view("gg.files.edit_file")
    ```

    Args:
        name: The key that a search gave, the end of one, such as `edit_file`, or the function itself.

    Raises:
        ApiError: `not_found`, with the nearest names, if nothing that you can use has this name.
    """
    call(_binding.open_docs_view, key_of(name))


@operation("views.close")
def close(selector: str | PathLike[str]) -> int:
    """Closes a view that you no longer need, to free room in your context.

    Args:
        selector: A file's path, which closes every open part of it, or the label of a text or search view.

    Returns:
        How many views were closed, which is 0 if none matched.

    Raises:
        ApiError: `invalid_argument` if the selector is empty.
    """
    return call(_binding.close, selector)
