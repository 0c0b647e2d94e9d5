"""Makes a guest component."""

import argparse
import importlib.metadata
import shutil
import sys
import tempfile
import zipfile
import zoneinfo
from pathlib import Path

import componentize
import patches
import typing_extensions
import yaml

_PACKAGE = Path(__file__).parent.parent


def _stage(root: Path, packages: list[Path]) -> None:
    """Copies what the guest imports. componentize-py writes beside its inputs, and its sandbox follows no link."""
    for package in _PACKAGE / "sdk/gg", _PACKAGE / "shell/gg_shell", Path(yaml.__file__).parent, *packages:
        shutil.copytree(package, root / package.name, ignore=shutil.ignore_patterns("*.so", "__pycache__"))
    shutil.copy(_PACKAGE / "libraries.txt", root / "gg_shell")
    shutil.copy(typing_extensions.__file__, root)

    # tabulate asks the installer for its version, and then this file. pandas refuses one that it cannot read.
    (tabulate,) = importlib.metadata.distributions(name="tabulate", path=[str(package.parent) for package in packages])
    (root / "tabulate/version.py").write_text(f"version = {tabulate.version!r}\n")

    zones = Path(sys.prefix, "share/zoneinfo")
    zoneinfo.reset_tzpath([zones.resolve()])
    with zipfile.ZipFile(root / "gg_shell/zones.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for key in sorted(zoneinfo.available_timezones()):
            archive.writestr(key, (zones / key).read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wit", required=True)
    parser.add_argument(
        "--package", type=Path, action="append", help="the __init__.py of a library in an unpacked wheel"
    )
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        app, component = Path(scratch, "app"), Path(scratch, "guest.wasm")
        _stage(app, [init.parent for init in options.package])
        componentize.run(options.wit, "componentize", "--python-path", app, "--output", component, "gg_shell.app")
        options.out.write_bytes(patches.apply(component.read_bytes()))


if __name__ == "__main__":
    main()
