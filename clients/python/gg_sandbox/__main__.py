"""The command `gg`."""

import os
import signal
import sys

from gg_sandbox._runtime import BINARY


def main() -> None:
    # Python ignores these, which gg's own children would inherit.
    for ignored in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored, signal.SIG_DFL)
    os.execv(BINARY, ["gg", *sys.argv[1:]])


if __name__ == "__main__":
    main()
