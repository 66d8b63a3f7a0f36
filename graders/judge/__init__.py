"""Runs a part's test cases on a submission and gives the verdict and the score.

The judge works through the `Part` and `Language` interfaces, and knows no particular part or
language. Explaining a failure is the job of explain/.
"""
