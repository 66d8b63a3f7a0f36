"""The program that parses and runs a Python submission, in a process of its own.

It starts without site-packages, and of the kit it imports only `sandbox.lockdown`. Nothing that it
says is trusted, because the submission can say the same: it holds no expected answer and no clock.

It starts once for every part, so it does without `typing` and `dataclasses`, which would
double the time that takes.
"""
