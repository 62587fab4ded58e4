"""The structure rules, on labelled text: each case is the notes expected, and whether an editor keeps them back."""

from dataclasses import replace

import pytest
from essays import LABELLED, STRONG, WEAK, analyse_labelled, unlabel

import suasion
from suasion.labels import ELEMENT_TYPES
from suasion.results import Probabilities
from suasion.rules import diagnose
from suasion.traits import REPEATED_SHARE, find_traits

POSITION = "[position Buses should be free.]\n\n"
BACKED = "[claim Traffic would fall.] [evidence Half of the new riders in Dunkirk had been drivers.]\n\n"
END = "[conclusion So let us make the buses free.]"
LONG = "[evidence The number nine bus leaves the station empty every single morning while the road beside it is full.]"

CASES = {
    "sound": (LABELLED, []),
    "no position": (BACKED + END, [("no-position", "Traffic would fall.", False)]),
    "an announced thesis that the tagger missed": ("[lead This essay argues for free buses.]\n\n" + BACKED + END, []),
    "a belief that takes no stance": (
        "[lead I think buses are loud.]\n\n" + BACKED + END,
        [("no-position", "I think buses are loud.", False)],
    ),
    "no position yet": (
        "[lead Our town has one bus an hour.]",
        [("no-position", "Our town has one bus an hour.", True)],
    ),
    "bare claim": (
        POSITION + BACKED + "[claim Shops would gain.]\n\n" + END,
        [("unsupported-claim", "Shops would gain.", False)],
    ),
    "bare claim, last so far": (
        POSITION + BACKED + "[claim Shops would gain.]",
        [("unsupported-claim", "Shops would gain.", True)],
    ),
    "evidence in the next paragraph": (
        POSITION + "[claim Shops would gain.]\n\n[evidence Sales rose by half.]\n\n" + END,
        [],
    ),
    "bare evidence": (
        POSITION + BACKED + "[evidence My uncle has a dog.]\n\n" + END,
        [("evidence-without-claim", "My uncle has a dog.", False)],
    ),
    "open objection": (
        POSITION + "[counterclaim Some say it costs too much.]\n\n" + BACKED + END,
        [("unanswered-counterclaim", "Some say it costs too much.", False)],
    ),
    "objection answered a paragraph later": (
        POSITION + "[counterclaim Some say it costs too much.]\n\n[rebuttal Roads cost more.]\n\n" + END,
        [],
    ),
    "repeat": (
        f"{POSITION}[claim Traffic would fall.] {LONG}\n\n[claim Air would be clean.] {LONG}\n\n{END}",
        [("repeated-passage", unlabel(LONG)[0], False)],
    ),
    "a conclusion may echo": (
        f"{POSITION}[claim Traffic would fall.] {LONG}\n\n{LONG.replace('evidence', 'conclusion')}",
        [],
    ),
}


@pytest.mark.parametrize(("labelled", "expected"), CASES.values(), ids=CASES)
def test_structure_rules(labelled, expected):
    text, _ = unlabel(labelled)
    notes = [n for n in analyse_labelled(labelled).diagnostics if n.code not in ("weak-element", "could-be-stronger")]
    assert [(note.code, text[note.start : note.end], note.provisional) for note in notes] == expected
    assert all(note.related for note in notes)


@pytest.mark.parametrize("required", [True, False])
def test_a_counterclaim_is_asked_for_only_when_required(required):
    notes = analyse_labelled(POSITION + BACKED + END, require_counterclaim=required).diagnostics
    assert ("no-counterclaim" in {note.code for note in notes}) == required


def test_only_a_repeat_that_could_be_noted_costs_points():
    padded, echoed = (analyse_labelled(CASES[name][0]).argument for name in ("repeat", "a conclusion may echo"))
    assert padded.repeats
    assert echoed.repeats
    assert find_traits(padded).argument[REPEATED_SHARE] > 0.3
    assert find_traits(echoed).argument[REPEATED_SHARE] == 0


def notes_with_ratings(labelled, chances, **options):
    """`chances` gives some elements their probabilities; the rest are surely strong."""
    argument = analyse_labelled(labelled).argument
    elements = []
    for index, element in enumerate(argument.elements):
        own = Probabilities(*chances.get(index, (0, 0.01, 0.99)))
        elements.append(replace(element, probabilities=own, score=own.score, rating=own._fields[own.index(max(own))]))
    return diagnose(replace(argument, elements=tuple(elements)), suasion.Options(**options)), elements


def test_background_in_the_introduction_needs_no_claim_unless_it_is_weak():
    def codes(chances):
        notes, _ = notes_with_ratings("[evidence Our town has one bus an hour.]\n\n" + POSITION + BACKED, {0: chances})
        return {note.code for note in notes}

    assert "evidence-without-claim" not in codes((0.1, 0.8, 0.1))
    assert "evidence-without-claim" in codes((0.9, 0.1, 0))


@pytest.mark.parametrize(("kind", "is_noted"), [("claim", True), ("counterclaim", False)])
def test_a_faint_objection_excuses_bare_evidence_where_a_faint_claim_does_not(kind, is_noted):
    argument = analyse_labelled(CASES["bare evidence"][0]).argument
    argument.word_states[argument.elements[3].words.start, ELEMENT_TYPES.index(kind)] = 0.2
    assert ("evidence-without-claim" in {note.code for note in diagnose(argument, suasion.Options())}) == is_noted


@pytest.mark.parametrize(
    ("opening", "chances", "is_noted"),
    [
        (POSITION + BACKED, Probabilities(0.1, 0.8, 0.1), False),
        (POSITION + BACKED, Probabilities(0.4, 0.5, 0.1), True),
        (POSITION, Probabilities(0.1, 0.8, 0.1), True),
    ],
)
def test_a_half_seen_claim_excuses_only_sound_evidence_in_an_essay_with_other_claims(opening, chances, is_noted):
    argument = analyse_labelled(opening + "[evidence My uncle has a dog.]\n\n" + END).argument
    *before, evidence, conclusion = argument.elements
    argument.word_states[evidence.words.start, ELEMENT_TYPES.index("claim")] = 0.4
    argument = replace(argument, elements=(*before, replace(evidence, probabilities=chances), conclusion))
    assert ("evidence-without-claim" in {note.code for note in diagnose(argument, suasion.Options())}) == is_noted


def test_a_bare_claim_is_noted_even_if_its_label_is_unsure():
    argument = analyse_labelled(POSITION + BACKED + "[claim Shops would gain.]\n\n" + END).argument
    unsure = replace(argument, elements=tuple(replace(element, confidence=0.3) for element in argument.elements))
    assert "unsupported-claim" in {note.code for note in diagnose(unsure, suasion.Options())}


def position_notes(labelled, chances):
    """`chances` are those of the first sentences to be the position."""
    argument = analyse_labelled(labelled).argument
    for start, chance in zip(argument.essay.sentence_bounds, chances, strict=False):
        argument.word_states[start, ELEMENT_TYPES.index("position")] = chance
    return [note for note in diagnose(argument, suasion.Options()) if note.code == "no-position"]


@pytest.mark.parametrize(("chances", "is_noted"), [([0.12], True), ([0.12] * 3, False), ([0.02] * 30, True)])
def test_a_position_spread_over_sentences_counts_but_mere_length_does_not(chances, is_noted):
    assert bool(position_notes(BACKED * 15 + END, chances)) == is_noted


def test_a_missing_position_points_to_the_sentence_that_came_nearest():
    labelled = "[lead It rained. Fares are unfair. We walked.]\n\n" + BACKED + END
    ((hint,),) = (note.related for note in position_notes(labelled, [0.02, 0.1, 0.05]))
    assert unlabel(labelled)[0][hint.start : hint.end] == "Fares are unfair."


def test_a_weak_element_keeps_its_range_and_underlines_its_opening():
    labelled = LABELLED.replace("often grey.", "often grey and wet, as it is on most of that coast.")
    (note,), elements = notes_with_ratings(labelled, {5: (0.9, 0.1, 0)})
    assert (note.code, note.start, note.end) == ("weak-element", elements[5].start, elements[5].end)
    assert unlabel(labelled)[0][slice(*note.focus)].endswith("had been drivers.")
    assert "Your claim has no stronger evidence to rest on." in note.message


def test_where_nothing_is_weak_the_least_persuasive_element_is_picked():
    (note,), elements = notes_with_ratings(LABELLED, {8: (0.05, 0.85, 0.1)})
    assert (note.code, note.start) == ("could-be-stronger", elements[8].start)


MIDDLING_CHANCES = (0.05, 0.85, 0.1)


def picked(labelled, chances, **options):
    notes, elements = notes_with_ratings(labelled, chances, **options)
    types = {element.words: element.type for element in elements}
    return [types[note.words] for note in notes if note.code == "could-be-stronger"]


def test_a_short_draft_gets_one_pick_and_a_clear_position_is_not_the_first():
    chances = {0: (0.05, 0.9, 0.05), 1: MIDDLING_CHANCES, 3: (0.05, 0.8, 0.15)}
    assert picked(POSITION + BACKED + END, chances) == ["claim"]


def test_picks_make_room_for_a_structure_note_unless_its_rule_is_off():
    everything = dict.fromkeys(range(20), MIDDLING_CHANCES)
    assert len(picked(LABELLED, everything)) == 2
    undecided = LABELLED.replace("[position", "[lead")
    assert len(picked(undecided, everything)) == 1
    assert len(picked(undecided, everything, rules_off=frozenset({"no-position"}))) == 2


def test_a_clear_position_is_asked_for_its_reasons_and_a_weak_one_for_clarity():
    (clear,), _ = notes_with_ratings(POSITION + BACKED + END, {0: MIDDLING_CHANCES})
    (weak,), _ = notes_with_ratings(POSITION + BACKED + END, {0: (0.9, 0.1, 0)})
    assert "why you hold your view" in clear.message
    assert "Could a reader tell" in weak.message


def test_flagged_evidence_shows_on_its_claim_even_when_adequate_is_likelier():
    (note,), _ = notes_with_ratings(LABELLED, {5: (0.49, 0.51, 0)})
    assert "Your claim has no stronger evidence to rest on." in note.message


def test_an_unfinished_sentence_is_kept_back():
    (note,), _ = notes_with_ratings(LABELLED.replace("than buses do.]", "than]"), {8: (0.9, 0.1, 0)})
    assert note.provisional


def test_from_raw_text_the_weak_example_is_flagged_and_the_strong_one_is_not():
    assert {"weak-element", "repeated-passage"} <= {note.code for note in suasion.analyze(WEAK).diagnostics}
    assert {note.code for note in suasion.analyze(STRONG, "markdown").diagnostics} <= {"could-be-stronger"}
