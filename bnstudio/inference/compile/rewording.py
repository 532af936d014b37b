"""What the compiler did, in words, for worked solutions and costs."""

from bnstudio.inference.compile.compiled import Compiled
from bnstudio.text import names, quoted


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
