"""The `unsupported-claim` rule."""

from collections.abc import Iterator

from suasion.argument import Argument
from suasion.options import Options
from suasion.rules.rule import MAX_CHANCE, Finding, Rule, position_link


def _check(argument: Argument, options: Options) -> Iterator[Finding]:
    elements = argument.elements
    backed = {argument.paragraph_of(elements[index]) for index in argument.of_type("evidence")}
    noted: set[int] = set()
    for index in argument.of_type("claim"):
        claim = elements[index]
        paragraph = argument.paragraph_of(claim)
        if index in argument.previews or argument.children[index]:
            continue
        rest = range(claim.words.stop, argument.essay.paragraph_words(paragraph).stop)
        is_doubtful = argument.chance_of(["evidence"], rest) > MAX_CHANCE[options.strictness]
        if paragraph in backed or paragraph in noted or is_doubtful:
            continue
        noted.add(paragraph)
        yield Finding(
            claim.words,
            "No evidence found for this claim. What fact, example or source would make a doubter accept it?",
            position_link(argument),
            provisional=argument.is_at_draft_end(claim),
        )


RULE = Rule(
    code="unsupported-claim",
    explanation="A claim has no evidence in its paragraph or straight after it. Claims that the introduction previews "
    "are exempt, and an editor waits until you have moved on to the next paragraph.",
    check=_check,
)
