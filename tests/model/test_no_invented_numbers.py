"""Random edits, made both to a network and to two imaginary worlds.

A world follows each edit in plain dictionaries, and draws at random every number that the user has
not given. So an answer that carries no notice must be that of both worlds.
"""

import itertools
import math
import random
import warnings

import numpy as np
import pytest

import bnstudio
from bnstudio import Network, Node

YES_NO = ["yes", "no"]
LEAK, ENDS = ("leak", ""), ("ends", "")


class World:
    def __init__(self, seed):
        self.rng, self.states, self.parents, self.rules = random.Random(seed), {}, {}, {}

    def any_row(self, name):
        weights = [self.rng.uniform(0.1, 1) for _ in self.states[name]]
        return {state: weight / sum(weights) for state, weight in zip(self.states[name], weights)}

    def cases(self, names):
        return [dict(zip(names, each)) for each in itertools.product(*map(self.states.get, names))]

    def marginal(self, names, given=None):
        totals = dict.fromkeys(itertools.product(*map(self.states.get, names)), 0.0)
        for case in self.cases(list(self.states)):
            if (given or {}).items() <= case.items():
                chance = math.prod(self.rules[v].row(case)[case[v]] for v in self.states)
                totals[tuple(map(case.get, names))] += chance
        total = sum(totals.values())
        return {key: value / total for key, value in totals.items()} if total else None

    def children(self, name):
        return [child for child in self.parents if name in self.parents[child]]


class Rule:
    """A table, whose rows are drawn when they are first needed."""

    def __init__(self, world, name):
        self.world, self.name, self.rows, self.drawn = world, name, {}, {}

    def unknown(self, case):
        """A row that nothing settles. It is the same each time that it is asked for."""
        return self.drawn.setdefault(self.key(case), self.world.any_row(self.name))

    def key(self, case):
        return frozenset((parent, case[parent]) for parent in self.world.parents[self.name])

    def row(self, case):
        return self.rows.setdefault(self.key(case), self.world.any_row(self.name))

    def gaining(self, parent):
        cases = self.world.cases([*self.world.parents[self.name], parent])
        return {frozenset(case.items()): self.row(case) for case in cases}

    def losing(self, parent, network):
        world, rows = self.world, {}
        for number, case in enumerate(world.cases(network.parents(self.name))):
            merged = {s: self.row({**case, parent: s}) for s in world.states[parent]}
            if shares := world.marginal([parent], case):
                rows[frozenset(case.items())] = {
                    own: sum(p * merged[s][own] for (s,), p in shares.items())
                    for own in world.states[self.name]
                }
            elif network.sheet(self.name).filled[number]:
                # The case never occurs, so any mean of its rows will do.
                row = dict(zip(world.states[self.name], network.rows(self.name)[number]))
                for own, chance in row.items():
                    chances = [each[own] for each in merged.values()]
                    assert min(chances) - 1e-12 <= chance <= max(chances) + 1e-12
                rows[frozenset(case.items())] = row
        return rows


class AtLeast(Rule):
    def __init__(self, world, name, k):
        super().__init__(world, name)
        self.k = k
        for parent in world.parents[name]:
            self.rows |= {(parent, s): s == world.states[parent][0] for s in world.states[parent]}

    def row(self, case):
        rng, parents = self.world.rng, self.world.parents[self.name]
        if not parents:
            return self.unknown(case)
        count = sum(self.rows.setdefault((p, case[p]), rng.random() < 0.5) for p in parents)
        true = count >= (self.k or len(parents))
        return {"yes": float(true), "no": float(not true)}

    def gaining(self, parent):
        states = self.world.states[parent]
        named = set(states) == set(YES_NO)
        return self.rows | {(parent, state): state != "no" for state in states if named}

    def losing(self, parent, _network):
        return {key: true for key, true in self.rows.items() if key[0] != parent}


class NoisyOr(Rule):
    def __init__(self, world, name, causes, leak):
        super().__init__(world, name)
        self.rows = {**causes, LEAK: leak}

    def row(self, case):
        rng, parents = self.world.rng, self.world.parents[self.name]
        links = [self.rows.setdefault((p, case[p]), rng.random()) for p in parents]
        calm = (1 - self.rows[LEAK]) * math.prod(1 - link for link in links)
        return {"yes": 1 - calm, "no": calm}

    def gaining(self, parent):
        return self.rows | {(parent, state): 0 for state in self.world.states[parent]}

    def losing(self, parent, network):
        """The leak stays as typed, or else takes in the cause by its true share."""
        leak = self.rows[LEAK]
        if network.sheet(self.name).values[-1, 0] != pytest.approx(leak, abs=1e-13):
            shares = self.world.marginal([parent]).items()
            link = sum(
                p * self.rows.setdefault((parent, s), self.world.rng.random()) for (s,), p in shares
            )
            leak = 1 - (1 - leak) * (1 - link)
        return {key: link for key, link in self.rows.items() if key[0] != parent} | {LEAK: leak}


class Mix(Rule):
    def __init__(self, world, name, best, worst):
        super().__init__(world, name)
        self.rows = {parent: list(world.states[parent]) for parent in world.parents[name]}
        self.rows[ENDS] = best, worst

    def orders(self):
        return {parent: order for parent, order in self.rows.items() if parent != ENDS}

    def row(self, case):
        orders, (best, worst) = self.orders(), self.rows[ENDS]
        if any(case[parent] not in order for parent, order in orders.items()):
            return self.unknown(case)
        levels = [o.index(case[p]) / (len(o) - 1) for p, o in orders.items() if len(o) > 1]
        if not levels and best != pytest.approx(worst):
            return self.unknown(case)
        yes = worst + (best - worst) * (sum(levels) / len(levels) if levels else 0)
        return {"yes": yes, "no": 1 - yes}

    def gaining(self, parent):
        return self.rows

    def losing(self, parent, network):
        """The two rows stay as typed, or else are means over the parent's true chances."""
        ends, shares = self.rows[ENDS], self.world.marginal([parent]).items()
        if tuple(network.sheet(self.name).values[:, 0]) != pytest.approx(ends, abs=1e-13):
            anything = {p: self.world.states[p][0] for p in self.world.parents[self.name]}
            corners = (
                {**anything, **{p: o[end] for p, o in self.orders().items() if o}}
                for end in (-1, 0)
            )
            ends = tuple(
                sum(p * self.row({**corner, parent: s})["yes"] for (s,), p in shares)
                for corner in corners
            )
        return {p: order for p, order in self.rows.items() if p != parent} | {ENDS: ends}


class User:
    def __init__(self, seed):
        self.rng, self.network = random.Random(seed), Network()
        self.worlds, self.fresh = [World(f"{seed} {n}") for n in range(2)], itertools.count()

    def pick(self, suits=lambda name: True):
        return self.rng.choice([name for name in self.network if suits(name)] or [None])

    def is_table(self, name):
        return type(self.worlds[0].rules[name]) is Rule

    def add_node(self):
        if len(self.network) < 5:
            name, states = f"N{next(self.fresh)}", self.rng.choice([YES_NO, YES_NO, [*"abc"]])
            self.network = bnstudio.add_node(self.network, Node(name, states))
            for world in self.worlds:
                world.states[name], world.parents[name] = list(states), []
                world.rules[name] = Rule(world, name)

    def add_arrow(self):
        child = self.pick()
        below = self.network.dag.with_descendants([child]) | {child}
        if parent := self.pick(lambda n: n not in below and n not in self.network.parents(child)):
            self.network = bnstudio.add_arrow(self.network, parent, child)
            for world in self.worlds:
                world.rules[child].rows = world.rules[child].gaining(parent)
                world.parents[child].append(parent)

    def remove_arrow(self):
        if child := self.pick(self.network.parents):
            parent = self.rng.choice(self.network.parents(child))
            self.network = bnstudio.remove_arrow(self.network, parent, child)
            for world in self.worlds:
                world.rules[child].rows = world.rules[child].losing(parent, self.network)
                world.parents[child].remove(parent)

    def remove_node(self):
        if len(self.network) > 3:
            name = self.pick()
            self.network = bnstudio.remove_node(self.network, name)
            for world in self.worlds:
                rows = {c: world.rules[c].losing(name, self.network) for c in world.children(name)}
                for child in rows:
                    world.rules[child].rows = rows[child]
                    world.parents[child].remove(name)
                del world.states[name], world.parents[name], world.rules[name]

    def add_state(self):
        if name := self.pick(lambda n: self.is_table(n) and len(self.network.states(n)) < 4):
            state = f"s{next(self.fresh)}"
            self.network = bnstudio.add_state(self.network, name, state)
            for world in self.worlds:
                rule = world.rules[name]
                rule.rows = {key: {**row, state: 0} for key, row in rule.rows.items()}
                world.states[name].append(state)

    def remove_state(self):
        # A mix keeps its rows by moving its ends, which test_keeping_meaning checks.
        world = self.worlds[0]
        mixed = {
            p for n, rule in world.rules.items() if type(rule) is Mix for p in world.parents[n]
        }
        if name := self.pick(
            lambda n: self.is_table(n) and len(world.states[n]) > 2 and n not in mixed
        ):
            state = self.rng.choice(self.network.states(name))
            self.network = bnstudio.remove_state(self.network, name, state)
            for world in self.worlds:
                world.states[name].remove(state)
                rule = world.rules[name]
                rule.rows = {
                    key: {s: row[s] / rest for s in world.states[name]}
                    for key, row in rule.rows.items()
                    if (rest := sum(map(row.get, world.states[name])))
                }

    def type_rows(self):
        if name := self.pick(self.is_table):
            sheet, share = self.network.sheet(name), self.rng.choice([0.5, 1, 1])
            for number in (n for n in range(len(sheet)) if self.rng.random() < share):
                weights = np.array([self.rng.choice([0, 1, 2, 7]) for _ in sheet.states], float)
                weights[self.rng.randrange(len(weights))] += 1
                row = weights / weights.sum()
                self.network = self.network.with_rows(name, number, row)
                for world in self.worlds:
                    key = frozenset(zip(sheet.headings, sheet.labels[number]))
                    world.rules[name].rows[key] = dict(zip(sheet.states, row))

    def define(self):
        network, rng = self.network, self.rng
        name = self.pick(lambda n: network.parents(n) and list(network.states(n)) == YES_NO)
        if name is None:
            return
        states = {parent: network.states(parent) for parent in network.parents(name)}
        kind = rng.choice([AtLeast, NoisyOr, Mix])
        if kind is AtLeast:
            operator, k = rng.choice([("OR", 1), ("AND", None), ("AT LEAST", len(states))])
            true, settings = {parent: own[0] for parent, own in states.items()}, (k,)
            self.network = bnstudio.gate(
                network, name, operator, true=true, k=k if operator == "AT LEAST" else None
            )
        elif kind is NoisyOr:
            settings = {(p, s): rng.random() for p in states for s in states[p]}, rng.random()
            self.network = bnstudio.noisy_or(network, name, *settings)
        else:
            settings = rng.random(), rng.random()
            ends = [{"yes": chance} for chance in settings]
            self.network = bnstudio.interpolated(network, name, *ends, orders=states)
        for world in self.worlds:
            world.rules[name] = kind(world, name, *settings)

    def save_and_open(self):
        bnstudio.save(self.network, "network.bnjson")
        self.network = bnstudio.load("network.bnjson")


@pytest.mark.filterwarnings("ignore::bnstudio.errors.Notice")
@pytest.mark.parametrize("seed", range(30))
def test_no_answer_rests_unmarked_on_a_number_that_the_user_did_not_give(seed):
    user, outcomes = User(seed), set()
    for _ in range(4):
        user.add_node()
    moves = [
        *[user.add_arrow, user.define] * 2,
        *[user.type_rows] * 6,
        *(user.add_node, user.remove_node, user.remove_arrow, user.add_state, user.remove_state),
        user.save_and_open,
    ]
    for _ in range(60):
        user.rng.choice(moves)()
        for name in user.network:
            with warnings.catch_warnings(record=True) as notices:
                warnings.simplefilter("always")
                answer = bnstudio.ask(user.network, name)
            outcomes.add(marked := any("not filled in" in str(n.message) for n in notices))
            for world in () if marked else user.worlds:
                assert list(answer.values()) == pytest.approx(list(world.marginal([name]).values()))
    assert outcomes == {True, False}
