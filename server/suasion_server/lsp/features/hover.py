"""The coaching hover."""

from lsprotocol import types

from suasion.coaching.hover import describe
from suasion_server.escaping import markdown, printable
from suasion_server.lsp.server import server
from suasion_server.lsp.session import Session
from suasion_server.lsp.view import Json


@server.on(types.TEXT_DOCUMENT_HOVER)
def hover(session: Session, params: types.HoverParams) -> Json | None:
    view = session.view(params.text_document.uri)
    if view is None or (index := view.element_at(params.position)) is None:
        return None
    element = view.argument.elements[index]
    if view.shift.touches(element.start, element.end):
        return None
    said = describe(view.argument, index, view.place)
    if session.client.renders_markdown:
        kind, parts = "markdown", [f"**{said.title}**", markdown(said.remarks), f"*{said.question}*"]
    else:
        kind, parts = "plaintext", [said.title, printable(said.remarks), said.question]
    contents = {"kind": kind, "value": "\n\n".join(filter(None, parts))}
    return {"contents": contents, "range": view.range(element.start, element.end)}
