"""More answers to each part, in varied styles. A drill plants a bug in one of these answers.

Each file is named after its part's folder and its method. The files have no comments, because a
comment could give away the planted bug.
"""
