"""Runs whole programs as sandboxed WebAssembly, with your own functions as their tools."""

from gg_sandbox._async_sandbox import AsyncSandbox
from gg_sandbox._errors import CancelledError, ExitedError, SandboxError, UsageError
from gg_sandbox._results import ApprovalRequest, DocsHit, DocsPage, Image, Location, Result, View
from gg_sandbox._runtime import Runtime
from gg_sandbox._sandbox import Sandbox
from gg_sandbox._tools import Library

__all__ = [
    "ApprovalRequest",
    "AsyncSandbox",
    "CancelledError",
    "DocsHit",
    "DocsPage",
    "ExitedError",
    "Image",
    "Library",
    "Location",
    "Result",
    "Runtime",
    "Sandbox",
    "SandboxError",
    "UsageError",
    "View",
]
