"""The built-in word list, taken from Kevin Atkinson's SCOWL. The file COPYRIGHT has its notice."""
