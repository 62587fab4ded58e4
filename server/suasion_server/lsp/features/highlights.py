"""Semantic tokens, and type labels for those who cannot go by colour."""

from lsprotocol import types

from suasion.labels import ELEMENT_TYPES, RATINGS
from suasion_server.lsp.server import server
from suasion_server.lsp.session import Session
from suasion_server.lsp.view import Json


@server.on(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.SemanticTokensLegend(ELEMENT_TYPES, RATINGS))
async def semantic_tokens(session: Session, params: types.SemanticTokensParams) -> Json:
    uri = params.text_document.uri
    # A client that cannot be told to ask again would be left without highlights.
    can_refresh = types.WORKSPACE_SEMANTIC_TOKENS_REFRESH in session.client.refreshes
    view = session.view(uri) if can_refresh else await session.first_view(uri)
    data: list[int] = []
    last_line = last_column = 0
    for element, parts in view.highlights if view else ():
        kind, rating = ELEMENT_TYPES.index(element.type), 1 << RATINGS.index(element.rating)
        for line, first, last in parts:
            data += (line - last_line, first - (last_column if line == last_line else 0), last - first, kind, rating)
            last_line, last_column = line, first
    return {"data": data}


@server.on(types.TEXT_DOCUMENT_INLAY_HINT)
def type_labels(session: Session, params: types.InlayHintParams) -> list[Json]:
    view = session.view(params.text_document.uri)
    if view is None or not view.outcome.settings.type_labels:
        return []
    return [
        {"position": {"line": parts[0][0], "character": parts[0][1]}, "label": element.type, "paddingRight": True}
        for element, parts in view.highlights
        if parts and params.range.start.line <= parts[0][0] <= params.range.end.line
    ]
