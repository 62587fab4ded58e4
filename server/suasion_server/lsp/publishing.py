"""Pushes an outcome to the client: diagnostics, the status, and a nudge to ask for new highlights."""

from lsprotocol import types

from suasion.results import Diagnostic
from suasion_server.checking import OVERRULABLE
from suasion_server.lsp.client import Client
from suasion_server.lsp.document import Document
from suasion_server.lsp.outcome import Outcome
from suasion_server.lsp.view import Json, View, lsp_range

_SEVERITIES = {"error": 1, "warning": 2, "information": 3, "hint": 4}


def shown_notes(outcome: Outcome) -> list[Diagnostic]:
    """Nothing is said about a sentence that is being typed, or about a part that is not written yet."""
    return [note for note in outcome.analysis.diagnostics if not note.provisional]


def lsp_diagnostic(uri: str, view: View, note: Diagnostic) -> Json:
    places = ((view.range(related.start, related.end), related.message) for related in note.related)
    return {
        "range": view.range(*note.focus),
        "severity": _SEVERITIES[note.severity],
        "code": note.code,
        "source": "suasion",
        "message": note.message,
        "relatedInformation": [{"location": {"uri": uri, "range": at}, "message": text} for at, text in places if at],
    }


def publish(client: Client, document: Document, outcome: Outcome, previous: Outcome | None) -> None:
    view = document.view(client.encoding)
    notes = [lsp_diagnostic(document.uri, view, note) for note in shown_notes(outcome)] if view else []
    params = {"uri": document.uri, "version": outcome.version, "diagnostics": notes}
    client.protocol.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)
    if client.is_ours:
        client.protocol.notify("suasion/analysis", _status(document, outcome, view))
    had_elements = bool(previous and previous.analysis.elements)
    if had_elements or outcome.analysis.elements:
        client.refresh(types.WORKSPACE_SEMANTIC_TOKENS_REFRESH)
        if outcome.settings.type_labels or (previous and previous.settings.type_labels):
            client.refresh(types.WORKSPACE_INLAY_HINT_REFRESH)
    if had_elements != bool(outcome.analysis.elements):
        client.refresh(types.WORKSPACE_CODE_LENS_REFRESH)


def _status(document: Document, outcome: Outcome, view: View | None) -> Json:
    analysis = outcome.analysis
    elements = [
        {
            "type": element.type,
            "rating": element.rating,
            "ranges": [lsp_range(line, first, line, last) for line, first, last in parts],
        }
        for element, parts in (view.highlights if view else ())
    ]
    return {
        "uri": document.uri,
        "version": outcome.version,
        "status": analysis.status,
        "message": analysis.message,
        "notes": len(shown_notes(outcome)),
        "overrulable": analysis.status in OVERRULABLE,
        "elements": elements,
    }
