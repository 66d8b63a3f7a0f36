"""Turns a failure into a small counterexample and, where the evidence allows, a named mistake."""
