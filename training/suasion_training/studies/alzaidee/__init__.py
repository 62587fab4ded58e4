"""Alzaidee et al. 2024: the persuasiveness of arguments in Carlile et al.'s essays."""
