"""The named mistakes that are particular to the follow-up parts, 5 to 9."""

from ..mistakes import Mistake

COUNTS_WORDS = Mistake(
    "counts-words-not-moves",
    "The code counts the words of a ladder, not its moves.",
    "What should the function return when the start and the target are one move apart?",
)
LADDER_TWICE = Mistake(
    "ladder-listed-twice",
    "The code finds the right ladders, but lists some of them more than once.",
    "Can your search expand a word twice in one level, or record the same parent twice?",
)
LADDERS_LOST = Mistake(
    "loses-ladders",
    "The code returns only shortest ladders, but misses some of them.",
    "Two words of one level may share a neighbour. When may that neighbour be marked as seen?",
)
LONGER_LADDERS = Mistake(
    "lists-longer-ladders",
    "The code lists longer ladders as well as the shortest ones.",
    "Which moves belong to a shortest ladder, and when should the search stop?",
)
FOLLOWS_EVERY_ROUTE = Mistake(
    "follows-every-route",
    "The code takes exponential time, because it follows even routes that never reach the target.",
    "From which end, start or target, can you build the ladders without entering a dead end?",
)
NO_WRAP = Mistake(
    "wheel-does-not-wrap",
    "The code does not let the lock's wheels wrap around between 9 and 0.",
    "Which digit is one turn down from 0, and which is one turn up from 9?",
)
ONE_DIRECTION = Mistake(
    "wheel-turns-one-way",
    "The code turns the lock's wheels in one direction only.",
    "How many settings of the lock are one turn away from 0000?",
)
DEAD_START = Mistake(
    "dead-start",
    "The code opens the lock even when the starting setting is a dead end.",
    "When does your code first compare a setting of the lock with the dead ends?",
)
IGNORES_DEAD_ENDS = Mistake(
    "ignores-dead-ends",
    "The code lets the lock pass through settings that are dead ends.",
    "Where does your code check a setting against the dead ends, and do their types match?",
)
IGNORES_LIST = Mistake(
    "ignores-the-bank",
    "The code passes through genes that are not in the bank.",
    "What must be true of every gene after the start gene?",
)
NO_INSERTION = Mistake(
    "never-inserts",
    "The code never makes a move that inserts a letter.",
    "Which three kinds of move does this part allow?",
)
NO_DELETION = Mistake(
    "never-deletes",
    "The code never makes a move that deletes a letter.",
    "Which three kinds of move does this part allow?",
)
SAME_LENGTH_ONLY = Mistake(
    "only-replaces",
    "The code replaces letters, but never inserts or deletes a letter.",
    "Which longer or shorter words are one move away from a word?",
)
NO_APPENDING = Mistake(
    "never-inserts-at-the-end",
    "The code never inserts a letter at the end of a word.",
    "In how many places can a fourth letter be inserted into a word of three letters?",
)
SHARED_DELETION = Mistake(
    "joins-by-any-deletion",
    "The code treats two words as neighbours if deleting any letter from each makes them equal.",
    "Both 'ab' and 'ba' can become 'a'. How many moves apart are 'ab' and 'ba'?",
)
FEWEST_MOVES = Mistake(
    "fewest-moves-not-cheapest",
    "The code takes the ladder with the fewest moves, which need not be the cheapest ladder.",
    "Breadth-first search assumes that all moves cost the same. Which word should you expand next?",
)
FIRST_COST = Mistake(
    "keeps-the-first-cost",
    "The code keeps the first cost that it finds for a word, even if a cheaper route turns up.",
    "When is a word's cost final: when the word enters the heap, or when it leaves the heap?",
)
COUNTS_NOT_COSTS = Mistake(
    "counts-instead-of-costs",
    "The code counts the moves or the words of a ladder, instead of adding up the moves' costs.",
    "What does it cost to change an 'a' into an 'e'?",
)
WRAPS_ALPHABET = Mistake(
    "cost-wraps-around",
    "The code treats 'z' as next to 'a' when it works out a move's cost.",
    "A move's cost is the distance along the alphabet, and the alphabet does not wrap around.",
)
