"""Lays out a small word graph for drawing, with the words in columns by distance from the start."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, pairwise

from problems.problem import Diagram

ROW_HEIGHT, MARGIN, BOX_HEIGHT, LETTER_WIDTH = 54, 26, 26, 9
"""Sizes in a drawing, in pixels."""
TALL_GAP = 12
"""The space between two words side by side in a top-to-bottom drawing, in pixels."""
IsMove = Callable[[str, str], bool]
"""A function that tells whether two words are one move apart."""


@dataclass(frozen=True)
class Node:
    """One word's box in a drawing, centred on (`x`, `y`)."""

    word: str
    x: float
    y: float
    role: str
    """The label above the box: "start", "target", or empty for any other word."""
    on_ladder: bool
    listed: bool
    """Whether the word is in the input's word list."""


@dataclass(frozen=True)
class Edge:
    """The line that joins two words that are one move apart."""

    words: tuple[str, str]
    path: str
    """The line's shape, as SVG path data."""
    on_ladder: bool


@dataclass(frozen=True)
class Drawing:
    """A word graph that is ready to be drawn as SVG. Sizes are in pixels."""

    width: float
    height: float
    box_width: float
    nodes: list[Node]
    edges: list[Edge]


def _levels(root: str, words: list[str], is_move: IsMove) -> list[list[str]]:
    """Return the words reachable from `root`, grouped by distance, and remove them from `words`."""
    levels, level = [], [root]
    while level:
        levels.append(level)
        words[:] = [word for word in words if word not in level]
        # Listing the words in the order of their parents keeps edge crossings few.
        level = list(dict.fromkeys(w for near in level for w in words if is_move(near, w)))
    return levels


def _columns(diagram: Diagram, is_move: IsMove) -> list[list[str]]:
    """Return the diagram's words grouped into columns, from left to right.

    The words connected to the start come first. Any others that are connected to the target follow,
    farthest from the target first, and then all remaining words.
    """
    left = list(dict.fromkeys((diagram.start, diagram.target, *diagram.words)))
    columns = _levels(diagram.start, left, is_move)
    if diagram.target in left:
        columns += _levels(diagram.target, left, is_move)[::-1]
    while left:
        columns += _levels(left[0], left, is_move)
    return columns


def draw(diagram: Diagram, is_move: IsMove, gap: int = 44, tall: bool = False) -> Drawing:
    """Return the position of each word in `diagram`, and of a line for each move between words.

    `gap` is the space between two columns, in pixels. If `tall` is set, the levels run from top to
    bottom instead of from left to right, which suits a narrow screen.
    """
    ladder, columns = diagram.ladder or (), _columns(diagram, is_move)
    box_width = max(3, *(len(word) for column in columns for word in column)) * LETTER_WIDTH + 14
    gap, longest = TALL_GAP if tall else gap, max(map(len, columns))
    step = box_width + gap
    roles = {diagram.target: "target", diagram.start: "start"}
    nodes = []
    for level, column in enumerate(columns):
        for index, word in enumerate(column):
            place = index + (longest - len(column)) / 2
            across, down = (place, level) if tall else (level, place)
            x = MARGIN + box_width / 2 + across * step
            y = MARGIN + BOX_HEIGHT / 2 + down * ROW_HEIGHT
            role = roles.get(word, "")
            nodes.append(Node(word, x, y, role, word in ladder, word in diagram.words))
    steps = [set(pair) for pair in pairwise(ladder)]
    path = _path_down if tall else _path_across
    edges = [
        Edge((a.word, b.word), path(a, b, box_width), {a.word, b.word} in steps)
        for a, b in combinations(nodes, 2)
        if is_move(a.word, b.word)
    ]
    wide, high = (longest, len(columns)) if tall else (len(columns), longest)
    width, height = wide * step - gap, (high - 1) * ROW_HEIGHT + BOX_HEIGHT
    return Drawing(width + 2 * MARGIN, height + 2 * MARGIN, box_width, nodes, edges)


def _path_across(one: Node, other: Node, box_width: float) -> str:
    """Return the SVG path that joins two words' boxes in a left-to-right drawing."""
    half = box_width / 2
    if one.x != other.x:
        return f"M{one.x + half} {one.y}L{other.x - half} {other.y}"
    if abs(one.y - other.y) == ROW_HEIGHT:
        return f"M{one.x} {one.y}V{other.y}"
    side = one.x + half  # Curve around the words that lie between the two boxes.
    return f"M{side} {one.y}Q{side + 30} {(one.y + other.y) / 2} {side} {other.y}"


def _path_down(one: Node, other: Node, box_width: float) -> str:
    """Return the SVG path that joins two words' boxes in a top-to-bottom drawing."""
    half = BOX_HEIGHT / 2
    if one.y != other.y:
        return f"M{one.x} {one.y + half}L{other.x} {other.y - half}"
    if abs(one.x - other.x) == box_width + TALL_GAP:
        return f"M{one.x} {one.y}H{other.x}"
    below = one.y + half
    return f"M{one.x} {below}Q{(one.x + other.x) / 2} {below + 24} {other.x} {below}"
