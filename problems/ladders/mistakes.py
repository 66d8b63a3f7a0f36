"""The mistakes that belong to word ladders."""

from ..mistakes import Mistake

# What is returned.
COUNTS_MOVES = Mistake(
    "counts-moves-not-words",
    "It counts moves, not words.",
    "How many words does a ladder of one move have?",
)
ONE_TOO_MANY = Mistake(
    "counts-one-too-many",
    "Every ladder comes out one word too long.",
    "Trace a ladder of one move. Where is a word counted twice?",
)
ONE_MOVE_SHORTCUT = Mistake(
    "one-move-returns-1",
    "It returns 1 when the two ends are one move apart.",
    "Both ends count. Does this case need handling of its own at all?",
)
WRONG_NO_LADDER = Mistake(
    "wrong-value-for-no-ladder",
    "It sees that there is no ladder, but says so with the wrong value.",
    "What does the statement ask for then, and what is returned when the search runs dry?",
)
RETURNS_NOTHING = Mistake(
    "returns-nothing",
    "It returns None even when there is a ladder.",
    "Is the answer printed instead of returned, or dropped on its way out of a helper?",
)
WRONG_TYPE = Mistake(
    "wrong-return-type",
    "It finds the answer, but returns it as another type.",
    "Compare what you return with the function's signature.",
)
PATH_REVERSED = Mistake(
    "path-reversed",
    "The path runs from the target to the start.",
    "In which order do you meet the words when you follow the links back?",
)
PATH_LACKS_END = Mistake(
    "path-lacks-an-end",
    "The path is right, except that an end is left off.",
    "Both ends belong to it. Where does building the path begin, and where does it stop?",
)

# What counts as a move.
EXACTLY_TWO = Mistake(
    "exactly-two-letters",
    "It makes moves of two letters, but not of one.",
    "A move changes one letter or two.",
)
ADJACENT_ONLY = Mistake(
    "adjacent-letters-only",
    "It changes two letters only when they stand side by side.",
    "Which pairs of positions does the statement allow?",
)
TWO_SINGLE_MOVES = Mistake(
    "two-single-moves",
    "It changes two letters only by way of a dictionary word halfway.",
    "Changing two letters is one move, whether or not the word halfway exists.",
)
TOO_MANY_LETTERS = Mistake(
    "too-many-letters",
    "It lets a move change more letters than the rules allow.",
    "Look at the bound in your test for neighbours.",
)
LETTER_SETS = Mistake(
    "compares-letter-sets",
    "It compares which letters two words have, not where they stand.",
    "How many moves apart are 'ab' and 'ba'?",
)
SKIPS_POSITION = Mistake(
    "skips-a-position",
    "It overlooks the first or the last position of a word.",
    "Check both bounds of the loop over positions.",
)
REPLACES_BY_VALUE = Mistake(
    "replaces-by-letter",
    "It goes wrong when a word has the same letter twice.",
    "A move changes a position. What does replacing a letter by its value do to 'aba'?",
)
MISSING_LETTER = Mistake(
    "missing-letter",
    "A letter is missing from its alphabet.",
    "Check the letters that you try, and both ends of any range.",
)
ONE_LETTER_WORDS = Mistake(
    "one-letter-words",
    "It fails on words of one letter.",
    "Trace it from 'a' to 'b'. What does it take for granted about a word's length?",
)
ONE_LENGTH = Mistake(
    "one-word-length",
    "It works for one word length only.",
    "Words have 1 to 10 letters. Which number in your code came from an example?",
)

# What the dictionary holds.
END_NOT_REQUIRED = Mistake(
    "end-word-not-required",
    "It reaches an end word that is not in the list.",
    "In this part, which words of a ladder must be in the list?",
)
TARGET_REQUIRED = Mistake(
    "requires-target-in-dictionary",
    "It fails unless the target is in the dictionary.",
    "In this part only the words between the two ends have to be there.",
)
START_REQUIRED = Mistake(
    "requires-start-in-dictionary",
    "It fails unless the start is in the dictionary.",
    "The start may be any word. How does your search take its first step?",
)
END_IS_LAST = Mistake(
    "end-word-taken-to-be-last",
    "It fails unless the end word is last in the list.",
    "That is chance in the examples. The list can be in any order.",
)
SKIPS_ENTRY = Mistake(
    "skips-a-list-entry",
    "It overlooks the first or the last word of the dictionary.",
    "Check both bounds of the loop over the words.",
)
EMPTY_DICTIONARY = Mistake(
    "empty-dictionary",
    "It fails when the dictionary is empty.",
    "The two ends may be a single move apart. Which words does that ladder need?",
)
DUPLICATES = Mistake(
    "duplicate-words",
    "It fails when the dictionary holds a word twice.",
    "What should a second copy of a word change?",
)
EQUAL_ENDS = Mistake(
    "start-equals-target",
    "It fails when the start is the target.",
    "That is a path of no moves. When do you first compare a word with the target?",
)

# How it searches.
NOT_SHORTEST = Mistake(
    "not-shortest",
    "It finds a ladder, but not always a shortest one.",
    "In what order must words be explored for the first arrival to be the best?",
)
NO_DETOURS = Mistake(
    "no-detours",
    "It only makes moves that head for the target.",
    "A ladder may have to spoil a letter that is already right.",
)
DEPTH_CUT_OFF = Mistake(
    "depth-cut-off",
    "It gives up on long ladders.",
    "A ladder can use every word of the dictionary. What else makes the search end?",
)
ONE_BRANCH = Mistake(
    "follows-one-branch",
    "It follows a single route, but loses the ladder where the way forks.",
    "What becomes of a word's second neighbour? Is it skipped, overwritten or never reached?",
)

# How its time grows.
EXPONENTIAL = Mistake(
    "exponential-time",
    "Its time grows exponentially: it handles a word once for every path to it.",
    "When is a word marked as seen, and does it stay marked for every path?",
)
QUADRATIC = Mistake(
    "quadratic-time",
    "Its time is quadratic, or worse, in the size of the dictionary.",
    "What walks through all the words at every step? Looking in a list does.",
)
