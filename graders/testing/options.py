"""Adds command-line options to `pytest graders`. pyproject.toml loads this module as a plugin."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    """Register the --submission and --seed options with pytest's `parser`."""
    # The submission is an option, because pytest would import a .py file given as an argument.
    group = parser.getgroup("wordladder")
    group.addoption("--submission", metavar="PATH", help="the code to grade (default: the stubs)")
    group.addoption("--seed", help="the seed of the hidden cases (default: random)")
