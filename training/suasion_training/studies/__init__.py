"""The two papers' systems, run beside ours on the same data."""
