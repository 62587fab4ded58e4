"""Loaders for the corpora."""
