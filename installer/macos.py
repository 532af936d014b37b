"""The macOS application's properties, and its disk image."""

import platform
import shutil
from pathlib import Path

from installer.steps import VERSION, download_path, run

_FILE_TYPE = "org.bnstudio.network"
PROPERTIES = {
    "CFBundleIdentifier": "org.bnstudio.bnstudio",
    "CFBundleShortVersionString": VERSION,
    "CFBundleVersion": VERSION,
    "LSApplicationCategoryType": "public.app-category.education",
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "BN Studio network",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_FILE_TYPE],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _FILE_TYPE,
            "UTTypeDescription": "BN Studio network",
            "UTTypeConformsTo": ["public.json"],
            "UTTypeTagSpecification": {"public.filename-extension": ["bnjson"]},
        }
    ],
}


def pack(folder: Path, work: Path) -> list[Path]:
    """An image that shows the application beside a link to Applications."""
    volume, path = work / "image", download_path(f"macos-{platform.machine()}.dmg")
    shutil.rmtree(volume, ignore_errors=True)
    run("ditto", folder, volume / folder.name)
    (volume / "Applications").symlink_to("/Applications")
    layout = ("-volname", "BN Studio", "-fs", "HFS+", "-format", "ULMO")
    run("hdiutil", "create", "-ov", *layout, "-srcfolder", volume, path)
    return [path]
