"""What a structural edit did beyond what was asked, for the user to be told."""

from bnstudio.model import Conditions, Node, Project
from bnstudio.text import counted, listing, names, quoted


def consequences(before: Project, after: Project) -> tuple[str, ...]:
    """Notices of rows to fill in again, of evidence retracted, and of whatever was broken."""
    old, new = before.network, after.network
    pairs = [(old.node(now.name), now) for now in new.nodes if now.name in old]
    pairs = [(was, now) for was, now in pairs if was is not now]
    notices = []
    if gaps := [now.name for was, now in pairs if _has_new_gaps(was, now, before, after)]:
        notices.append(f"Some rows of {names(gaps)} are not filled in now, and count as uniform.")
    for was, now in pairs:
        reshaped = old.shape(now.name) != new.shape(now.name)
        if reshaped and type(was.definition) is type(now.definition):
            notices += now.definition.remarks(was.definition, new.family(now.name))
    if bare := [now.name for was, now in pairs if _cites(was) and not _cites(now)]:
        notices.append(f"The numbers of {names(bare)} are new, so their source was removed.")
    if len(after.conditions.parts) < len(before.conditions.parts):
        lost = Conditions(
            parts=(p for p in before.conditions.parts if p not in after.conditions.parts)
        )
        notices.append(f"Retracted: {listing(lost.terms(old))}.")
    for name, saved in after.scenarios.items():
        if terms := saved.broken[len(before.scenarios.get(name, saved).broken) :]:
            notices.append(f"The scenario {quoted(name)} gave {listing(terms)}, and is now broken.")
    exercises = zip(before.exercises, after.exercises)
    if count := sum(
        bool(e.missing_from(new)) and not was.missing_from(old) for was, e in exercises
    ):
        notices.append(f"This breaks {counted(count, 'exercise')}.")
    return tuple(notices)


def _has_new_gaps(was: Node, now: Node, before: Project, after: Project) -> bool:
    if now.filled_in or was.definition.blank or was.definition == now.definition:
        return False
    if was.filled_in or now.definition.blank:
        return True
    old, new = before.network.sheet(was.name).filled, after.network.sheet(now.name).filled
    return bool((~new).sum() > (~old).sum() or (~new).sum() * len(old) > (~old).sum() * len(new))


def _cites(node: Node) -> bool:
    return bool(node.words.table_source or node.words.table_description)
