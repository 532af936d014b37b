"""What a view may ask of a cell. Each lookup of a Qt enum costs more than the rest of data()."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
DISPLAY, EDIT, TIP = _Role.DisplayRole, _Role.EditRole, _Role.ToolTipRole
INK, PAPER, ALIGN = _Role.ForegroundRole, _Role.BackgroundRole, _Role.TextAlignmentRole
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
