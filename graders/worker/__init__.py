"""The program that runs a submission, in a process of its own.

It is started without site-packages and imports nothing from the rest of the kit. Nothing that it
says is trusted, because the submission can say the same: it holds no expected answer and no clock.

It starts twice for every wrong answer, so it does without `typing`, a sixth of its import time.
"""
