"""gg's operations, one module for each family of them."""

from gg import board, context, core, delegation, docs, files, memories, programs, session, shell, skills, tasks, views
from gg.core import UNCHANGED, ApiError, ErrorCode

__all__ = [
    "UNCHANGED",
    "ApiError",
    "ErrorCode",
    "board",
    "context",
    "core",
    "delegation",
    "docs",
    "files",
    "memories",
    "programs",
    "session",
    "shell",
    "skills",
    "tasks",
    "views",
]
