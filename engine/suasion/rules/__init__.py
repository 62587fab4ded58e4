"""The feedback rules, and how their findings become diagnostics."""

from suasion.argument import Argument
from suasion.options import Options
from suasion.results import Diagnostic, Related
from suasion.rules import (
    could_be_stronger,
    evidence_without_claim,
    no_counterclaim,
    no_position,
    repeated_passage,
    unanswered_counterclaim,
    unsupported_claim,
    weak_element,
)
from suasion.rules.rule import Finding, Rule

# The most pressing first: the review takes its priorities in this order.
_MODULES = (
    no_position,
    no_counterclaim,
    unsupported_claim,
    evidence_without_claim,
    weak_element,
    unanswered_counterclaim,
    repeated_passage,
    could_be_stronger,
)
RULES: dict[str, Rule] = {module.RULE.code: module.RULE for module in _MODULES}

_SHORT_ENOUGH_TO_UNDERLINE = 30


def diagnose(argument: Argument, options: Options) -> tuple[Diagnostic, ...]:
    rules = [rule for rule in RULES.values() if rule.code not in options.rules_off]
    found = [_diagnostic(argument, rule, finding) for rule in rules for finding in rule.check(argument, options)]
    picks = [note for note in found if note.code == could_be_stronger.RULE.code]
    others = [note for note in found if note.code != could_be_stronger.RULE.code]
    kept = others + could_be_stronger.worth_adding(picks, others, options)
    return tuple(sorted(kept, key=lambda note: note.start))


def _diagnostic(argument: Argument, rule: Rule, finding: Finding) -> Diagnostic:
    essay = argument.essay
    sentences = essay.sentences_in(finding.words)
    is_brief = len(finding.words) <= _SHORT_ENOUGH_TO_UNDERLINE and not essay.is_unfinished(finding.words[-1])
    is_one_paragraph = essay.paragraph_of(finding.words.start) == essay.paragraph_of(finding.words[-1])
    focus = finding.words if is_brief and is_one_paragraph else sentences[0]
    start, end = essay.source_span(finding.words)
    # A span that the caller gave keeps its own offsets, even inside a word.
    start, end = argument.offsets.get(finding.words, (start, end))
    return Diagnostic(
        code=rule.code,
        severity="information",
        start=start,
        end=end,
        message=finding.message,
        related=tuple(Related(*essay.source_span(words), message) for words, message in finding.related),
        focus=essay.source_span(focus),
        provisional=finding.provisional or essay.is_unfinished(focus[-1]),
        words=finding.words,
    )
