"""write_bindings.py WIT OUT: writes the world's bindings into a folder."""

import shutil
import sys

import componentize

if __name__ == "__main__":
    wit, out = sys.argv[1:]
    # Bazel has made the folder, and componentize-py wants to.
    shutil.rmtree(out, ignore_errors=True)
    componentize.run(wit, "bindings", out)
