"""The mistakes that a proved repair shows, by the kind of its edit. None depends on the problem."""

from .mistakes import Mistake

SLIPS = (
    Mistake(
        "missing-self",
        "A method has no parameter for its object.",
        "What does Python pass to a method before its arguments?",
    ),
    Mistake(
        "items-not-in-a-tuple",
        "It passes several values where one item is expected.",
        "How many arguments does this call take?",
    ),
    Mistake(
        "wrong-loop-condition",
        "A loop ends at the wrong moment.",
        "What is the last item that this loop should handle?",
    ),
    Mistake(
        "loops-over-the-wrong-thing",
        "A loop gives other items than its body expects.",
        "What does the loop's variable hold in the first round?",
    ),
    Mistake(
        "returns-too-soon",
        "It returns before the search is over.",
        "Is the answer known here, or only that one attempt has failed?",
    ),
    Mistake(
        "stops-too-soon",
        "It leaves a loop, or a round of it, with work still to do.",
        "What is never looked at once this line has run?",
    ),
    Mistake(
        "indented-too-far",
        "A statement is inside a loop or a branch that it should follow.",
        "How often should this line run, and when?",
    ),
    Mistake(
        "not-indented-enough",
        "A statement is outside a loop or a branch that it belongs in.",
        "How often should this line run, and when?",
    ),
    Mistake(
        "statement-out-of-place",
        "A statement runs at the wrong point.",
        "What has to have happened before this line, and what must not have yet?",
    ),
    Mistake(
        "needless-statement",
        "A statement does harm, and nothing needs it.",
        "What would go wrong without this line?",
    ),
    Mistake(
        "needless-item",
        "A set starts with an item that does not belong in it yet.",
        "What does it mean for an item to be in this set?",
    ),
    Mistake(
        "missing-statement",
        "A step is left out.",
        "What should be recorded or updated at this point?",
    ),
    Mistake(
        "missing-return",
        "It can reach the end of a function without returning anything.",
        "What is the answer if the code gets this far?",
    ),
    Mistake(
        "missing-check",
        "A check is missing.",
        "In which case should the code not go on from here as it does?",
    ),
    Mistake(
        "needless-condition",
        "A condition shuts out a case that counts.",
        "Does each part of this test have to hold?",
    ),
    Mistake(
        "inverted-condition",
        "A condition is the wrong way round.",
        "Read it aloud. When is it true?",
    ),
    Mistake(
        "always-true-condition",
        "A condition is always true.",
        "What is the value of each side of `or` on its own?",
    ),
    Mistake(
        "wrong-comparison",
        "A comparison uses the wrong operator.",
        "Which values should pass this test, and which do?",
    ),
    Mistake(
        "is-for-equals",
        "It compares with `is`, which asks whether two values are one object.",
        "Can two equal strings be two objects?",
    ),
    Mistake(
        "wrong-operator",
        "An operator is the wrong one.",
        "Work this line out by hand. What does it give?",
    ),
    Mistake(
        "wrong-keyword",
        "A loop or a branch has the wrong keyword.",
        "When should the code here run, and how often?",
    ),
    Mistake(
        "off-by-one",
        "A number, a bound or an index is off by one.",
        "Try the smallest case by hand. What should the value here be?",
    ),
    Mistake(
        "wrong-constant",
        "A constant has the wrong value.",
        "What should the value here be?",
    ),
    Mistake(
        "wrong-value-returned",
        "A `return` gives the wrong value.",
        "What is known when this line runs, and what does the statement ask for then?",
    ),
    Mistake(
        "wrong-variable",
        "It uses one variable where another is meant.",
        "What does each name on this line hold when it runs?",
    ),
    Mistake(
        "misspelt-name",
        "A name is misspelt.",
        "Compare each name on this line with the place where it is defined.",
    ),
    Mistake(
        "undefined-name",
        "It uses a name that is not defined there.",
        "Where does each name on this line get its value?",
    ),
    Mistake(
        "overwritten-variable",
        "It overwrites a value that is still needed.",
        "What did this variable hold before, and who still needs that?",
    ),
    Mistake(
        "not-restored",
        "A value is changed for one attempt, and not put back for the next.",
        "What does the next round find in the variables that this one changed?",
    ),
    Mistake(
        "shared-not-copied",
        "One container is shared where each user needs a copy.",
        "Who else sees a change to this container?",
    ),
    Mistake(
        "changed-while-looping",
        "It changes a container while it loops over it.",
        "What happens to the loop when an item is added or removed?",
    ),
    Mistake(
        "item-for-list",
        "It passes a single item where a collection is expected.",
        "What do you get by looping over the value here?",
    ),
    Mistake(
        "none-from-a-method",
        "It uses the result of a method that changes its object and returns None.",
        "What does the method on this line return?",
    ),
    Mistake(
        "result-dropped",
        "It works out a result and then drops it.",
        "Where does the value of this line go?",
    ),
    Mistake(
        "missing-call",
        "A function is not called where its result is needed.",
        "What value does this line use, and what value does it need?",
    ),
    Mistake(
        "missing-conversion",
        "A value has the wrong type for its use.",
        "What type does this line have, and what type is needed?",
    ),
    Mistake(
        "missing-default",
        "It looks up a key that may not be there.",
        "What should happen the first time that a key is met?",
    ),
    Mistake(
        "item-left-out",
        "A value lacks an item that belongs in it.",
        "What should this hold, and what does it hold?",
    ),
    Mistake(
        "wrong-container",
        "A container is of the wrong type.",
        "What type does this line make?",
    ),
    Mistake(
        "wrong-function",
        "It calls the wrong function or method.",
        "What exactly does the call on this line do?",
    ),
    Mistake(
        "wrong-end-of-queue",
        "It uses the wrong end of a queue.",
        "In what order do items come out, and in what order should they?",
    ),
    Mistake(
        "wrong-order",
        "Values are in the wrong order.",
        "Which should come first here?",
    ),
    Mistake(
        "wrong-slice",
        "A slice takes the wrong part.",
        "Try this line on a short example. Which items does it take?",
    ),
    Mistake(
        "wrong-index",
        "It takes an item from the wrong end.",
        "Which item is wanted here?",
    ),
    Mistake(
        "list-for-set",
        "It searches a list where a set would answer at once.",
        "How long does `in` take on this container?",
    ),
    Mistake(
        "marks-too-late",
        "It marks an item when it leaves the queue, so it can be queued many times.",
        "Between being queued and being marked, how often can an item be found again?",
    ),
)
