"""Finds where markup closes, in linear time even when much of it never does."""

import re

BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_DOLLAR = re.compile(r"\$(?<![^\\]\\\$)")


def compile_rules(**rules: str) -> re.Pattern[str]:
    """One pattern whose `lastgroup` names the rule that matched.

    Start each rule with a literal character: only then does `re` skip over plain prose at full speed.
    """
    return re.compile("|".join(f"{pattern}(?P<{name}>)" for name, pattern in rules.items()), re.MULTILINE)


class Lookahead:
    """Remembers each pattern's next match. Offsets must be asked for in rising order."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._next: dict[re.Pattern[str], re.Match[str] | None] = {}

    def find(self, pattern: re.Pattern[str], start: int) -> re.Match[str] | None:
        found = self._next.get(pattern)
        if pattern not in self._next or (found and found.start() < start):
            found = self._next[pattern] = pattern.search(self._text, start)
        return found

    def paragraph_end(self, start: int) -> int:
        found = self.find(BLANK_LINE, start)
        return found.start() if found else len(self._text)

    def find_in_paragraph(self, pattern: re.Pattern[str], start: int) -> re.Match[str] | None:
        found = self.find(pattern, start)
        return found if found and found.start() <= self.paragraph_end(start) else None

    def formula_end(self, start: int) -> int | None:
        """The end of the formula that the `$` at `start` opens, unless it is half-typed or money ("$5 or $10")."""
        found = self.find_in_paragraph(_DOLLAR, start + 1)
        if not found or self._text[found.end() : found.end() + 1].isdigit():
            return None
        return found.end()
