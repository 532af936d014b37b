"""The colours of every figure and document, which are also the window's light scheme."""

from collections.abc import Mapping

Inks = Mapping[str, str]

PAPER: Inks = {
    "window": "#f3f4f6",
    "canvas": "#fafbfc",
    "surface": "#ffffff",
    "header": "#e9eef5",
    "border": "#c5ccd6",
    "text": "#1c2430",
    "muted": "#5d6878",
    "arrow": "#667385",
    "track": "#eceff3",
    "accent": "#0f6cbd",
    "accent_wash": "#d6e7f8",
    "prior": "#c3cbd6",
    "finding": "#c98300",
    "finding_wash": "#fdeec6",
    "problem": "#c2410c",
    "problem_wash": "#fde5d9",
    "intervention": "#7a3eb1",
    "intervention_wash": "#ebdff7",
}
