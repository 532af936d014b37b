"""A figure as SVG, with its text as text."""

import html
from typing import NamedTuple

from bnstudio.documents.inks import Inks
from bnstudio.documents.render.shapes import LINE_HEIGHT, shapes_of, shortened, text_width
from bnstudio.documents.tree import Figure
from bnstudio.layout.routing import arrow_head
from bnstudio.text import on_one_line


class Svg(NamedTuple):
    text: str
    width: float
    height: float


def as_svg(figure: Figure, inks: Inks) -> Svg:
    boxes, strokes, (left, top, width, height) = shapes_of(figure)
    parts = []

    def write(x: float, y: float, line: str, colour: str, size: int = 12) -> None:
        text = html.escape(shortened(on_one_line(line)))
        parts.append(
            f'<text x="{x:.1f}" y="{y + 4:.1f}" fill="{colour}" font-size="{size}">{text}</text>'
        )

    for link, start, via, end in strokes:
        colour = inks.get(link.tone, inks["muted"])
        tip, base, *barbs = arrow_head(via, end)
        last = base if link.arrow else end
        curve = "M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}".format(*start, *via, *last)
        weight = 1.2 if link.tone == "plain" else 2.4
        parts.append(f'<path d="{curve}" fill="none" stroke="{colour}" stroke-width="{weight}"/>')
        if link.arrow:
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y in (tip, *barbs))
            parts.append(f'<polygon points="{points}" fill="{colour}"/>')
    for stroke in strokes:
        if label := stroke.link.label:
            (x, y), room = stroke.middle, text_width(label) * 0.92
            parts.append(
                f'<rect x="{x - room / 2:.1f}" y="{y - 8:.1f}" width="{room:.1f}" '
                f'height="16" fill="{inks["surface"]}"/>'
            )
            write(x, y, label, inks["muted"], 11)
    for box, (x, y, across, down) in zip(figure.boxes, boxes):
        fill, edge = (
            inks.get(f"{box.tone}_wash", inks["surface"]),
            inks.get(box.tone, inks["muted"]),
        )
        frame = (
            f'x="{x - across:.1f}" y="{y - down:.1f}" width="{2 * across:.1f}" '
            f'height="{2 * down:.1f}"'
        )
        parts.append(f'<rect {frame} rx="6" fill="{fill}" stroke="{edge}"/>')
        for at, line in enumerate(box.lines):
            write(x, y + (at - (len(box.lines) - 1) / 2) * LINE_HEIGHT, line, inks["text"])
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="{left:.1f} {top:.1f} {width:.1f} {height:.1f}" '
        'font-family="sans-serif" text-anchor="middle">'
    )
    return Svg("\n".join([opening, *parts, "</svg>"]), width, height)
