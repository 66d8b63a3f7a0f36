"""Runs a process under limits and confinement. It knows no language and no problem."""
