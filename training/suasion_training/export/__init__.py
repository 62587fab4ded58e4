"""Turns a checkpoint into a model folder."""
