"""Makes the conda environment that the portable wheels are built with: libraries.py FOLDER

The folder also gets toolchain.cmake, and each package's licence under notices/.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def keep_notices(prefix: Path) -> None:
    for file in prefix.glob("conda-meta/*.json"):
        package = json.loads(file.read_text())
        info = Path(package["extracted_package_dir"]) / "info"
        if (info / "licenses").is_dir():
            shutil.copytree(info / "licenses", prefix / "notices" / package["name"])


def replace_within(library: Path, old: bytes, new: bytes) -> None:
    library.write_bytes(library.read_bytes().replace(old, new))


def use_the_fonts_of_the_system(prefix: Path) -> None:
    """Fontconfig has the environment's path compiled in. Slashes keep the length of each string."""
    for own, system in [(bytes(prefix / "fonts"), b"/usr/share/fonts"), (bytes(prefix), b"")]:
        replace_within(prefix / "lib/libfontconfig.so", own, system.rjust(len(own), b"/"))


def give_highway_its_own_libgcc(prefix: Path) -> None:
    """Highway takes one conversion of floats from GCC 12's libgcc_s, which older systems lack. All
    else goes on using the system's, since a process must have a single unwinder."""
    patchelf, highway = prefix / "bin/patchelf", prefix / "lib/libhwy.so"
    own = prefix / "lib/libgcc_highway.so.1"
    shutil.copy(prefix / "lib/libgcc_s.so.1", own)
    subprocess.run([patchelf, "--set-soname", own.name, own], check=True)
    subprocess.run([patchelf, "--replace-needed", "libgcc_s.so.1", own.name, highway], check=True)
    for library in (own, highway):  # auditwheel takes any version named GCC_ for the system's.
        replace_within(library, b"GCC_12.0.0", b"OWN_12.0.0")


def main(folder: str) -> None:
    prefix = Path(folder).resolve()
    shutil.rmtree(prefix / "notices", ignore_errors=True)
    create = ["micromamba", "create", "--quiet", "--yes", "--always-copy", "--prefix", prefix]
    subprocess.run([*map(str, create), "--file", HERE / "libraries.yml"], check=True)
    keep_notices(prefix)
    if sys.platform == "linux":
        use_the_fonts_of_the_system(prefix)
        give_highway_its_own_libgcc(prefix)
    shutil.copy(HERE / "toolchain.cmake", prefix)


if __name__ == "__main__":
    main(*sys.argv[1:])
