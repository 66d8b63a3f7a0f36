"""One short answer for each part, as a good candidate writes it. `show --solution` prints them.

A file is named for its part's folder, stands alone, and follows the method of the part's hints.
"""
