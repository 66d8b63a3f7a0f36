"""Reads what people hand in. It runs nothing, parses nothing and knows no language."""
