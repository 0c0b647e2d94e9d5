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


def _stage_arrays(root: Path, folders: list[Path], runtime: Path) -> None:
    unused = shutil.ignore_patterns(
        "tests", "conftest.py", "_examples", "_pyinstaller", "f2py", "include", "*.a", "*.pyi"
    )
    for folder in folders:
        for name in "numpy", "pandas":
            if (folder / name).is_dir():
                shutil.copytree(
                    folder / name, root / name, ignore=unused, dirs_exist_ok=True, copy_function=shutil.copyfile
                )
    shutil.copy(runtime, root / "gg_shell")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wit", required=True)
    parser.add_argument(
        "--package", type=Path, action="append", help="the __init__.py of a library in an unpacked wheel"
    )
    parser.add_argument("--installed", type=Path, action="append", help="a folder that numpy or pandas is installed in")
    parser.add_argument("--pandas", type=Path, help="the PKG-INFO of its source release")
    parser.add_argument("--runtime", type=Path, help="the side module that those two need")
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        app, component = Path(scratch, "app"), Path(scratch, "guest.wasm")
        _stage(app, [init.parent for init in options.package])
        if options.installed:
            _stage_arrays(app, [*options.installed, options.pandas.parent], options.runtime)
        componentize.run(options.wit, "componentize", "--python-path", app, "--output", component, "gg_shell.app")
        options.out.write_bytes(patches.apply(component.read_bytes()))


if __name__ == "__main__":
    main()
