"""Probabilities, sums and numbers as mathematics."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from bnstudio.documents.tree import Atom, Formula, Inline, Math, Name, Ratio, Script, Upright
from bnstudio.inference.query import Query
from bnstudio.model import EMPTY, Network

Number = Decimal | Fraction

_LARGEST_DENOMINATOR = 10**18
_MOST_TERMS = 14


def joined(items: Iterable[Atom | Math], *separator: str, most: int | None = None) -> Math:
    shown: list[Atom | Math] = list(items)
    if most is not None and len(shown) > most:
        shown[most - 2 : -1] = ["…"]
    return Math(*shown[:1], *(Math(*separator, item) for item in shown[1:]))


def terms(variables: Iterable[str], states: Mapping[str, str]) -> Math:
    """Each variable, with its state if it has one."""
    each = (_finding(v, states[v]) if v in states else Name(v) for v in variables)
    return joined(each, ",", most=_MOST_TERMS)


def _finding(variable: str, state: str) -> Math:
    """As in the textbooks, +l needs no "L=", and its letter is in italics, unlike a 1."""
    signed = re.fullmatch(r"([-+−¬])([^\W\d].*)", state)
    if not signed:
        return Math(Name(variable), "=", Upright(state))
    short = Math(Upright(signed[1]), Name(signed[2]))
    return short if signed[2] == variable.lower() else Math(Name(variable), "=", short)


def p(
    variables: Iterable[str], given: Sequence[str] = (), states: Mapping[str, str] = EMPTY
) -> Math:
    condition = Math("|", terms(given, states)) if given else Math()
    return Math(Name("P"), "(", terms(variables, states), condition, ")")


def p_of_table(network: Network, variable: str, states: Mapping[str, str]) -> Math:
    return p([variable], network.parents(variable), states)


def p_of_query(query: Query, event: Mapping[str, str] | None = None) -> Math:
    asked = terms(query.targets, query.event if event is None else event)
    given = Math("|", terms(query.evidence, query.evidence)) if query.evidence else Math()
    return Math(Name("P"), "(", asked, given, ")")


def function(letter: str, index: str, variables: Sequence[str]) -> Math:
    name = Script(Name(letter), below=Math(Upright(index)))
    return Math(name, "(", terms(variables, {}), ")") if variables else Math(name)


def sum_over(*variables: str) -> Math:
    return Math(Script("∑", below=terms(variables, {})))


def equation(left: Math, *right: Atom | Math) -> Formula:
    """A long left side gets a line of its own."""
    rest = Math(" = ", *right)
    long = len(left.atoms) + len(rest.atoms) > 40
    return Formula(left, rest) if long else Formula(Math(left, rest))


def power_of_k(exponent: int) -> Math:
    if exponent < 2:
        return Math(Name("K") if exponent else Upright("1"))
    return Math(Script(Name("K"), above=Math(Upright(str(exponent)))))


def as_decimal(value: Number) -> Decimal:
    return value if isinstance(value, Decimal) else Decimal(value.numerator) / value.denominator


def number(value: Number) -> Math:
    """A fraction, unless it is too long to read; otherwise six significant digits."""
    if isinstance(value, Fraction) and 1 < value.denominator <= _LARGEST_DENOMINATOR:
        above, below = (Math(Upright(str(part))) for part in value.as_integer_ratio())
        return Math(Ratio(above, below))
    rounded = Decimal(f"{as_decimal(value):.6g}").normalize()
    if not rounded or rounded.adjusted() > -7:
        return Math(Upright(f"{rounded:f}"))
    exponent = rounded.adjusted()
    power = Script(Upright("10"), above=Math("−", Upright(str(-exponent))))
    return Math(Upright(f"{rounded.scaleb(-exponent):f}"), "×", power)


def number_in_full(value: Number) -> Math:
    """A fraction is followed by its decimal."""
    shown = number(value)
    if isinstance(shown.atoms[0], Ratio):
        return Math(shown, " ≈ ", number(as_decimal(value)))
    return shown


def variables_in_prose(
    variables: Iterable[str], most: int = 30, last: str = " and "
) -> list[Inline]:
    listed = list(variables)
    parts: list[Inline] = []
    for at, variable in enumerate(listed[:most]):
        if at:
            parts.append(last if at == len(listed) - 1 else ", ")
        parts.append(Math(Name(variable)))
    if len(listed) > most:
        parts.append(f" and {len(listed) - most:,} more")
    return parts or ["none"]
