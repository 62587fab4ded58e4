"""The argument tree, as the outline and as a drawn map."""

from typing import Any

from lsprotocol import types

from suasion.labels import ElementType
from suasion_server.lsp.server import server
from suasion_server.lsp.session import Session
from suasion_server.lsp.view import Json, View
from suasion_server.report.argument_map import draw_map

# Chosen for their icons.
_KINDS: dict[ElementType, int] = {
    "lead": types.SymbolKind.String.value,
    "position": types.SymbolKind.Class.value,
    "claim": types.SymbolKind.Method.value,
    "counterclaim": types.SymbolKind.Event.value,
    "rebuttal": types.SymbolKind.Operator.value,
    "evidence": types.SymbolKind.Field.value,
    "conclusion": types.SymbolKind.Constant.value,
}


@server.on(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
async def outline(session: Session, params: types.DocumentSymbolParams) -> list[Json]:
    # No client can be told to ask for an outline again, so the first one is worth waiting for.
    view = await session.first_view(params.text_document.uri)
    if view is None:
        return []
    argument = view.argument
    roots = [index for index, element in enumerate(argument.elements) if element.parent is None]
    symbols = _symbols(view, roots)[0]
    ending = view.ranges(argument.of_type("conclusion")[:1])
    if ending and not argument.of_type("counterclaim"):
        place = {"start": ending[0]["start"], "end": ending[0]["start"]}
        kind = types.SymbolKind.Null.value
        symbols.append({"name": "No counterclaim found", "kind": kind, "range": place, "selectionRange": place})
    return symbols


def _symbols(view: View, indices: list[int]) -> tuple[list[Json], list[int]]:
    """The symbols of these elements, and the offsets that they reach. A symbol's range must hold its children's."""
    symbols: list[Json] = []
    reach: list[int] = []
    for index in indices:
        element = view.argument.elements[index]
        children, offsets = _symbols(view, view.argument.children[index])
        offsets += (element.start, element.end)
        reach += (min(offsets), max(offsets))
        if (own := view.range(element.start, element.end)) is None:
            symbols += children
            continue
        symbols.append(
            {
                "name": view.outcome.titles[index],
                "detail": element.rating,
                "kind": _KINDS[element.type],
                "range": view.range(*reach[-2:]) if children else own,
                "selectionRange": own,
                "children": children,
            }
        )
    return symbols, reach


@server.on("suasion/map")
async def argument_map(session: Session, params: Any) -> Json | None:
    view = await session.settled_view(params.uri)
    if view is None or not view.argument.elements:
        return None
    ranges = view.ranges(list(range(len(view.argument.elements))))
    return {"version": view.outcome.version, "html": "".join(draw_map(view.argument)), "ranges": ranges}
