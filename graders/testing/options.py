"""The options of `pytest graders`. pyproject.toml loads this module as a plugin."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    # An option, because pytest would import a .py file that is named as an argument.
    group = parser.getgroup("wordladder")
    group.addoption("--submission", metavar="PATH", help="what to grade (default: the stubs)")
    group.addoption("--seed", help="the seed of the hidden cases (default: a new one)")
