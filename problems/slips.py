"""General coding mistakes, each named by the kind of edit that was proved to fix the code.

None of these mistakes depends on the problem. The advice is shown under the line to look at.
"""

from .mistakes import Mistake

SLIPS = (
    Mistake(
        "missing-self",
        "A method has no `self` parameter for its object.",
        "What does Python pass to a method before the arguments that you give?",
    ),
    Mistake(
        "missing-punctuation",
        "A line lacks a colon, a comma or a quote.",
        "Which sign does Python expect on this line?",
    ),
    Mistake(
        "unmatched-bracket",
        "A bracket has no partner.",
        "Where does each bracket on this line close?",
    ),
    Mistake(
        "wrong-indentation",
        "A line is indented differently from the block that it belongs to.",
        "Which block does this line belong to, and how far is that block indented?",
    ),
    Mistake(
        "never-marks",
        "The search does not record the words that it has seen, so it comes back to them.",
        "What stops this line from going on to a word that the search has already had?",
    ),
    Mistake(
        "items-not-in-a-tuple",
        "The code passes several values to a call that expects one item.",
        "How many arguments does the call on this line take?",
    ),
    Mistake(
        "wrong-loop-condition",
        "A loop ends too early or too late.",
        "What is the last item that this loop should handle?",
    ),
    Mistake(
        "loops-over-the-wrong-thing",
        "A loop goes over different items from the ones that its body expects.",
        "What does the loop's variable hold in the first iteration?",
    ),
    Mistake(
        "returns-too-soon",
        "The code returns before the search is over.",
        "When this line returns, has every route been tried, or only one of them?",
    ),
    Mistake(
        "stops-too-soon",
        "The code leaves a loop, or one iteration of a loop, with work still to do.",
        "Which items or steps are skipped once this line has run?",
    ),
    Mistake(
        "indented-too-far",
        "A statement is inside a loop or a branch, but belongs after that block.",
        "How often should this line run, and when?",
    ),
    Mistake(
        "not-indented-enough",
        "A statement is outside a loop or a branch, but belongs inside that block.",
        "How often should this line run, and when?",
    ),
    Mistake(
        "statement-out-of-place",
        "A statement runs too early or too late.",
        "Which steps must come before this line, and which must come after it?",
    ),
    Mistake(
        "needless-statement",
        "The code has a harmful line that should be removed.",
        "What would the code do without this line?",
    ),
    Mistake(
        "needless-item",
        "A set is created with an item that does not belong in the set yet.",
        "What does it mean for an item to be in this set?",
    ),
    Mistake(
        "missing-statement",
        "The code is missing a statement that it needs.",
        "What should the code record or update at this line?",
    ),
    Mistake(
        "missing-return",
        "The code can reach the end of a function without returning a value.",
        "What should the function return if it gets as far as this line?",
    ),
    Mistake(
        "missing-check",
        "The code is missing a check for a case that needs different handling.",
        "In which case should the code skip ahead or stop when it reaches this line?",
    ),
    Mistake(
        "needless-condition",
        "A condition is too strict, and rejects a valid case.",
        "Does every part of the condition on this line have to be true?",
    ),
    Mistake(
        "inverted-condition",
        "A condition tests the opposite of what it should.",
        "Read the condition on this line aloud. When is that condition true?",
    ),
    Mistake(
        "always-true-condition",
        "A condition is always true, whatever the input.",
        "What is the value of each side of `or` on its own?",
    ),
    Mistake(
        "wrong-comparison",
        "A comparison uses the wrong operator.",
        "Which values should pass the comparison on this line, and which values do?",
    ),
    Mistake(
        "is-for-equals",
        "The code compares with `is`, which asks whether two values are the same object.",
        "Can two equal strings be two different objects?",
    ),
    Mistake(
        "wrong-operator",
        "An expression uses the wrong operator.",
        "Work this line out by hand. Does the line give the value that you meant?",
    ),
    Mistake(
        "wrong-keyword",
        "A loop or a branch uses the wrong keyword.",
        "When should the code at this line run, and how often?",
    ),
    Mistake(
        "off-by-one",
        "A number, a bound or an index is off by one.",
        "Try the smallest input by hand. What should the number on this line be?",
    ),
    Mistake(
        "wrong-constant",
        "A constant has the wrong value.",
        "What value should the constant on this line have?",
    ),
    Mistake(
        "wrong-value-returned",
        "A `return` statement returns the wrong value.",
        "In which case does this line run, and what should be returned in that case?",
    ),
    Mistake(
        "wrong-variable",
        "The code uses one variable where a different variable is meant.",
        "What does each variable on this line hold when the line runs?",
    ),
    Mistake(
        "misspelt-name",
        "A name in the code is misspelt.",
        "Compare each name on this line with the place where it is defined.",
    ),
    Mistake(
        "undefined-name",
        "The code uses a name that is not defined at that point.",
        "Where does each name on this line get its value?",
    ),
    Mistake(
        "overwritten-variable",
        "The code overwrites a value that is still needed.",
        "What did the variable hold before this line, and which code still needs that value?",
    ),
    Mistake(
        "not-restored",
        "The code changes a value to try one move, and does not restore it for the next move.",
        "What does the next iteration find in the variables that this iteration changed?",
    ),
    Mistake(
        "shared-not-copied",
        "The code shares one container between places that each need their own copy.",
        "Which other variables see a change to the container on this line?",
    ),
    Mistake(
        "changed-while-looping",
        "The code changes a container while looping over that container.",
        "What happens to a loop when an item is added to its container, or removed?",
    ),
    Mistake(
        "item-for-list",
        "The code passes a single item where a collection is expected.",
        "Which items do you get by looping over the value on this line?",
    ),
    Mistake(
        "none-from-a-method",
        "The code uses the result of a method that changes its object and returns None.",
        "What does the method on this line return?",
    ),
    Mistake(
        "result-dropped",
        "The code computes a result, but neither stores nor returns the result.",
        "What happens to the value that this line computes?",
    ),
    Mistake(
        "missing-call",
        "The code needs the result of a function, but does not call the function.",
        "What value does this line use, and what value does it need?",
    ),
    Mistake(
        "missing-conversion",
        "A value has the wrong type for the way that the code uses it.",
        "What type is the value on this line, and what type is needed?",
    ),
    Mistake(
        "missing-default",
        "The code looks up a key that may not be in the map.",
        "What should happen the first time that the code looks up a new key?",
    ),
    Mistake(
        "item-left-out",
        "A collection or a string lacks an item that belongs in it.",
        "What should the value on this line contain, and what does it contain?",
    ),
    Mistake(
        "wrong-container",
        "The code uses the wrong type of container.",
        "What type of container does this line create?",
    ),
    Mistake(
        "wrong-function",
        "The code calls the wrong function or method.",
        "What exactly does the call on this line do?",
    ),
    Mistake(
        "wrong-end-of-queue",
        "The code uses the wrong end of a queue.",
        "In what order do items leave the queue, and in what order should they leave?",
    ),
    Mistake(
        "wrong-order",
        "The code puts values in the wrong order.",
        "Which of the values on this line should come first?",
    ),
    Mistake(
        "wrong-slice",
        "A slice takes the wrong part of a string or a list.",
        "Try this line on a short example. Which items does the slice take?",
    ),
    Mistake(
        "wrong-index",
        "The code takes an item from the wrong end of a sequence.",
        "Does this line need the first item or the last item?",
    ),
    Mistake(
        "list-for-set",
        "The code searches through a list, where a set would be much faster.",
        "How long does `in` take on the container that this line uses?",
    ),
    Mistake(
        "marks-too-late",
        "The code marks an item as seen only when dequeuing it, so it can be queued many times.",
        "How often can the search find an item again while that item waits in the queue?",
    ),
)
