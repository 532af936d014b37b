import itertools
import math

import networkx
import pytest

import bnstudio
from bnstudio.inference.exact.orders import HEURISTICS
from tests.support import grid, random_network, structure


def products(cost):
    return [step.product_variables for step in cost.steps]


@pytest.mark.parametrize("k", [2, 5])
@pytest.mark.parametrize(
    ("arrows", "target", "observed", "order", "powers"),
    [
        ("AC BC CD", "D", "", "ABC", [3, 2, 2]),
        ("AC BC CD", "D", "", "CBA", [4, 3, 2]),
        ("AB BC AE BF CG", "C", "EFG", "AB", [2, 2]),
        ("AB BC AE BF CG", "C", "EFG", "BA", [3, 2]),
    ],
)
def test_cost_of_each_order_in_the_lecture(k, arrows, target, observed, order, powers):
    cost = bnstudio.cost(structure(arrows, k), target, dict.fromkeys(observed, "0"), order=[*order])
    assert products(cost) == powers
    assert [step.product_entries for step in cost.steps] == [k**power for power in powers]
    assert [step.result_entries for step in cost.steps] == [k ** (power - 1) for power in powers]
    assert cost.total_entries == sum(k**power for power in powers)


def test_summing_all_at_once():
    assert bnstudio.cost(structure("AC BC CD", 3), "D").naive_entries == 3**4


@pytest.mark.parametrize(("order", "widest"), [("CDIHGSL", 4), ("GISLHCD", 6)])
def test_extended_student(order, widest):
    student = structure("CD DG IG IS GL LJ SJ GH JH")
    assert bnstudio.cost(student, "J", order=[*order], prune=False).largest_variables == widest


@pytest.mark.parametrize("heuristic", ["polytree", "optimal", "auto"])
def test_polytree_of_the_lecture(heuristic):
    cost = bnstudio.cost(structure("DB AC BC CE EF"), "E", {"D": "1"}, heuristic=heuristic)
    assert cost.pruned == ("F",)
    assert "".join(cost.order) in ("ABC", "BAC")


def moral_graph(network):
    return networkx.moral_graph(network.dag.digraph)


def eliminate(graph, variable):
    graph.add_edges_from(itertools.combinations(graph[variable], 2))
    graph.remove_node(variable)


@pytest.mark.parametrize("heuristic", ["min-fill", "weighted-min-fill", "min-degree", "min-size"])
@pytest.mark.parametrize("seed", range(25))
def test_each_greedy_step_is_the_best_by_a_fresh_count(heuristic, seed):
    network = random_network(seed, 18)
    graph, size = moral_graph(network), {v: len(network.states(v)) for v in network}

    def score(v):
        gaps = [pair for pair in itertools.combinations(graph[v], 2) if not graph.has_edge(*pair)]
        return {
            "min-fill": len(gaps),
            "weighted-min-fill": sum(size[a] * size[b] for a, b in gaps),
            "min-degree": len(graph[v]),
            "min-size": math.prod(size[other] for other in [v, *graph[v]]),
        }[heuristic]

    for step in bnstudio.cost(network, heuristic=heuristic).steps:
        assert step.variable == min((v for v in network if v in graph), key=score)
        assert set(step.product_scope) == {step.variable, *graph[step.variable]}
        eliminate(graph, step.variable)
    assert not graph


@pytest.mark.parametrize("seed", range(40))
def test_optimal_order_beats_or_equals_every_order(seed):
    network = random_network(seed, 7)
    target, *hidden = network.variables

    def price(**choice):
        cost = bnstudio.cost(network, target, prune=False, **choice)
        return cost.largest_entries, cost.total_entries

    assert price(heuristic="optimal") == min(price(order=o) for o in itertools.permutations(hidden))


def test_optimal_order_reaches_twenty_hidden_variables_and_refuses_many_more():
    network = grid(5)
    evidence = {f"N4_{column}": "true" for column in range(4)}
    best = bnstudio.cost(network, "N4_4", evidence, heuristic="optimal")
    assert len(best.steps) == 20
    for heuristic in set(HEURISTICS) - {"polytree", "optimal"}:
        other = bnstudio.cost(network, "N4_4", evidence, heuristic=heuristic)
        assert best.largest_entries <= other.largest_entries
    with pytest.raises(bnstudio.TooCostly, match="up to 22 hidden"):
        bnstudio.cost(grid(6), heuristic="optimal")


@pytest.mark.parametrize("seed", range(40))
def test_leaves_inward_never_outgrows_a_family(seed):
    network = random_network(seed, 25, polytree=True)
    cost = bnstudio.cost(network, network.variables[0], heuristic="polytree", prune=False)
    families = [{v, *network.parents(v)} for v in network]
    assert len(cost.steps) == len(network) - 1
    assert all(any(set(s.product_scope) <= family for family in families) for s in cost.steps)


def test_leaves_inward_names_a_loop():
    with pytest.raises(bnstudio.InvalidQuery, match=r'loop through .*"B"'):
        bnstudio.cost(structure("AB AC BD CD"), "D", heuristic="polytree")


@pytest.mark.parametrize("seed", range(25))
def test_treewidth_of_small_networks_is_exact(seed):
    network = random_network(seed, 6)

    def width(order):
        graph, widest = moral_graph(network), 0
        for variable in order:
            widest = max(widest, len(graph[variable]))
            eliminate(graph, variable)
        return widest

    best = min(map(width, itertools.permutations(network)))
    assert bnstudio.treewidth(network) == (best, best)


def test_treewidth_bounds_enclose_that_of_a_grid():
    # The moral graph is a triangulated grid, whose treewidth is its side.
    lower, upper = bnstudio.treewidth(grid(7))
    assert 4 <= lower <= 7 <= upper <= 9


@pytest.mark.parametrize(
    ("order", "message"),
    [("AB", 'leaves out "C"'), ("ABCA", '"A" more than once'), ("ABX", 'no variable "X"')],
)
def test_a_faulty_order_is_named(order, message):
    with pytest.raises(bnstudio.InvalidQuery, match=message):
        bnstudio.cost(structure("AC BC CD"), "D", order=[*order])


def test_an_order_may_list_variables_that_are_not_summed_out():
    with pytest.warns(bnstudio.Notice, match='skips "D" and "C"'):
        assert bnstudio.cost(structure("AC BC CD"), "C", order=[*"DBAC"]).order == ("B", "A")
