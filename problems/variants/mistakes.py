"""The mistakes that belong to the follow-up parts."""

from ..mistakes import Mistake

COUNTS_WORDS = Mistake(
    "counts-words-not-moves",
    "It counts the words of a ladder, not its moves.",
    "What should come back when the two ends are one move apart?",
)
LADDER_TWICE = Mistake(
    "ladder-listed-twice",
    "It finds the right ladders, but lists some more than once.",
    "Can a word be expanded twice in one level, or record one parent twice?",
)
LADDERS_LOST = Mistake(
    "loses-ladders",
    "Its ladders are shortest ones, but some are missing.",
    "Two words of one level may both lead to the same word. When may that one be marked as seen?",
)
LONGER_LADDERS = Mistake(
    "lists-longer-ladders",
    "Beside the shortest ladders, it lists longer ones.",
    "Which moves belong to a shortest ladder, and when should the search stop?",
)
FOLLOWS_EVERY_ROUTE = Mistake(
    "follows-every-route",
    "Its time grows exponentially: it follows every route, even those that lead nowhere.",
    "From which end can you build the ladders without ever entering a dead end?",
)
NO_WRAP = Mistake(
    "wheel-does-not-wrap",
    "Its wheels do not wrap around between 9 and 0.",
    "What is one turn down from 0, and one turn up from 9?",
)
ONE_DIRECTION = Mistake(
    "wheel-turns-one-way",
    "It turns the wheels in one direction only.",
    "How many settings are one turn away from 0000?",
)
DEAD_START = Mistake(
    "dead-start",
    "It opens the lock although the start is a dead end.",
    "When do you first compare a setting with the dead ends?",
)
IGNORES_DEAD_ENDS = Mistake(
    "ignores-dead-ends",
    "It passes through dead ends.",
    "Where are the dead ends looked up, and in what form are they and the setting?",
)
IGNORES_LIST = Mistake(
    "ignores-the-bank",
    "It passes through genes that are not in the bank.",
    "What must be true of every gene after the first?",
)
NO_INSERTION = Mistake(
    "never-inserts",
    "It never makes a word longer.",
    "Which three things may a move do?",
)
NO_DELETION = Mistake(
    "never-deletes",
    "It never makes a word shorter.",
    "Which three things may a move do?",
)
SAME_LENGTH_ONLY = Mistake(
    "only-replaces",
    "It replaces letters, but never inserts or deletes one.",
    "Which words of another length are one move away?",
)
NO_APPENDING = Mistake(
    "never-inserts-at-the-end",
    "It cannot add a letter after the last one.",
    "How many places does a word of three letters have for a fourth?",
)
SHARED_DELETION = Mistake(
    "joins-by-any-deletion",
    "It joins two words if deleting any letter of each makes them equal.",
    "Both 'ab' and 'ba' can become 'a'. How many moves apart are they?",
)
FEWEST_MOVES = Mistake(
    "fewest-moves-not-cheapest",
    "It takes a ladder of the fewest moves, which need not be the cheapest.",
    "Breadth-first search suits moves that all cost the same. Which word should be expanded next?",
)
FIRST_COST = Mistake(
    "keeps-the-first-cost",
    "It keeps the first cost that it finds for a word, though a cheaper way may turn up.",
    "When is a word's cost final: as it enters the heap, or as it leaves?",
)
COUNTS_NOT_COSTS = Mistake(
    "counts-instead-of-costs",
    "It counts the moves or the words, and does not add up their costs.",
    "What does it cost to change an 'a' into an 'e'?",
)
WRAPS_ALPHABET = Mistake(
    "cost-wraps-around",
    "It takes 'z' to be next to 'a'.",
    "The cost is the distance along the alphabet, which is a line.",
)
