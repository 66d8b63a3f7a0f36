"""All that knows about word graphs. The parts use it through `LadderProblem`."""
