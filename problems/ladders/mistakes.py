"""The named mistakes that are particular to word-ladder problems."""

from ..mistakes import Mistake

# Mistakes in the returned value.
COUNTS_MOVES = Mistake(
    "counts-moves-not-words",
    "The code counts the moves of a ladder, not its words.",
    "How many words does a ladder of one move have?",
)
ONE_TOO_MANY = Mistake(
    "counts-one-too-many",
    "The code counts one word too many in every ladder.",
    "Follow your code on a ladder of one move. Where is a word counted twice?",
)
ONE_MOVE_SHORTCUT = Mistake(
    "one-move-returns-1",
    "The code returns 1 when the start and the target are one move apart.",
    "The start and the target both count. Does a ladder of one move need a special case at all?",
)
WRONG_NO_LADDER = Mistake(
    "wrong-value-for-no-ladder",
    "When there is no ladder, the code returns the wrong value to say so.",
    "What should be returned if there is no ladder, and what does your code return in that case?",
)
RETURNS_NOTHING = Mistake(
    "returns-nothing",
    "The code returns None even when there is a ladder.",
    "Is the answer printed instead of returned, or is a helper function's result ignored?",
)
WRONG_TYPE = Mistake(
    "wrong-return-type",
    "The code returns a value of the wrong type.",
    "Compare the type that you return with the return type in the function's signature.",
)
PATH_REVERSED = Mistake(
    "path-reversed",
    "The returned path runs backwards, from the target to the start.",
    "In which order do you meet the words when you follow the parent links back from the target?",
)
PATH_LACKS_END = Mistake(
    "path-lacks-an-end",
    "The returned path is right, except that the start or the target is missing.",
    "A path includes the start and the target. Which words does your code add first and last?",
)

# Mistakes in what counts as a move.
EXACTLY_TWO = Mistake(
    "exactly-two-letters",
    "The code allows moves that change two letters, but not moves that change one letter.",
    "In this part, a move may change either one letter or two letters.",
)
ADJACENT_ONLY = Mistake(
    "adjacent-letters-only",
    "The code changes two letters in one move only when the letters are next to each other.",
    "Which pairs of positions may one move change, according to the problem statement?",
)
TWO_SINGLE_MOVES = Mistake(
    "two-single-moves",
    "The code changes two letters only as two single moves, through a dictionary word.",
    "Changing two letters is one move, and needs no dictionary word in between.",
)
TOO_MANY_LETTERS = Mistake(
    "too-many-letters",
    "The code lets a move change more letters than the rules allow.",
    "How many differing letters does your test for neighbours accept?",
)
LETTER_SETS = Mistake(
    "compares-letter-sets",
    "The code compares which letters two words contain, and ignores the letters' positions.",
    "How many moves apart are 'ab' and 'ba'?",
)
SKIPS_POSITION = Mistake(
    "skips-a-position",
    "The code skips the first or the last letter of a word.",
    "Check both bounds of the loop over a word's positions.",
)
REPLACES_BY_VALUE = Mistake(
    "replaces-by-letter",
    "The code goes wrong when a word has the same letter twice.",
    "A move changes the letter at a position. What does replacing 'a' by value do to 'aba'?",
)
MISSING_LETTER = Mistake(
    "missing-letter",
    "A letter is missing from the alphabet that the code tries.",
    "Check the letters that you try, and both ends of any range of letters.",
)
ONE_LETTER_WORDS = Mistake(
    "one-letter-words",
    "The code fails on words of one letter.",
    "Follow your code from 'a' to 'b'. What does the code assume about a word's length?",
)
ONE_LENGTH = Mistake(
    "one-word-length",
    "The code works for one word length only.",
    "Words have 1 to 10 letters. Which number in your code came from an example?",
)

# Wrong assumptions about the input.
END_NOT_REQUIRED = Mistake(
    "end-word-not-required",
    "The code reaches the end word even when the end word is not in the word list.",
    "In this part, which words of a ladder must be in the word list?",
)
TARGET_REQUIRED = Mistake(
    "requires-target-in-dictionary",
    "The code fails unless the target is in the dictionary.",
    "In this part, only the words between the start and the target must be in the dictionary.",
)
START_REQUIRED = Mistake(
    "requires-start-in-dictionary",
    "The code fails unless the start is in the dictionary.",
    "The start need not be in the dictionary. How does your search make its first move?",
)
END_IS_LAST = Mistake(
    "end-word-taken-to-be-last",
    "The code fails unless the end word is last in the word list.",
    "The word list can be in any order, even if an example happens to put the end word last.",
)
SKIPS_ENTRY = Mistake(
    "skips-a-list-entry",
    "The code skips the first or the last word of the dictionary.",
    "Check both bounds of the loop over the dictionary's words.",
)
EMPTY_DICTIONARY = Mistake(
    "empty-dictionary",
    "The code fails when the dictionary is empty.",
    "If the start and the target are one move apart, which dictionary words does a ladder need?",
)
DUPLICATES = Mistake(
    "duplicate-words",
    "The code fails when the dictionary holds the same word twice.",
    "Should a second copy of a word in the dictionary change the answer?",
)
EQUAL_ENDS = Mistake(
    "start-equals-target",
    "The code fails when the start and the target are the same word.",
    "A path may have no moves at all. When does your code first compare a word with the target?",
)

# Mistakes in the search.
NOT_SHORTEST = Mistake(
    "not-shortest",
    "The code finds a ladder, but not always a shortest one.",
    "In what order must a search explore words, so that the first ladder found is a shortest one?",
    is_method=True,
)
NO_DETOURS = Mistake(
    "no-detours",
    "The code only makes moves that head straight for the target, and misses detours.",
    "A ladder may have to change a letter that already matches the target.",
    is_method=True,
)
DEPTH_CUT_OFF = Mistake(
    "depth-cut-off",
    "The code gives up on long ladders.",
    "A ladder can use every dictionary word. Does your search stop at a fixed depth or count?",
)
ONE_BRANCH = Mistake(
    "follows-one-branch",
    "The code follows a single route, and can miss the ladder when a word has several neighbours.",
    "What does your search do with a word's second neighbour: skip, overwrite or never reach it?",
    is_method=True,
)

# Mistakes that make the code slow.
EXPONENTIAL = Mistake(
    "exponential-time",
    "The code takes exponential time, because it handles a word once for every path to that word.",
    "When is a word marked as seen, and does the word stay marked for every other path?",
    is_method=True,
)
QUADRATIC = Mistake(
    "quadratic-time",
    "The code's running time is quadratic, or worse, in the size of the dictionary.",
    "Which line goes through all the words at every step? Searching a list is one such line.",
    is_method=True,
)

# The mistakes that only a follow-up's answer or moves allow.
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
    is_method=True,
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
    is_method=True,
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
