"""The `evidence-without-claim` rule."""

from collections.abc import Iterator

from suasion.argument import Argument
from suasion.labels import ElementType
from suasion.options import Options, Strictness
from suasion.results import Element
from suasion.rules.rule import MAX_CHANCE, Finding, Rule, position_link

# Looser than for the other rules: where the tagger only half sees a claim, raters mostly find the evidence ineffective.
_MAX_CLAIM_CHANCE = {"gentle": 0.3, "normal": 0.8, "strict": 1.0}
# But beside evidence this unlikely to be weak, from a writer who makes claims elsewhere, such a claim is mostly real.
_MAX_WEAK_WHEN_SOUND = 0.2
_CLAIMS: tuple[ElementType, ...] = ("claim", "counterclaim", "rebuttal")
# The tagger is seldom sure of an objection, so a faint one is mostly real.
_MAX_OBJECTION_CHANCE = {"gentle": 0.1, "normal": 0.15, "strict": 1.0}
_OBJECTIONS: tuple[ElementType, ...] = ("counterclaim", "rebuttal")


def _lacks_claim(argument: Argument, evidence: Element) -> bool:
    """Evidence may back the position directly, unless the whole essay then gives no reason for it."""
    if evidence.parent is None:
        return True
    return argument.elements[evidence.parent].type == "position" and not argument.has_claims


def _is_background(argument: Argument, evidence: Element) -> bool:
    """An introduction may set the scene before any claim is made."""
    is_in_introduction = argument.essay.paragraph_of(evidence.words[-1]) == 0 and len(argument.essay.paragraphs) > 1
    return is_in_introduction and not argument.may_be_weak(evidence)


def _may_have_missed_claim(argument: Argument, evidence: Element, words: range, strictness: Strictness) -> bool:
    is_sound = argument.has_claims and evidence.probabilities.weak < _MAX_WEAK_WHEN_SOUND
    return (
        argument.chance_of(_CLAIMS, words) > (MAX_CHANCE if is_sound else _MAX_CLAIM_CHANCE)[strictness]
        or argument.chance_of(_OBJECTIONS, words) > _MAX_OBJECTION_CHANCE[strictness]
    )


def _check(argument: Argument, options: Options) -> Iterator[Finding]:
    noted: set[int] = set()
    for index in argument.of_type("evidence"):
        evidence = argument.elements[index]
        first, last = argument.paragraph_of(evidence), argument.essay.paragraph_of(evidence.words[-1])
        if first in noted or not _lacks_claim(argument, evidence) or _is_background(argument, evidence):
            continue
        # Strong evidence makes its point, even where no one sentence states it.
        if evidence.rating == "strong":
            continue
        if _may_have_missed_claim(argument, evidence, argument.paragraphs_words(first, last), options.strictness):
            continue
        noted.add(first)
        yield Finding(
            evidence.words,
            "No clear claim found for this passage. What should it convince your reader of, and where do you say so?",
            position_link(argument) or ((argument.essay.sentence_words(0), "Your essay opens here"),),
            provisional=argument.is_at_draft_end(evidence),
        )


RULE = Rule(
    code="evidence-without-claim",
    explanation="A paragraph gives facts or examples, but no claim says what they show: there is none in the "
    "paragraph, none just before it, and none that the introduction previewed for it. Sound background "
    "in the introduction needs none.",
    check=_check,
)
