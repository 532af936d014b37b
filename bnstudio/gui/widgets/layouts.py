"""Rows and columns of widgets."""

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

Piece = QWidget | QLayout | None | tuple[QWidget | QLayout, int]
"""A widget or a layout, with its stretch if it has one; or None for empty space."""


def row(*pieces: Piece, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, pieces, margin, spacing)


def column(*pieces: Piece, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, pieces, margin, spacing)


def holding(layout: QLayout) -> QWidget:
    """A widget of the layout, so that it can be hidden as a whole."""
    made = QWidget()
    made.setLayout(layout)
    return made


def _box(
    direction: QBoxLayout.Direction, pieces: tuple[Piece, ...], margin: int, spacing: int
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for piece in pieces:
        content, stretch = piece if isinstance(piece, tuple) else (piece, 0)
        if content is None:
            box.addStretch(1)
        elif isinstance(content, QLayout):
            box.addLayout(content, stretch)
        else:
            box.addWidget(content, stretch)
    return box
