"""The `no-counterclaim` rule."""

from collections.abc import Iterator

from suasion.argument import Argument
from suasion.options import Options
from suasion.rules.rule import Finding, Rule


def _check(argument: Argument, options: Options) -> Iterator[Finding]:
    if options.require_counterclaim and not argument.of_type("counterclaim"):
        yield Finding(
            argument.position.words if argument.position else argument.essay.sentence_words(0),
            "Your assignment asks for a counterclaim, and none was found. What would a thoughtful opponent say?",
            tuple(
                (argument.elements[index].words, "It could go before here") for index in argument.of_type("conclusion")
            ),
            provisional=not argument.is_concluded,
        )


RULE = Rule(
    code="no-counterclaim",
    explanation="The essay raises no objection to its own position. Many good essays have none, so this rule speaks "
    "only when `requireCounterclaim` is set; an editor waits for the conclusion.",
    check=_check,
    is_about_whole_essay=True,
)
