"""A folder for each programming language, and the interface through which the judge uses them."""
