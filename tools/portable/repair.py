"""Puts the shared libraries and their notices into a wheel: repair.py LIBRARIES WHEEL FOLDER

LIBRARIES is what libraries.py has made. It prints the path of the new wheel in FOLDER.
"""

import importlib.metadata
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

# The packages whose code is compiled in, beside those whose shared libraries are copied.
COMPILED_IN = (
    "boost-cpp|libboost-headers|eigen|nlohmann_json|xxhash|libgcc|libstdcxx-devel_linux-64"
)

INTRODUCTION = """\
This wheel holds code of the packages below. The folders beside this file have their licences.
The shared libraries are conda-forge's builds, with their names and search paths changed. You may
replace them with your own. Each package's recipe, at its conda-forge feedstock, names its source.
"""


def run_module(*words: str | Path, **environment: str) -> None:
    command = [sys.executable, "-m", *map(str, words)]
    subprocess.run(command, check=True, stdout=sys.stderr, env=os.environ | environment)


def installed_file(distribution: str, name: str) -> Path:
    files = importlib.metadata.files(distribution) or []
    return next(Path(str(file.locate())) for file in files if file.name == name)


def distrust_desktop_libraries() -> None:
    """auditwheel trusts every Linux to have these libraries. A cluster's nodes may not."""
    file = installed_file("auditwheel", "manylinux-policy.json")
    policies = json.loads(file.read_text())
    for policy in policies:
        trusted = policy["lib_whitelist"]
        trusted[:] = [name for name in trusted if not name.startswith(("libX", "libexpat"))]
    file.write_text(json.dumps(policies))


def add_libraries(libraries: Path, wheel: Path, folder: Path) -> None:
    if sys.platform == "darwin":
        command = "delocate.cmd.delocate_wheel"
        run_module(command, "-w", folder, wheel, DYLD_FALLBACK_LIBRARY_PATH=f"{libraries}/lib")
    else:
        distrust_desktop_libraries()
        run_module(
            *("auditwheel", "repair", "--plat", "manylinux_2_28_x86_64", "--only-plat"),
            *("-w", folder, wheel),
            AUDITWHEEL_LD_LIBRARY_PATH=f"{libraries}/lib",
            PATH=f"{libraries}/bin:{os.environ['PATH']}",
        )


def packages_within(unpacked: Path, libraries: Path) -> list[dict[str, Any]]:
    packages = [json.loads(file.read_text()) for file in libraries.glob("conda-meta/*.json")]
    owners = {file: package["name"] for package in packages for file in package["files"]}
    owners["lib/libgcc_highway.so.1"] = "libgcc"
    copies = [*unpacked.glob("grundy.libs/*"), *unpacked.glob("grundy/.dylibs/*")]
    names = {owners["lib/" + re.sub(r"-[0-9a-f]{8}\.", ".", copy.name)] for copy in copies}
    return [
        one for one in packages if one["name"] in names or re.fullmatch(COMPILED_IN, one["name"])
    ]


def add_notices(unpacked: Path, libraries: Path) -> None:
    notices = next(unpacked.glob("*.dist-info")) / "licenses"
    lines = ["nanobind: BSD-3-Clause", "robin_map: MIT"]
    for package in packages_within(unpacked, libraries):
        name = package["name"]
        lines.append(f"{name} {package['version']} ({package['build']}): {package['license']}")
        # SQLite is in the public domain, and has no such folder.
        for folder in (libraries / "notices" / name, libraries / "share/licenses" / name):
            if folder.is_dir():
                shutil.copytree(folder, notices / name, dirs_exist_ok=True)
    header = installed_file("nanobind", "robin_map.h").read_text()
    for name, text in [
        ("nanobind", installed_file("nanobind", "LICENSE").read_text()),
        ("robin_map", header[: header.index("#ifndef")]),
    ]:
        (notices / name).mkdir()
        (notices / name / "LICENSE").write_text(text)
    (notices / "NOTICE").write_text("\n".join([INTRODUCTION, *sorted(lines), ""]))


def main(libraries: Path, wheel: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        add_libraries(libraries, wheel, scratch)
        (whole,) = scratch.glob("*.whl")
        run_module("wheel", "unpack", "--dest", scratch / "unpacked", whole)
        (unpacked,) = (scratch / "unpacked").iterdir()
        add_notices(unpacked, libraries)
        folder.mkdir(exist_ok=True)
        run_module("wheel", "pack", "--dest-dir", folder, unpacked)
    print(folder / whole.name)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
