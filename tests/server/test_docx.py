import io
from zipfile import ZIP_BZIP2, ZipFile

import pytest
from formats import ESSAY, docx_paragraph, docx_part, docx_run, pack_docx, render_docx
from markup.reading import AFTER, BEFORE, check_source_map, texts, words, words_of

from suasion.errors import RefusalError
from suasion.markup import read
from suasion_server import docx
from suasion_server.docx import read_docx

CARS, POLLUTE = docx_run("Cars "), docx_run("pollute.")
NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'


def text_of(body, parts={}):  # noqa: B006 (never changed)
    return read_docx(io.BytesIO(pack_docx(docx_paragraph(BEFORE) + body + docx_paragraph(AFTER), parts)))


def status_of(data):
    with pytest.raises(RefusalError) as refusal:
        read_docx(io.BytesIO(data))
    return refusal.value.status


@pytest.mark.parametrize("matter", [False, True])
def test_an_essay_reads_as_it_does_in_the_other_formats(matter):
    assert texts(read_docx(io.BytesIO(render_docx(ESSAY, matter=matter))), "text") == ESSAY


@pytest.mark.parametrize(
    "content",
    [
        f"{CARS}<w:del><w:r><w:delText>never </w:delText></w:r></w:del><w:ins>{POLLUTE}</w:ins>",
        f"<w:moveFrom>{POLLUTE}</w:moveFrom>{CARS}<w:moveTo>{POLLUTE}</w:moveTo>",
        f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{docx_run('Ca')}</w:p><w:p>{docx_run('rs pollute.')}",
        f'<w:pPr><w:pPrChange><w:pPr><w:pStyle w:val="Title"/></w:pPr></w:pPrChange></w:pPr>{CARS}{POLLUTE}',
        f"<w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>{CARS}<w:r><w:rPr><w:vanish/></w:rPr><w:t>x</w:t></w:r>{POLLUTE}",
        f'{CARS}<w:r><w:rPr><w:strike w:val="0"/></w:rPr><w:t>pollute.</w:t></w:r>',
        f"{CARS}<w:r><w:instrText>CITE</w:instrText></w:r><w:sdt><w:sdtContent>{POLLUTE}</w:sdtContent></w:sdt>",
        f"{CARS}<w:r><w:drawing><w:txbxContent>{docx_paragraph('A box.')}</w:txbxContent></w:drawing></w:r>{POLLUTE}",
        f"{docx_run('Cars')}<w:r><w:tab/></w:r>{POLLUTE}",
        f"{docx_run('Cars')}{NOTE}{docx_run(' pollute.')}{NOTE}",
    ],
)
def test_the_text_is_as_it_would_print(content):
    assert texts(text_of(f"<w:p>{content}</w:p>"), "text") == [BEFORE, "Cars pollute.", AFTER]


@pytest.mark.parametrize(
    "body",
    [
        docx_paragraph("Cars are bad.", "Heading2"),
        docx_paragraph("Cars are bad.", "Titel"),
        docx_paragraph("Cars are bad.", "Mine"),
        docx_paragraph("Cars are bad.", "Caption"),
        docx_paragraph("Cars are bad.", "TOC1"),
        f'<w:p><w:pPr><w:outlineLvl w:val="0"/></w:pPr>{CARS}{POLLUTE}</w:p>',
        f"<w:tbl><w:tr><w:tc>{docx_paragraph('Cars are bad.')}</w:tc></w:tr></w:tbl>",
        f"<w:p>{NOTE}</w:p>",
    ],
)
def test_what_is_not_argument(body):
    styles = (
        '<w:style w:styleId="Titel"><w:name w:val="Title"/></w:style>'
        '<w:style w:styleId="Mine"><w:name w:val="Mine"/><w:basedOn w:val="Titel"/></w:style>'
        '<w:style w:styleId="Normal"><w:basedOn w:val="Normal"/></w:style>'
    )
    assert texts(text_of(body, {"word/styles.xml": docx_part("styles", styles)}), "text") == [BEFORE, AFTER]


def test_a_whole_paragraph_in_a_heading_style_is_argument():
    paragraph = " ".join(ESSAY[:2])
    assert texts(text_of(docx_paragraph(paragraph, "Heading1")), "text") == [BEFORE, paragraph, AFTER]


def test_lists_and_quotations_join_the_paragraph_that_introduces_them():
    item = f'<w:p><w:pPr><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr>{CARS}{POLLUTE}</w:p>'
    body = docx_paragraph("Lee says:") + docx_paragraph("Walk more.", "Quote") + item
    assert texts(text_of(body), "text") == [BEFORE, "Lee says: Walk more. Cars pollute.", AFTER]


def test_footnotes_and_links_are_citations_and_a_footnote_body_is_not_read():
    body = f'<w:p>{CARS}{POLLUTE}{NOTE} <w:hyperlink r:id="a">{docx_run(" They do.")}</w:hyperlink></w:p>'
    text = text_of(body, {"word/footnotes.xml": docx_part("footnotes", docx_paragraph("City data."))})
    prose = read(text)
    assert "City data" not in text
    assert prose.citations == (text.index("pollute.") + len("pollute."), text.index(" They do.") - 1)
    check_source_map(text, prose)


@pytest.mark.parametrize("typed", ["# 1 is cost.", "> 5 people came.", "It is *$5* or $x$ <b>\\emph{so}</b> [@a] 5%."])
def test_typed_text_is_not_taken_for_markup(typed):
    assert words(text_of(docx_paragraph(typed)), "text") == words_of([BEFORE, typed, AFTER])


def test_the_main_part_may_have_another_name():
    parts = {
        "_rels/.rels": '<a><Relationship Type="x/officeDocument" Target="/word/document2.xml"/></a>',
        "word/document2.xml": docx_part("document", f"<w:body>{docx_paragraph(AFTER)}</w:body>"),
    }
    assert text_of("", parts) == AFTER + "\n"


def with_main_part(content):
    return pack_docx(parts={"word/document.xml": content})


def packed_with_bzip2():
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_BZIP2) as archive:
        archive.writestr("word/document.xml", docx_part("document", "<w:body/>"))
    return buffer.getvalue()


ENTITIES = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(12))
DAMAGED = {
    "empty": b"",
    "text": b"Cars pollute.",
    "old-word-or-password": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(512),
    "cut-short": render_docx(ESSAY)[:-40],
    "corrupt": render_docx(ESSAY)[:800] + bytes(100) + render_docx(ESSAY)[900:],
    "bad-xml": with_main_part("<w:document><w:body>"),
    "unknown-encoding": with_main_part('<?xml version="1.0" encoding="none"?><a/>'),
    "spreadsheet": with_main_part("<workbook/>"),
    "entity-bomb": with_main_part(f'<!DOCTYPE a [<!ENTITY e0 "ha">{ENTITIES}]><body><t>&e12;</t></body>'),
    "bzip2": packed_with_bzip2(),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_document_is_refused(name):
    assert status_of(DAMAGED[name]) == "unreadable"


def test_a_part_that_unpacks_to_too_much_is_refused():
    assert status_of(with_main_part(bytes(docx.MAX_PART_BYTES + 1))) == "too-large"


@pytest.mark.parametrize("limit", ["MAX_ARCHIVE_BYTES", "MAX_ELEMENTS", "MAX_INDEX_BYTES", "MAX_CHARACTERS"])
def test_each_other_limit_is_enforced(monkeypatch, limit):
    monkeypatch.setattr(docx, limit, 30)
    assert status_of(render_docx(ESSAY * 3)) == "too-large"
