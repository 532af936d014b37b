"""Anything that can paint itself, as SVG, PDF or PNG. It needs no window and no display."""

import math
import re
import sys
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from bnstudio.errors import Error

_SCREEN_DPI = 96
_LONGEST_PDF_SIDE = 19_000
"""In pixels. Viewers show no page over 200 inches."""
_LONGEST_PNG_SIDE, _MOST_PNG_PIXELS = 32_000, 250_000_000
_NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")


def require_application() -> None:
    """Start the application that fonts need, if there is none. It lasts as long as the process."""
    if QApplication.instance() is None:
        # On Windows and macOS the ordinary platform needs no display, and has the system's fonts.
        platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
        QApplication(["bnstudio", *platform])


def pdf_writer(device: QBuffer, title: str) -> QPdfWriter:
    """One that measures in the screen's pixels."""
    device.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(device)
    writer.setResolution(_SCREEN_DPI)
    writer.setCreator("BN Studio")
    writer.setTitle(title)
    return writer


class Picture(NamedTuple):
    size: QSizeF
    """In pixels of 1/96 inch."""
    paint: Callable[[QPainter], None]
    title: str = ""

    def svg(self) -> bytes:
        device, generator = QBuffer(), QSvgGenerator()
        generator.setOutputDevice(device)
        generator.setResolution(_SCREEN_DPI)
        generator.setSize(self.size.toSize())
        generator.setViewBox(QRectF(0, 0, self.size.width(), self.size.height()))
        generator.setTitle(self.title)
        generator.setDescription("")
        self._paint_on(generator, 1)
        return _NOT_IN_XML.sub(b" ", device.data().data())

    def pdf(self) -> bytes:
        device, scale = QBuffer(), min(1, _LONGEST_PDF_SIDE / self._longest_side)
        writer = pdf_writer(device, self.title)
        inches, exact = self.size * scale / _SCREEN_DPI, QPageSize.SizeMatchPolicy.ExactMatch
        writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", exact))
        writer.setPageMargins(QMarginsF())
        self._paint_on(writer, scale)
        return bytes(device.data().data())

    @property
    def most_dpi(self) -> int:
        area = self.size.width() * self.size.height()
        scale = min(_LONGEST_PNG_SIDE / self._longest_side, math.sqrt(_MOST_PNG_PIXELS / area))
        return math.floor(_SCREEN_DPI * scale)

    def image(self, dpi: int) -> QImage:
        if not 1 <= dpi <= self.most_dpi:
            raise Error(
                f"This picture can have 1 to {self.most_dpi:,} dots per inch, not "
                f"{dpi:,}. SVG and PDF have no limit."
            )
        pixels = (self.size * dpi / _SCREEN_DPI).toSize().expandedTo(QSize(1, 1))
        image = QImage(pixels, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        self._paint_on(image, dpi / _SCREEN_DPI)
        image.setDotsPerMeterX(round(dpi / 0.0254))
        image.setDotsPerMeterY(round(dpi / 0.0254))
        return image

    def encoded(self, suffix: str, dpi: int | None) -> bytes:
        """With no `dpi`, a PNG gets 300, or as many as its size allows."""
        if suffix != ".png":
            return self.svg() if suffix == ".svg" else self.pdf()
        device, image = QBuffer(), self.image(min(300, self.most_dpi) if dpi is None else dpi)
        QImageWriter(device, b"png").write(image)
        return bytes(device.data().data())

    @property
    def _longest_side(self) -> float:
        return max(self.size.width(), self.size.height())

    def _paint_on(self, device: QPaintDevice, scale: float) -> None:
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            self.paint(painter)
