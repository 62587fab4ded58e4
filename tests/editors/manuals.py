"""Reads snippets out of the manuals, so that what is documented is what is tested."""

import re

from editors.tools import ROOT


def snippet(page, containing):
    blocks = re.findall(r"^```\w*\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.DOTALL | re.MULTILINE)
    return next(block for block in blocks if containing in block)
