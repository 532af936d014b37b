"""Other tools have one comment for a node, so sources and a table's description go at its end."""

import re
from dataclasses import replace

from bnstudio.model.network import Network
from bnstudio.model.node import Node

_HEADINGS = {"source": "Source", "table_description": "Table", "table_source": "Table source"}
_HEADING = re.compile(rf"(?:\A|\n)\[({'|'.join(_HEADINGS.values())})\] ")


def with_single_comments(network: Network) -> Network:
    if not has_sources(network):
        return network
    blank = dict.fromkeys(_HEADINGS, "")
    nodes = [replace(node, description=_comment(node), **blank) for node in network.nodes]  # type: ignore[arg-type]
    return Network(nodes, network.name, _comment(network))


def has_sources(network: Network) -> bool:
    return any(getattr(item, key, "") for item in (network, *network.nodes) for key in _HEADINGS)


def parts_of_comment(comment: str) -> dict[str, str]:
    """
    >>> parts_of_comment("Wet grass\\n[Source] A textbook")
    {'description': 'Wet grass', 'source': 'A textbook'}
    """
    description, *rest = _HEADING.split(comment)
    texts = dict(zip(rest[::2], rest[1::2]))
    if 2 * len(texts) < len(rest):
        return {"description": comment}
    return {"description": description} | {k: texts[h] for k, h in _HEADINGS.items() if h in texts}


def _comment(item: Network | Node) -> str:
    more = (f"[{h}] {text}" for key, h in _HEADINGS.items() if (text := getattr(item, key, "")))
    return "\n".join(filter(None, (item.description, *more)))
