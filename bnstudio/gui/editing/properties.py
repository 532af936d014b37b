"""Dialogs for the words and colours of a node, a note or the network."""

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from bnstudio import edits
from bnstudio.gui.document import Document
from bnstudio.gui.editing.grouping import colour_box
from bnstudio.gui.widgets.dialogs import fill_in
from bnstudio.model.project import Note, Point


def text_box(text: str) -> QPlainTextEdit:
    box = QPlainTextEdit(tabChangesFocus=True)
    box.setPlainText(text)
    return box


def source_box(text: str) -> QPlainTextEdit:
    box = text_box(text)
    box.setPlaceholderText("A publication, a data set, or whose judgement it is")
    box.setMaximumHeight(box.fontMetrics().height() * 4)
    return box


def edited(box: QPlainTextEdit, original: str) -> str:
    """Qt rewrites some spaces and line ends, so text that was not touched is kept as it was."""
    return box.toPlainText().strip() if box.document().isUndoAvailable() else original


def edit_node(parent: QWidget, document: Document) -> None:
    node, variable = document.node, document.node.name
    name, label = QLineEdit(node.name), QLineEdit(node.label)
    description, source = text_box(node.description), source_box(node.source)
    label.setPlaceholderText("Shown on the card in place of the name")
    colour = colour_box(document.project.diagram.colours.get(variable))

    def accept() -> None:
        worded = node.worded(
            label=label.text().strip(),
            description=edited(description, node.description),
            source=edited(source, node.source),
        )
        project = edits.with_nodes(document.project, worded)
        project = edits.set_colour(project, [variable], colour.currentData())
        new_name = name.text().strip() if name.isModified() else variable
        if new_name != variable:
            project = edits.rename_node(project, variable, new_name)
        document.apply("Edit Node", project, [new_name])

    fields = {"Name": name, "Label": label, "Description": description, "Source": source}
    fill_in(parent, "Node", {**fields, "Colour": colour}, accept)


def edit_table_source(parent: QWidget, document: Document) -> None:
    node = document.node
    description, source = text_box(node.table_description), source_box(node.table_source)
    description.setPlaceholderText("How the numbers were reached, and how far to trust them")

    def accept() -> None:
        worded = node.worded(
            table_description=edited(description, node.table_description),
            table_source=edited(source, node.table_source),
        )
        document.apply("Describe Table", edits.with_nodes(document.project, worded))

    fill_in(parent, f"Table of {node.name}", {"Description": description, "Source": source}, accept)


def edit_network(parent: QWidget, document: Document) -> None:
    network = document.network
    name = QLineEdit(network.name)
    description, source = text_box(network.description), source_box(network.source)

    def accept() -> None:
        words = edited(description, network.description), edited(source, network.source)
        described = edits.describe_network(document.project, name.text().strip(), *words)
        document.apply("Describe Network", described)

    fill_in(parent, "Network", {"Name": name, "Description": description, "Source": source}, accept)


def edit_note(parent: QWidget, document: Document, number: int, at: Point) -> None:
    """A number past the last adds a note. One left empty is removed."""
    notes = document.project.diagram.notes
    earlier = notes[number].text if number < len(notes) else ""
    box = text_box(earlier)

    def accept() -> None:
        note = Note(text, at) if (text := edited(box, earlier)) else None
        document.apply("Edit Note", edits.set_note(document.project, number, note))

    fill_in(parent, "Note", {"Text": box}, accept)
