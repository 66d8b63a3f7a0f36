"""Races strategies on graphs of different shapes, to show why one wins."""
