"""The built-in word list, from SCOWL by Kevin Atkinson. COPYRIGHT has its notice."""
