"""The choices on offer at the cursor."""

from collections.abc import Iterator

from lsprotocol import types

from suasion.anchors import Locator, make_anchor
from suasion.results import Diagnostic
from suasion.rules import RULES
from suasion_server.checking import OVERRULABLE
from suasion_server.choices.choice import LABEL_NAMES, NO_LABEL, Choice
from suasion_server.lsp.features.commands import CHOOSE, REVOKE
from suasion_server.lsp.features.review import REVIEW
from suasion_server.lsp.outcome import Outcome
from suasion_server.lsp.publishing import lsp_diagnostic, shown_notes
from suasion_server.lsp.server import server
from suasion_server.lsp.session import Session
from suasion_server.lsp.view import Json, View

_FIX, _RELABEL, _SOURCE = "quickfix", "refactor", "source"
# These are usually one sentence, so inside a long passage they mean the sentence under the cursor.
_BRIEF_LABELS = ("position", "claim", "counterclaim")


@server.on(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=[_FIX, _RELABEL, _SOURCE]))
def code_actions(session: Session, params: types.CodeActionParams) -> list[Json]:
    uri = params.text_document.uri
    document, view = session.document(uri), session.view(uri)
    if document is None or document.outcome is None:
        return []
    # An editor that asks on every cursor move would show its light bulb on every line.
    was_asked = params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    actions: list[Json] = []
    if view:
        start, end = view.offset(params.range.start), view.offset(params.range.end)
        if start is not None and end is not None:
            notes = [note for note in shown_notes(view.outcome) if _is_meant(view, note, start, end)]
            actions += (action for note in notes for action in _for_note(uri, view, note))
            if was_asked or notes:
                actions += _for_passage(uri, view, start, end, notes)
    if was_asked:
        actions += _for_file(uri, document.outcome)
    wanted = tuple(f"{getattr(kind, 'value', kind)}." for kind in params.context.only or ())
    unique = {str(action["command"]["arguments"]): action for action in actions}
    return [action for action in unique.values() if not wanted or f"{action['kind']}.".startswith(wanted)]


def _action(title: str, kind: str, command: str, *arguments: object) -> Json:
    return {"title": title, "kind": kind, "command": {"title": title, "command": command, "arguments": arguments}}


def _undo(uri: str, choice: Choice, kind: str) -> Json:
    return _action(f"Undo: {choice.describe()}", kind, REVOKE, uri, choice.id)


def _is_meant(view: View, note: Diagnostic, start: int, end: int) -> bool:
    return note.start <= end and start <= note.end and view.shift.forward(*note.focus) is not None


def _for_note(uri: str, view: View, note: Diagnostic) -> Iterator[Json]:
    anchor = None if RULES[note.code].is_about_whole_essay else make_anchor(view.argument.essay, note.words)
    offers = {
        f"Dismiss this note ({note.code})": Choice("dismiss", note.code, anchor),
        f"Switch off {note.code} in this file": Choice("rule-off", note.code),
    }
    for title, choice in offers.items():
        yield _action(title, _FIX, CHOOSE, uri, *choice.to_row()) | {"diagnostics": [lsp_diagnostic(uri, view, note)]}


def _for_passage(uri: str, view: View, start: int, end: int, notes: list[Diagnostic]) -> Iterator[Json]:
    essay = view.argument.essay
    touched = essay.words_at(start, end)
    # A cursor just after a sentence's full stop still means that sentence.
    if start == end and touched.start and essay.source_span(range(touched.start - 1, touched.start))[1] == start:
        touched = range(touched.start - 1, touched.start)
    first, last = essay.source_span(essay.paragraph_words(essay.paragraph_of(touched.start)))
    if end < first or last < start:
        return
    element = next((element for element in view.argument.elements if touched.start in element.words), None)
    sentence = essay.sentence_words(essay.sentence_of(touched.start))
    # Editors pass a note's own range when the writer clicks on it; that is not a selection.
    is_selection = len(touched) > 1 and all(note.focus != (start, end) for note in notes)
    passage = touched if is_selection else element.words if element else sentence
    sentences = essay.sentences_in(passage)
    for label, name in LABEL_NAMES.items():
        words, title = passage, f"This is {name}"
        if label in _BRIEF_LABELS and not is_selection and len(sentences) > 2:
            words, title = next(own for own in sentences if touched.start in own), f"This is {name} (this sentence)"
        is_so_already = element.words == words and element.type == label if element else label == NO_LABEL
        if not is_so_already:
            yield _action(title, _RELABEL, CHOOSE, uri, *Choice("label", label, make_anchor(essay, words)).to_row())
    locator = Locator(essay)
    for choice in reversed(view.outcome.choices.history):
        if choice.anchor and any(touched.start in words for words in locator.locate(choice.anchor)):
            yield _undo(uri, choice, _FIX)


def _for_file(uri: str, outcome: Outcome) -> Iterator[Json]:
    status, history = outcome.analysis.status, outcome.choices.history
    if status == "ok":
        yield _action("Review essay", _SOURCE, REVIEW, uri)
        yield _action("Switch Suasion off for this file", _SOURCE, CHOOSE, uri, *Choice("file", "off").to_row())
    elif status in OVERRULABLE:
        yield _action("Analyse this file anyway", _FIX, CHOOSE, uri, *Choice("file", "on").to_row())
    switches = outcome.choices.of_kind("file")[-1:]
    unplaced = [choice for choice in history if choice.anchor is None and choice.kind != "file"]
    for choice in (*history[-1:], *switches, *unplaced):
        yield _undo(uri, choice, _FIX)
