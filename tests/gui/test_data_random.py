import random

from PySide6.QtWidgets import QApplication, QComboBox, QPushButton

from bnstudio import Node, edits
from bnstudio.gui.data.panel import CASES, SIMULATE, TABLES
from bnstudio.gui.widgets.result_grid import ResultGrid
from tests.gui.data_driver import cells, drop_cases

FILES = (
    "B,E,A,J,M\ntrue,false,true,true,?\nfalse,false,false,true,false\nfalse,true,,false,false\n",
    "a,J,other,Count\ntrue,ture,1.5,2\nfalse,false,x,0\ntrue,true,7,3\n",
    "J\n?\n?\n",
)


def edit_at_random(chance, document):
    network = document.network
    one, other = (chance.choice(network.variables or ("none",)) for _ in range(2))
    name = f"n{chance.randrange(5)}"
    choices = (
        lambda p: edits.rename_node(p, one, name),
        lambda p: edits.remove(p, [one] * (one in network)),
        lambda p: edits.add_arrow(p, one, other),
        lambda p: edits.add_node(p, Node(name, ["true", "false"]), (0, 0)),
        lambda p: edits.add_state(p, one, name),
        lambda p: edits.remove_state(p, one, network.states(one)[0]),
        lambda p: edits.rename_state(p, one, network.states(one)[0], name),
    )
    document.attempt("Edit", chance.choice(choices))


def use_at_random(chance, editor, page):
    """Anything in sight that opens no dialog."""
    kinds = (QPushButton, QComboBox, ResultGrid)
    usable = [
        w for kind in kinds for w in page.findChildren(kind) if w.isVisible() and w.isEnabled()
    ]
    if not usable:
        return
    widget = chance.choice(usable)
    if isinstance(widget, ResultGrid):
        rows = cells(widget)[:5]
        if rows:
            place = chance.randrange(len(rows)), chance.randrange(len(rows[0]))
            widget.setCurrentIndex(widget.model().index(*place))
    elif isinstance(widget, QComboBox):
        if widget.count():
            widget.setCurrentIndex(chance.randrange(widget.count()))
            widget.activated.emit(widget.currentIndex())
    elif (
        not widget.text().endswith("…")
        and widget is not editor.window.data.page(CASES).tutorial_button
    ):
        editor.push(widget)


def test_hurried_use_breaks_nothing_and_leaves_the_cases_fitting_the_network(editor):
    chance, document = random.Random(0), editor.document
    editor.open("burglary")
    panel = drop_cases(editor, FILES[0])
    panel.page(SIMULATE).count.setValue(20)
    panel.page(TABLES).starts.setValue(1)
    for _ in range(150):
        luck = chance.random()
        if luck < 0.02:
            drop_cases(editor, chance.choice(FILES))
        elif luck < 0.12:
            edit_at_random(chance, document)
        elif luck < 0.2:
            document.history.undo()
        elif luck < 0.32:
            getattr(panel.show(chance.choice(panel.specs)), "run", lambda: None)()
        else:
            use_at_random(chance, editor, panel.page(panel.current))
        editor.settle() if chance.random() < 0.5 else QApplication.processEvents()
        if (cases := panel.book.cases) is not None:
            assert all(document.network.states(v) == own for v, own in cases.states.items())
        if (learnt := panel.page(TABLES).result) is not None:
            assert document.network in (learnt.before, learnt.learnt.network)
