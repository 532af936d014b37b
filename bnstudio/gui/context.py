"""The parts of a window that its pages and commands may use."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QMainWindow

from bnstudio.gui.canvas.scene import NetworkScene
from bnstudio.gui.canvas.view import Canvas
from bnstudio.gui.document import Document
from bnstudio.gui.files.exports import Exports
from bnstudio.gui.files.files import Files
from bnstudio.gui.jobs.live_inference import LiveInference
from bnstudio.gui.shell.actions import Actions
from bnstudio.gui.shell.banners import Banners
from bnstudio.gui.shell.docks import Docks
from bnstudio.gui.shell.theme import Theme


@dataclass(frozen=True, eq=False)
class Context:
    window: QMainWindow
    """The parent for dialogs, shortcuts and workers."""
    document: Document
    theme: Theme
    inference: LiveInference
    canvas: Canvas
    banners: Banners
    files: Files
    exports: Exports
    docks: Docks
    commands: Actions
    open_another: Callable[[bool], "Context"]
    """Opens a new window; if given true, with the page that this one shows."""

    @property
    def scene(self) -> NetworkScene:
        return self.canvas.network_scene
