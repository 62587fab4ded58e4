"""What Suasion says about an argument: observations, hovers and the review."""
