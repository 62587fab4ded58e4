"""Times Suasion through each interface. Run `python -m benchmarks` from the repository's root."""
