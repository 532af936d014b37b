"""A query in the textbook's terms, which are tables and findings alone."""

from bnstudio.inference.compile.compiled import Compiled
from bnstudio.inference.compile.compiler import Purpose, compile_network
from bnstudio.inference.query import Query
from bnstudio.model.network import Network
from bnstudio.text import names, quoted


def in_textbook_terms(network: Network, query: Query) -> tuple[Network, Query, tuple[str, ...]]:
    """The same query with tables and findings alone, and sentences on how it was reworded."""
    compiled = compile_network(network, query.conditions, purpose=Purpose.FEW_HELPERS)
    # The plain network shows which of its own rows are not filled in, but a helper's look filled.
    notices = compiled.notices_about(range(len(network), len(compiled.sizes)))
    sentences = (*rewording(compiled), *notices)
    return compiled.plain_network, query.under(compiled.plain_evidence), sentences


def rewording(compiled: Compiled) -> tuple[str, ...]:
    """Sentences on how the interventions, likelihoods and wide nodes became plain tables."""
    sentences = [
        f"do({name}={state}) cuts the arrows into {quoted(name)}, and makes its table certain."
        for name, state in compiled.conditions.interventions.items()
    ]
    split: dict[str, None] = {}
    for helper in range(len(compiled.network), len(compiled.sizes)):
        origin, name = compiled.origin(helper), quoted(compiled.variables[helper].name)
        if origin.role == "likelihood":
            sentences.append(
                f"The likelihood on {quoted(origin.node)} is a finding on a new child, {name}."
            )
        else:
            split[origin.node] = None
    if split:
        sentences.append(f"Small tables stand for the wide table of {names(split)}.")
    return tuple(sentences)
