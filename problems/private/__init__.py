"""Private parts, which an interviewer keeps in a folder of their own. Their code is trusted."""
