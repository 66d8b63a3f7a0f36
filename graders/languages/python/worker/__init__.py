"""The Python worker: the program that parses and runs a submission in a separate process.

The worker starts without site-packages. From the rest of the kit it imports only `sandbox.lockdown`
and `sandbox.fork_server`. The judge trusts nothing that the worker sends, because the submission
could send the same messages. So the worker holds no expected answers and reports no timings.

A worker starts for every part that is graded, so this package avoids importing `typing` and
`dataclasses`, which would double its start-up time.
"""
