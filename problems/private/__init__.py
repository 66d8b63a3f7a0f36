"""A part that an interviewer keeps in a folder of their own. Its code is trusted."""
