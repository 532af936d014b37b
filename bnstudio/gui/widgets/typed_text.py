"""Finds the text that is being typed, and enters it before a command acts."""

from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QWidget

from bnstudio.gui.canvas.name_editor import NameEditor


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
