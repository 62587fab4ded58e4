"""The whole-essay review, from a code lens or a command."""

from lsprotocol import types

from suasion.coaching.review import Remark
from suasion_server.escaping import markdown
from suasion_server.lsp.server import server
from suasion_server.lsp.session import Session
from suasion_server.lsp.view import Json, View, lsp_range
from suasion_server.review_sections import CAVEAT, Section, review_sections, score_line

REVIEW = "suasion.action.review"


@server.on(types.TEXT_DOCUMENT_CODE_LENS)
async def code_lens(session: Session, params: types.CodeLensParams) -> list[Json]:
    uri = params.text_document.uri
    view = await session.first_view(uri)
    if view is None or not view.argument.elements:
        return []
    return [
        {"range": lsp_range(0, 0, 0, 0), "command": {"title": "Review essay", "command": REVIEW, "arguments": [uri]}}
    ]


@server.on_command(REVIEW)
async def review(session: Session, uri: str) -> str | None:
    view, document = await session.settled_view(uri), session.document(uri)
    if view is None or document is None:
        outcome = document and document.outcome
        session.client.show(outcome.analysis.message if outcome else "Suasion has not read this file.")
        return None
    analysis = view.outcome.analysis
    sections = review_sections(analysis, document.as_opened, "Since you opened this file")
    parts = ["# Review", f"**{score_line(analysis)}.** {CAVEAT}", *(_section(view, section) for section in sections)]
    page = "\n\n".join(parts) + "\n"
    if session.client.is_ours:
        session.client.protocol.notify("suasion/review", {"uri": uri, "markdown": page})
    else:
        session.client.show(page)
    return page


def _section(view: View, section: Section) -> str:
    lines = (
        f"{f'{number}.' if section.is_ranked else '-'} {markdown(_sentence(view, remark))}"
        for number, remark in enumerate(section.remarks, start=1)
    )
    return f"## {section.heading}\n\n" + "\n".join(lines)


def _sentence(view: View, remark: Remark) -> str:
    excerpt = f" “{remark.excerpt}”" if remark.excerpt else ""
    return remark.text + excerpt + ("" if remark.start is None else f" ({view.place(remark.start)})")
