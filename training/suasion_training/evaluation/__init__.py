"""Measures a model folder through the engine, from raw text."""
