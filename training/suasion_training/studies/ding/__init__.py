"""Ding et al. 2022: tagging PERSUADE's elements, and how much the topic matters to that."""
