"""What a sandbox raises. A program's own failure is in its result instead."""


class SandboxError(Exception):
    """gg could not do what it was asked."""


class UsageError(SandboxError, ValueError):
    """An option, a tool or a request is wrong."""


class CancelledError(SandboxError):
    """The program was stopped by `cancel` or `close`. What it had done stays done."""


class ExitedError(SandboxError):
    """The gg process has ended, and its sandboxes with it."""
