"""Keeps essay text and file names from being read as markup, formulas or terminal commands."""

import re

# The second half is what renderers turn into links on their own.
_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>|~&#$]|(?<=\])\(|:(?=//)|(?<=www)\.|(?<=\w)@", re.IGNORECASE)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, with no control characters."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def markdown(text: str) -> str:
    return _MARKDOWN_MARKS.sub(r"\\\g<0>", printable(text))


def spreadsheet_cell(text: str) -> str:
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
