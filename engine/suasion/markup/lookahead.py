"""Finds where markup closes, in linear time even when much of it never does."""

import re

_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_SENTENCE_BREAK = re.compile(r"[.!?](?<=[a-z]{2}.)\s++[A-Z][a-z]*+,? [a-z]")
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
        found = self.find(_BLANK_LINE, start)
        return found.start() if found else len(self._text)

    def find_in_paragraph(self, pattern: re.Pattern[str], start: int) -> re.Match[str] | None:
        found = self.find(pattern, start)
        return found if found and found.start() <= self.paragraph_end(start) else None

    def formula_end(self, start: int) -> int | None:
        """The end of the formula that the `$` at `start` opens, unless it is half-typed or money ("$5 or $10")."""
        found = self._find_in_sentence(_DOLLAR, start + 1)
        if not found or self._text[found.end() : found.end() + 1].isdigit():
            return None
        return found.end()

    def code_end(self, start: int, end: int) -> int | None:
        """The end of the code that the backticks from `start` to `end` open, unless it is half-typed."""
        found = self._find_in_sentence(re.compile(f"`(?<!``){'`' * min(end - start - 1, 8)}(?!`)"), end)
        return found.end() if found else None

    def _find_in_sentence(self, pattern: re.Pattern[str], start: int) -> re.Match[str] | None:
        """Where sentences lie between the two marks, the second belongs to something else."""
        found = self.find_in_paragraph(pattern, start)
        stop = self.find(_SENTENCE_BREAK, start) if found else None
        return None if found and stop and stop.end() < found.start() else found
