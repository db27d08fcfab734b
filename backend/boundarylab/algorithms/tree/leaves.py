"""Every node begins as a leaf, which predicts its points' majority class, mean or median."""

from boundarylab.algorithms.arrays import Floats, Ints, Records
from boundarylab.algorithms.chance import subkey
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.tree.impurity import SQUARED_ERROR, class_impurity, deviation, variance
from boundarylab.algorithms.tree.nodes import LEAF, TIE, Node
from boundarylab.algorithms.tree.presorted import Sample
from boundarylab.algorithms.tree.rules import ONE_AXIS_A_TREE, Rules


@compiled
def add_root(nodes: Records, sample: Sample, rules: Rules) -> None:
    add_leaf(nodes, 0, 0, 0, sample.order.shape[1], sample, rules)
    nodes[0].depth = 0
    nodes[0].key = sample.key


@compiled
def add_leaf(nodes: Records, index: int, parent: int, start: int, end: int, sample: Sample, rules: Rules) -> None:
    node = nodes[index]
    node.parent = parent
    node.depth = nodes[parent].depth + 1
    key = nodes[parent].key
    node.key = key if rules.axes == ONE_AXIS_A_TREE else subkey(key, index - nodes[parent].left)
    node.left = LEAF
    node.axis = node.threshold = node.weighted_gain = 0
    node.start = start
    node.end = end
    points = sample.order[0, start:end]
    criterion = rules.criterion
    if criterion < SQUARED_ERROR:
        _predict_class(node, points, sample.y, sample.weights, sample.scratch[2, : sample.n_classes], criterion)
    else:
        _predict_value(node, points, sample.y, sample.weights, criterion)


@compiled
def _predict_class(node: Node, points: Ints, y: Floats, weights: Floats, p: Floats, criterion: int) -> None:
    for label in range(len(p)):
        p[label] = 0.0
    total = run = 0.0  # Neighbours mostly share a class, so their weights are added up in runs.
    current = y[points[0]]
    node.pure = True
    for point in points:
        if y[point] != current:
            p[int(current)] += run
            current = y[point]
            run = 0.0
            node.pure = False
        run += weights[point]
        total += weights[point]
    p[int(current)] += run

    majority = 0
    for label in range(len(p)):
        p[label] /= total
        if p[label] > p[majority] * (1 + TIE):
            majority = label
    node.weight = total
    node.prediction = majority
    node.share = p[majority]
    node.impurity = 0.0 if node.pure else class_impurity(criterion, p)


@compiled
def _predict_value(node: Node, points: Ints, y: Floats, weights: Floats, criterion: int) -> None:
    origin = y[points[0]]  # Measured from one of the values, equal ones have exactly that mean.
    total = excess = 0.0
    pure = True
    for point in points:
        total += weights[point]
        excess += weights[point] * (y[point] - origin)
        pure &= y[point] == origin
    node.weight = total
    node.pure = pure
    if criterion == SQUARED_ERROR:
        node.prediction = origin + excess / total
        node.impurity = variance(points, y, weights, node.prediction)
    else:
        values = [y[point] for point in points for _ in range(int(weights[point]))]
        values.sort()
        node.prediction = midpoint(values[(len(values) - 1) // 2], values[len(values) // 2])
        node.impurity = deviation(points, y, weights, node.prediction)


@compiled
def midpoint(below: float, above: float) -> float:
    """Half-way, but below the upper value however it rounds: a threshold there would send both to the left."""
    middle = below / 2 + above / 2
    return middle if below <= middle < above else below
