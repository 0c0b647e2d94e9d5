"""build_guest.py WIT OUT: makes the guest component."""

import shutil
import sys
import tempfile
import zipfile
import zoneinfo
from pathlib import Path

import componentize
import patches
import yaml

_PACKAGE = Path(__file__).parent.parent


def _stage(root: Path) -> None:
    """Copies what the guest imports. componentize-py writes beside its inputs, and its sandbox follows no link."""
    for package in _PACKAGE / "sdk/gg", _PACKAGE / "shell/gg_shell", Path(yaml.__file__).parent:
        shutil.copytree(package, root / package.name, ignore=shutil.ignore_patterns("*.so", "__pycache__"))
    shutil.copy(_PACKAGE / "libraries.txt", root / "gg_shell")

    zones = Path(sys.prefix, "share/zoneinfo")
    zoneinfo.reset_tzpath([zones.resolve()])
    with zipfile.ZipFile(root / "gg_shell/zones.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for key in sorted(zoneinfo.available_timezones()):
            archive.writestr(key, (zones / key).read_bytes())


def main(wit: str, out: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        app, component = Path(scratch, "app"), Path(scratch, "guest.wasm")
        _stage(app)
        componentize.run(wit, "componentize", "--python-path", app, "--output", component, "gg_shell.app")
        Path(out).write_bytes(patches.apply(component.read_bytes()))


if __name__ == "__main__":
    main(*sys.argv[1:])
