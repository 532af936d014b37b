"""Keeps the mouse wheel from changing a control's value. It scrolls what lies behind instead."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QProxyStyle, QWidget

_CONTROLS = "QComboBox", "QAbstractSpinBox", "QSlider", "QTabBar"
"""By name, since PySide takes time to build each class that is imported."""
_WHEEL = QEvent.Type.Wheel


class WheelSafeStyle(QProxyStyle):
    """A style meets each widget once, whereas a filter on the application would see every event."""

    def polish(self, target: QWidget | QApplication | QPalette) -> None:  # type: ignore[override]
        super().polish(target)
        if isinstance(target, QWidget) and any(map(target.inherits, _CONTROLS)):
            target.installEventFilter(self)
            if target.focusPolicy() == Qt.FocusPolicy.WheelFocus:
                target.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() != _WHEEL:
            return False
        event.ignore()
        return True
