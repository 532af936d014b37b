"""Builds the installers into dist/, after setting up what that needs.

On Linux: the folder dist/bnstudio, a portable archive and a .deb, or with --windows the Windows
installer. On Windows: that installer. On macOS: the application, in a disk image.
"""

import argparse
import sys
from pathlib import Path

from installer import linux, macos, windows
from installer.launch import ROOT, python_in, set_up
from installer.steps import freeze, pins


def main() -> None:
    parser = argparse.ArgumentParser(
        "installer/build", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--windows", action="store_true", help="build for Windows, under Wine")
    parser.add_argument("--folder-only", action="store_true", help="stop before packing the folder")
    parser.add_argument(
        "--work", type=Path, default=ROOT / "build", help="where the tools are kept"
    )
    options = parser.parse_args()
    work, system = options.work.resolve(), sys.platform

    if options.windows and system == "linux":
        system, work, python = "win32", work / "wine", windows.python_under_wine(work / "wine")
    else:
        set_up(work / "environment", ["--no-deps", *pins()], "installed")
        python = [python_in(work / "environment")]

    if system == "linux":
        linux.install_tools(python[0])
        folder, pack = freeze(python, work, ROOT / "dist") / "bnstudio", linux.pack
        linux.furnish(folder)
    elif system == "win32":
        folder, pack = freeze(python, work, ROOT / "dist" / "windows") / "bnstudio", windows.pack
    else:
        folder, pack = freeze(python, work, ROOT / "dist") / "BN Studio.app", macos.pack
    print(f"Built {folder}")
    for download in [] if options.folder_only else pack(folder, work):
        print(f"Built {download} ({download.stat().st_size / 1e6:.1f} MB)")
