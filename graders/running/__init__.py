"""The judge's side of running a submission: processes, clocks, limits and confinement."""
