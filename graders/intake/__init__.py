"""Reads what people hand in, and finds each part's function in it, without running anything."""
