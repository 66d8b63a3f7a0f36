"""Lays out a small word graph in columns, by distance from the start."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, pairwise

from problems.problem import Diagram

ROW, MARGIN, BOX_HEIGHT, LETTER_WIDTH = 54, 26, 26, 9
TALL_GAP = 12
IsMove = Callable[[str, str], bool]


@dataclass(frozen=True)
class Node:
    word: str
    x: float
    y: float
    role: str
    on_ladder: bool
    listed: bool


@dataclass(frozen=True)
class Edge:
    words: tuple[str, str]
    path: str
    on_ladder: bool


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    box_width: float
    nodes: list[Node]
    edges: list[Edge]


def _levels(root: str, words: list[str], is_move: IsMove) -> list[list[str]]:
    """Takes the words that the root can reach out of `words`."""
    levels, level = [], [root]
    while level:
        levels.append(level)
        words[:] = [word for word in words if word not in level]
        # In the order of their parents, which keeps edges from crossing more than they must.
        level = list(dict.fromkeys(w for near in level for w in words if is_move(near, w)))
    return levels


def _columns(diagram: Diagram, is_move: IsMove) -> list[list[str]]:
    """The start's component, then the target's backwards, then whatever is left."""
    left = list(dict.fromkeys((diagram.start, diagram.target, *diagram.words)))
    columns = _levels(diagram.start, left, is_move)
    if diagram.target in left:
        columns += _levels(diagram.target, left, is_move)[::-1]
    while left:
        columns += _levels(left[0], left, is_move)
    return columns


def draw(diagram: Diagram, is_move: IsMove, gap: int = 44, tall: bool = False) -> Drawing:
    """Where each word and each move goes. `gap` is the room between two columns.

    If `tall`, the search runs downwards instead, which suits a narrow screen.
    """
    ladder = diagram.ladder
    columns = _columns(diagram, is_move)
    box_width = (
        max(*map(len, (diagram.start, diagram.target, *diagram.words)), 3) * LETTER_WIDTH + 14
    )
    gap, longest = TALL_GAP if tall else gap, max(map(len, columns))
    step = box_width + gap
    roles = {diagram.target: "target", diagram.start: "start"}
    nodes = {}
    for level, column in enumerate(columns):
        for index, word in enumerate(column):
            place = index + (longest - len(column)) / 2
            across, down = (place, level) if tall else (level, place)
            x, y = MARGIN + box_width / 2 + across * step, MARGIN + down * ROW + BOX_HEIGHT / 2
            nodes[word] = Node(
                word, x, y, roles.get(word, ""), word in ladder, word in diagram.words
            )
    steps = [set(pair) for pair in pairwise(ladder)]
    path = _path_down if tall else _path_across
    edges = [
        Edge((a.word, b.word), path(a, b, box_width), {a.word, b.word} in steps)
        for a, b in combinations(nodes.values(), 2)
        if is_move(a.word, b.word)
    ]
    wide, high = (longest, len(columns)) if tall else (len(columns), longest)
    width, height = wide * step - gap, (high - 1) * ROW + BOX_HEIGHT
    return Drawing(width + 2 * MARGIN, height + 2 * MARGIN, box_width, list(nodes.values()), edges)


def _path_across(one: Node, other: Node, box_width: float) -> str:
    half = box_width / 2
    if one.x != other.x:
        return f"M{one.x + half} {one.y}L{other.x - half} {other.y}"
    if abs(one.y - other.y) == ROW:
        return f"M{one.x} {one.y}V{other.y}"
    side = one.x + half  # Bow around the words between.
    return f"M{side} {one.y}Q{side + 30} {(one.y + other.y) / 2} {side} {other.y}"


def _path_down(one: Node, other: Node, box_width: float) -> str:
    half = BOX_HEIGHT / 2
    if one.y != other.y:
        return f"M{one.x} {one.y + half}L{other.x} {other.y - half}"
    if abs(one.x - other.x) == box_width + TALL_GAP:
        return f"M{one.x} {one.y}H{other.x}"
    below = one.y + half
    return f"M{one.x} {below}Q{(one.x + other.x) / 2} {below + 24} {other.x} {below}"
