"""Editors answer when they are ready, so tests wait for conditions. The limits only bound a failure."""

import os
import time

PATIENCE = float(os.environ.get("SUASION_TEST_PATIENCE", 120))
INSTALL_PATIENCE = 600


def eventually(read, accept=bool, patience=PATIENCE):
    """The first value of `read()` that `accept` passes."""
    deadline = time.monotonic() + patience
    while not accept(value := read()):
        assert time.monotonic() < deadline, f"Gave up waiting. The last value was {value!r}."
        time.sleep(0.1)
    return value


def becomes(read, expected):
    eventually(read, lambda value: value == expected)


def shows(read, text, patience=PATIENCE):
    return eventually(read, lambda value: text in value, patience)
