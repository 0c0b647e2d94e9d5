"""Has urllib say what to do in place of a fetch. By itself it would complain of a socket, or of an unknown scheme."""

from types import ModuleType
from typing import Any, NoReturn

from gg_shell import library, messages


def _adapt(module: ModuleType) -> None:
    def refuse(_handler: object, request: Any) -> NoReturn:
        raise module.URLError(messages.cannot_fetch(request.full_url))

    module.HTTPHandler.http_open = module.HTTPHandler.https_open = module.FTPHandler.ftp_open = refuse


def install() -> None:
    library.adapt("urllib.request", _adapt)
