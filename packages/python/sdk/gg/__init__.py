"""gg's operations, one module for each family of them."""

from gg import core, docs, files, session, shell, views
from gg.core import UNCHANGED, ApiError, ErrorCode

__all__ = ["UNCHANGED", "ApiError", "ErrorCode", "core", "docs", "files", "session", "shell", "views"]
