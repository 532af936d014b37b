"""What has the keyboard: text that is being typed, or a view that the Edit menu acts on."""

from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QWidget

from bnstudio.gui.canvas.name_editor import NameEditor


class Editable:
    """A view that takes the Edit menu's commands from the canvas while it has the focus.

    It comes after the view's Qt base class, and overrides those that it can carry out.
    """

    def cut(self) -> None: ...
    def copy(self) -> None: ...
    def paste(self) -> None: ...
    def delete(self) -> None: ...
    def duplicate(self) -> None: ...
    def selectAll(self) -> None: ...


def text_being_typed(window: QWidget) -> QLineEdit | None:
    focused = window.focusWidget()
    return focused if isinstance(focused, QLineEdit) and focused.isVisible() else None


def finish_typing(window: QWidget) -> None:
    """Put a half-typed name or number into the document, as Enter would."""
    field = text_being_typed(window)
    if isinstance(field, NameEditor):
        field.finish()
    elif (
        field and (over := field.parent()) and isinstance(view := over.parent(), QAbstractItemView)
    ):
        delegate = view.itemDelegate()
        delegate.commitData.emit(field)
        delegate.closeEditor.emit(field)
