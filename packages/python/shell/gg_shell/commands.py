"""Runs a command line through gg's shell. That carries only text, so bytes go by way of files in /tmp."""

import os
import shutil
import sys
import time
from pathlib import Path

import gg
from gg_shell.command_line import CommandLine, quote_path

# The shell's own, for a command that is given none.
DEFAULT_TIMEOUT = 120.0
_SHORTEST_TIMEOUT = 0.001
_TERMINATED = -15


class Command:
    """One run of a command. Its streams are 1 and 2, and `status` is None until it ends."""

    def __init__(self, line: CommandLine, stdin: bytes | None, merged: bool) -> None:
        self.status: int | None = None
        self._line, self._merged, self._job = line, merged, 0
        self._folder = Path(f"/tmp/.gg-{os.urandom(6).hex()}")
        self._folder.mkdir(0o700)
        for name, data in ("0", stdin or b""), ("1", b""), ("2", b""):
            (self._folder / name).write_bytes(data)
        self._quoted = quote_path(str(self._folder))
        self._redirections = (" 2>&1" if merged else "") + (f" <{self._quoted}/0" if stdin else "")
        self._output = {1: bytearray(), 2: bytearray()}

    def run(self, timeout: float) -> None:
        """Waits for its end, or kills it and leaves `status` as None."""
        # Through tee, so that gg still bounds the output and explains what its policy refused.
        script = (
            f"{{ {{ (\n{self._line.text}\n) 2>&4{self._redirections} 3>&- 4>&-; echo $? >{self._quoted}/status; }}"
            f" 4>&1 >&3 2>/dev/null | tee {self._quoted}/2 >&2; }} 3>&1 | tee {self._quoted}/1"
            f" && exit $(cat {self._quoted}/status)"
        )
        start = time.monotonic()
        try:
            result = gg.shell.run(script, timeout_secs=max(timeout, _SHORTEST_TIMEOUT))
        except gg.ApiError as error:
            if error.code != gg.ErrorCode.LIMIT_EXCEEDED or time.monotonic() - start < timeout:
                raise
            return
        finally:
            self._collect(last=True)
        if not result.truncated:
            sys.stderr.write(_note(result))
        self._end(result.exit_code)

    def start(self) -> None:
        script = f"exec >{self._quoted}/1 2>{self._quoted}/2{self._redirections}\n{self._line.text}"
        try:
            self._job = gg.shell.start(script)
        except gg.ApiError:
            self._collect(last=True)
            raise

    def poll(self, timeout: float) -> None:
        """Waits at most that long for a command that was started."""
        if self.status is None:
            self._advance(gg.shell.read(self._job, timeout_secs=max(timeout, _SHORTEST_TIMEOUT)))

    def stop(self) -> None:
        if self.status is None:
            self._advance(gg.shell.stop(self._job))

    def output(self, stream: int, offset: int = 0) -> bytes:
        return bytes(self._output[stream][offset:])

    def _advance(self, progress: gg.shell.Progress) -> None:
        self._collect(last=not progress.running)
        sys.stderr.write(progress.output)
        if not progress.running:
            self._end(progress.exit_code)

    def _collect(self, last: bool) -> None:
        for stream, output in self._output.items():
            with open(self._folder / str(stream), "rb") as file:
                file.seek(len(output))
                output += file.read()
        if last:
            shutil.rmtree(self._folder)

    def _end(self, status: int | None) -> None:
        self.status = _TERMINATED if status is None else status
        self._line.check_start(self.status, bytes(self._output[1 if self._merged else 2][-8192:]))


def _note(result: gg.shell.ShellResult) -> str:
    """What gg has to say of a command, which ends its output."""
    printed = (result.stdout + result.stderr).removesuffix("\n")
    note = result.output.removeprefix(printed).strip("\n") if result.output.startswith(printed) else ""
    return note and note + "\n"
