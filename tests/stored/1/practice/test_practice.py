"""Grades your answers. Run it with pytest, or with your editor's run button."""

import sys

import pytest

from graders import practice_test

test_part = practice_test(__file__)

if __name__ == "__main__":
    sys.exit(pytest.main([__file__, "-q", "-rs"]))
