"""`suasion rules`: the rule reference, as Markdown."""

from argparse import Namespace
from textwrap import fill

from suasion.rules import RULES


def rule_reference() -> str:
    return "\n".join(f"### {code}\n\n{fill(rule.explanation, 120)}\n" for code, rule in RULES.items())


def run(_: Namespace) -> int:
    print(rule_reference(), end="")
    return 0
