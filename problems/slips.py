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
        "What is the value of each part of the condition on its own?",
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
        "Try the smallest input by hand. Which value on this line is one too high or too low?",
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
        "list-for-deque",
        "The code calls `popleft` on a list, but only a deque has that method.",
        "What type is the queue where it is made? `deque([start])` makes a deque.",
    ),
    Mistake(
        "backwards",
        "The code makes a list in the opposite order to the one that is needed.",
        "Which end of the list on this line comes first, and which end should?",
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
        "How long does it take to look for an item in the container that this line uses?",
    ),
    Mistake(
        "marks-too-late",
        "The code marks an item as seen only when dequeuing it, so it can be queued many times.",
        "How often can the search find an item again while that item waits in the queue?",
    ),
    # The slips below are usual in the languages other than Python.
    Mistake(
        "missing-semicolon",
        "A statement lacks its semicolon.",
        "Where does the statement on this line end?",
    ),
    Mistake(
        "stray-semicolon",
        "A semicolon ends a loop or an `if` before its body.",
        "Which statement does the loop or the `if` on this line control?",
    ),
    Mistake(
        "chained-comparison",
        "A comparison is chained, so its true or false result is compared with a number.",
        "What is the value of the first comparison on this line by itself?",
    ),
    Mistake(
        "assigns-in-condition",
        "A condition assigns with `=` where it should compare.",
        "What does the condition on this line do to its variable?",
    ),
    Mistake(
        "size-read-again",
        "A loop reads a container's size again in each round, while its body changes that size.",
        "How many items did the level have when this loop began?",
    ),
    Mistake(
        "negative-remainder",
        "The code takes `%` of a number below zero, and does not get the digit that it needs.",
        "What is -1 % 10 in this language?",
    ),
    Mistake(
        "compares-references",
        "The code compares two objects by identity, where it should compare their values.",
        "Can two equal strings, or two equal boxed numbers, be two different objects?",
    ),
    Mistake(
        "array-to-string",
        "The code turns an array into text in a way that does not join its letters.",
        "Print the text that this line makes. Is it a word?",
    ),
    Mistake(
        "letter-as-number",
        "The code confuses a character with its numeric code.",
        "What type does each piece of this line have, and what is its value?",
    ),
    Mistake(
        "removes-by-index",
        "The code calls `remove` with an int, which removes by position and not by value.",
        "Which of a list's two `remove` methods does this line call?",
    ),
    Mistake(
        "overflows",
        "A number grows too large for its type, and overflows.",
        "How large can the value on this line get, and what type holds it?",
    ),
    Mistake(
        "copy-for-reference",
        "The code changes a copy, where it should change the original.",
        "Which object does the name on this line refer to, and who sees a change to it?",
    ),
    Mistake(
        "reference-for-copy",
        "The code keeps a reference to a value that later changes or goes away.",
        "What happens to the value that this line refers to while the code still uses it?",
    ),
    Mistake(
        "index-inserts",
        "The code reads a map with `[]`, which inserts a missing key with the value zero.",
        "What does the map hold after this line has looked up a new key?",
    ),
    Mistake(
        "unsigned-wraps",
        "An unsigned number goes below zero, and wraps round to a large number.",
        "What type does the number on this line have, and what is 0 - 1 in that type?",
    ),
    Mistake(
        "uninitialised",
        "The code reads a variable that has never been given a value.",
        "What does the variable on this line hold before anything is assigned to it?",
    ),
    Mistake(
        "missing-argument",
        "A call lacks an argument, and so does something other than what is meant.",
        "What does the call on this line do with the arguments that it has?",
    ),
    Mistake(
        "wrong-heap-order",
        "A priority queue gives its largest item first, where the smallest is needed.",
        "Which item is on top of the queue that this line declares?",
    ),
    Mistake(
        "in-tests-keys",
        "The code uses `in`, which tests for a property or an index, and not for an item.",
        "What does `'a' in ['a']` give?",
    ),
    Mistake(
        "loops-over-keys",
        "The code uses `for...in`, which goes over indexes as strings.",
        "What does the loop's variable hold in the first round, and what type is it?",
    ),
    Mistake(
        "returns-from-callback",
        "A `return` inside `forEach` leaves only the callback, so its value is lost.",
        "Which function does the `return` inside this call return from?",
    ),
    Mistake(
        "join-adds-commas",
        "The code joins letters without a separator of its own, which puts commas between them.",
        "Print the text that this line makes. Is it a word?",
    ),
    Mistake(
        "string-is-immutable",
        "The code assigns to a letter of a string, which leaves the string as it was.",
        "What does the string hold after this line?",
    ),
    Mistake(
        "result-of-push",
        "The code uses `push` to get a longer list, but `push` returns only the new length.",
        "What does the call on this line return?",
    ),
    Mistake(
        "sorts-as-text",
        "The code calls `sort` without a comparison, which orders numbers as text.",
        "Which comes first as text, 10 or 2?",
    ),
    Mistake(
        "adds-as-text",
        "The code adds to a digit that is still a string, so `+` joins the two.",
        "What is '3' + 1?",
    ),
    Mistake(
        "zero-is-false",
        "The code treats a value of zero as if there were no value.",
        "What does the test on this line say about the number 0?",
    ),
    Mistake(
        "wrong-property",
        "The code uses a set, a map or an array as if it were one of the others.",
        "What type of container is on this line, and does it have that property?",
    ),
    Mistake(
        "shared-variable",
        "A loop's variable is shared with other code, which overwrites it.",
        "Where is the variable on this line declared, and who else assigns to it?",
    ),
    Mistake(
        "slice-shares-array",
        "Two slices share one array, so a change to one shows in the other.",
        "Which array does the slice on this line point into?",
    ),
    Mistake(
        "shadowed-variable",
        "The code declares a new variable with `:=`, where it should assign to the old one.",
        "Which variable does this line change, and how long does that variable live?",
    ),
    Mistake(
        "zero-for-missing",
        "The code cannot tell a missing key from a key whose value is zero.",
        "What does the map on this line give for a key that it does not hold?",
    ),
    Mistake(
        "lazy-query",
        "A query runs only when it is read, and again each time, while its data changes.",
        "When does the query on this line run, and what does its source hold by then?",
    ),
    Mistake(
        "counts-bytes",
        "The code uses `memset` as if it worked on whole items, but it works on bytes.",
        "How many bytes does the array on this line take?",
    ),
    Mistake(
        "wrong-brackets",
        "The code makes a vector with braces, which list its items, and not its size and a value.",
        "How many items does the vector on this line have?",
    ),
    Mistake(
        "used-after-move",
        "The code moves from a value, and then goes on to use that value.",
        "What is left in a variable after it has been moved from?",
    ),
    Mistake(
        "insert-keeps-old",
        "The code inserts into a map with a call that keeps any old value for the key.",
        "What does this line do if the key is already in the map?",
    ),
    Mistake(
        "range-is-fixed",
        "The code appends to a slice inside a `range` over it, which never sees the new items.",
        "When does `range` read the length of its slice?",
    ),
    Mistake(
        "operator-precedence",
        "A comparison binds more tightly than the bitwise operator beside it.",
        "In which order are the operators on this line applied?",
    ),
    Mistake(
        "return-ends-at-line-break",
        "A line break after `return` ends the statement, so no value is returned.",
        "What does `return` give when nothing follows it on its line?",
    ),
    Mistake(
        "one-way-edge",
        "The code links two words in one direction only.",
        "If one word is a neighbour of another, what follows for the other?",
    ),
)
