"""gg's operations, one module for each family of them."""

from gg import context, core, docs, files, memories, programs, session, shell, skills, tasks, views
from gg.core import UNCHANGED, ApiError, ErrorCode

__all__ = [
    "UNCHANGED",
    "ApiError",
    "ErrorCode",
    "context",
    "core",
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
