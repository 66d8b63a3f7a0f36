"""The lesson that `wordladder learn` gives, in a terminal or as a page."""
