"""Picks the inference method and, for a sampler, how many samples it draws."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QWidget

from bnstudio.gui.jobs.live_inference import LiveInference
from bnstudio.gui.widgets.basic import button, column, label, row
from bnstudio.inference.catalogue import METHODS
from bnstudio.inference.solver import InferenceOptions


class MethodPicker(QWidget):
    def __init__(self, inference: LiveInference) -> None:
        super().__init__()
        self._inference = inference
        self.method, self.samples = QComboBox(), QComboBox()
        self.method.setAccessibleName("Inference method")
        self.samples.setAccessibleName("Number of samples")
        for name, method in METHODS.items():
            self.method.addItem(method.title if method.exact else f"≈ {method.title}", name)
        self.method.insertSeparator(sum(method.exact for method in METHODS.values()))
        self.method.setMaxVisibleItems(len(METHODS) + 1)
        defaults = {method.default_samples for method in METHODS.values() if method.default_samples}
        for count in sorted({10**power for power in range(2, 9)} | defaults):
            self.samples.addItem(f"{count:,} samples", count)
        self._sampling = QWidget()
        self.redraw_button = button("Draw Again", self._redraw, "Sample again, with the next seed")
        self._sampling.setLayout(row((self.samples, 1), self.redraw_button))
        self.setLayout(column(row(label("Method"), (self.method, 1)), self._sampling))
        self.method.activated.connect(
            lambda: inference.use(InferenceOptions(self.method.currentData()))
        )
        self.samples.activated.connect(
            lambda: inference.use(replace(inference.settings, samples=self.samples.currentData()))
        )
        inference.settings_changed.connect(self._follow)
        self._follow()

    def _redraw(self) -> None:
        settings = self._inference.settings
        self._inference.use(replace(settings, seed=settings.seed + 1))

    def _follow(self) -> None:
        settings = self._inference.settings
        default = METHODS[settings.method].default_samples
        self.method.setCurrentIndex(self.method.findData(settings.method))
        self.samples.setCurrentIndex(self.samples.findData(settings.samples or default))
        self._sampling.setVisible(default is not None)
