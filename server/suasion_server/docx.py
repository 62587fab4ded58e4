"""Turns a Word document into the plain text that it would print, with its tracked changes accepted."""

import io
import posixpath
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from suasion.errors import RefusalError
from suasion.markup.builder import FORMULA
from suasion.markup.limits import MAX_CHARACTERS, too_large
from suasion.markup.text import LITERAL_MARK, NOTE_DIGITS, SOURCE_MARK

MAX_ARCHIVE_BYTES = 1 << 30
MAX_PART_BYTES = 32 << 20
MAX_ELEMENTS = 1_500_000
MAX_INDEX_BYTES = 2 << 20

Kind = Literal["body", "heading", "item", "quote", "apparatus"]
Attributes = dict[str, str]

_STYLE_NAMES: dict[Kind, re.Pattern[str]] = {
    "heading": re.compile(r"heading ?\d|title|subtitle|toc ?heading|author|date"),
    "quote": re.compile(r"(?:intense ?)?quote|quotations|block ?text"),
    "item": re.compile(r"list ?(?:bullet|number).*"),
    "apparatus": re.compile(r"toc ?\d|.*caption|.*bibliography|table of figures|source ?code"),
}
_MARKERS: dict[Kind, str] = {"heading": "# ", "item": "• ", "quote": "> "}
# A longer paragraph, in characters, has a heading's style by accident.
_LONGEST_HEADING = 300
_NOT_PRINTED = frozenset({"del", "moveFrom", "pPrChange", "rPrChange", "sectPr", "tabs", "rt"})
_NOT_PROSE = frozenset({"tbl", "drawing", "pict", "object", "AlternateContent", "oMathPara", "oMath"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "oMath": FORMULA}
_LOOKS_LIKE_A_MARKER = re.compile(r"^(?=[^\S\n]*+[#>])", re.MULTILINE)
_SUPERSCRIPTS = str.maketrans("0123456789", NOTE_DIGITS)


def read_docx(file: io.RawIOBase | io.BytesIO) -> str:
    """Headings, list items and quotations get plain text's markers. Raises `RefusalError`."""
    try:
        with ZipFile(_ModestReader(file)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_ARCHIVE_BYTES:
                raise _unpacks_to_too_much()
            main = _main_part(archive)
            styles = _Styles()
            if (part := posixpath.join(posixpath.dirname(main), "styles.xml")) in archive.namelist():
                _parse(archive, part, styles.start)
            body = _Body(styles)
            _parse(archive, main, body.start, body.end, body.characters)
    except RefusalError:
        raise
    except (
        BadZipFile,
        zlib.error,
        expat.ExpatError,
        EOFError,
        OSError,
        LookupError,
        ValueError,
        RuntimeError,
    ) as error:
        raise _damaged() from error
    if not body.is_found:
        raise _damaged()
    return body.text()


class _ModestReader(io.BufferedReader):
    """`zipfile` reads an archive's index in one go, and builds an object for each of its entries, however many."""

    def read(self, size: int | None = -1) -> bytes:
        if size is not None and size > MAX_INDEX_BYTES:
            raise _unpacks_to_too_much()
        return super().read(size)


def _main_part(archive: ZipFile) -> str:
    """Word does not always call it `word/document.xml`."""
    targets = []

    def start(_: str, attributes: Attributes) -> None:
        if attributes.get("Type", "").endswith("/officeDocument"):
            targets.append(attributes["Target"].lstrip("/"))

    if "_rels/.rels" in archive.namelist():
        _parse(archive, "_rels/.rels", start)
    return targets[0] if targets else "word/document.xml"


def _parse(
    archive: ZipFile,
    part: str,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] = lambda _: None,
    characters: Callable[[str], None] | None = None,
) -> None:
    """Streams a part to the handlers, with names that have lost their prefixes. No tree is built."""
    member = archive.getinfo(part)
    if member.file_size > MAX_PART_BYTES:
        raise _unpacks_to_too_much()
    # Word uses no other method, and `zipfile` unpacks the others without regard to the stated size.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise _damaged()
    count = 0

    def start_element(name: str, attributes: Attributes) -> None:
        nonlocal count
        count += 1 + len(attributes) // 8
        if count > MAX_ELEMENTS:
            raise _unpacks_to_too_much()
        start(name.rpartition(":")[2], {key.rpartition(":")[2]: value for key, value in attributes.items()})

    def refuse_doctype(*_: object) -> None:
        # Word writes none, and without one there are no entities to expand.
        raise _damaged()

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse_doctype
    parser.StartElementHandler = start_element
    parser.EndElementHandler = lambda name: end(name.rpartition(":")[2])
    parser.CharacterDataHandler = characters
    with archive.open(member) as stream:
        while chunk := stream.read(1 << 20):
            parser.Parse(chunk)
    parser.Parse(b"", True)


def _kind_named(name: str) -> Kind | None:
    return next((kind for kind, names in _STYLE_NAMES.items() if names.fullmatch(name[:80].lower())), None)


def _kind_set_by(name: str, attributes: Attributes) -> Kind | None:
    """What a paragraph property makes of its paragraph, in a style or directly."""
    if name == "outlineLvl" and attributes.get("val") != "9":
        return "heading"
    return "item" if name == "numId" and attributes.get("val") != "0" else None


class _Styles:
    """A style's id is in the writer's language; its name is in English."""

    def __init__(self) -> None:
        self._kinds: dict[str, Kind] = {}
        self._parents: dict[str, str] = {}
        self._current = ""

    def start(self, name: str, attributes: Attributes) -> None:
        if name == "style":
            self._current = attributes.get("styleId", "")
        elif name == "basedOn":
            self._parents[self._current] = attributes.get("val", "")
        elif kind := (_kind_named(attributes.get("val", "")) if name == "name" else _kind_set_by(name, attributes)):
            self._kinds.setdefault(self._current, kind)

    def kind(self, style: str) -> Kind:
        # Bounded, because a damaged file can base a style on itself.
        for _ in range(8):
            if style and (kind := self._kinds.get(style) or _kind_named(style)):
                return kind
            style = self._parents.get(style, "")
        return "body"


@dataclass
class _Paragraph:
    parts: list[str] = field(default_factory=list)
    kind: Kind = "body"
    runs_on: bool = False


class _Body:
    def __init__(self, styles: _Styles) -> None:
        self.is_found = False
        self._styles = styles
        self._paragraphs: list[str] = []
        self._paragraph = _Paragraph()
        self._length = self._notes = self._skipped_depth = 0
        self._in_properties = self._in_text = self._is_hidden = False

    def start(self, name: str, attributes: Attributes) -> None:
        if self._skipped_depth:
            self._skipped_depth += 1
            return
        if self._in_properties:
            self._set_property(name, attributes)
        elif name in _CHARACTERS:
            self._write(_CHARACTERS[name])
        elif name in ("footnoteReference", "endnoteReference") and not self._is_hidden:
            self._notes += 1
            self._write(SOURCE_MARK + str(self._notes).translate(_SUPERSCRIPTS))
        elif name == "hyperlink" and "id" in attributes:
            self._write(SOURCE_MARK)
        elif name in ("vanish", "strike", "dstrike") and attributes.get("val") not in ("0", "false", "off"):
            self._is_hidden = True
        self.is_found |= name == "body"
        self._in_properties |= name == "pPr"
        self._in_text = name == "t"
        self._skipped_depth = int(name in _NOT_PRINTED or name in _NOT_PROSE)

    def end(self, name: str) -> None:
        self._in_text = False
        if self._skipped_depth:
            self._skipped_depth -= 1
        elif name == "r":
            self._is_hidden = False
        elif name == "pPr":
            self._in_properties = False
        elif name == "p" and self._paragraph.runs_on:
            self._paragraph = _Paragraph(self._paragraph.parts)
        elif name in ("p", "body"):
            self._end_paragraph()

    def characters(self, text: str) -> None:
        if self._in_text:
            self._write(text.replace("\n", " "))

    def text(self) -> str:
        return "\n\n".join(self._paragraphs) + "\n"

    def _set_property(self, name: str, attributes: Attributes) -> None:
        paragraph = self._paragraph
        if name == "pStyle":
            paragraph.kind = self._styles.kind(attributes.get("val", ""))
        elif name in ("del", "moveFrom"):
            paragraph.runs_on = True  # The paragraph mark itself was deleted.
        elif paragraph.kind == "body":
            paragraph.kind = _kind_set_by(name, attributes) or "body"

    def _write(self, text: str) -> None:
        if not self._is_hidden:
            self._length += len(text)
            if self._length > MAX_CHARACTERS:
                raise too_large()
            self._paragraph.parts.append(text)

    def _end_paragraph(self) -> None:
        text, kind = "".join(self._paragraph.parts).strip(), self._paragraph.kind
        self._paragraph = _Paragraph()
        if kind == "heading" and len(text) > _LONGEST_HEADING:
            kind = "body"
        if text and kind in _MARKERS:
            self._paragraphs.append(_MARKERS[kind] + " ".join(text.splitlines()))
        elif text and kind == "body":
            self._paragraphs.append(_LOOKS_LIKE_A_MARKER.sub(LITERAL_MARK, text))


def _damaged() -> RefusalError:
    return RefusalError(
        "unreadable", "This Word document is damaged or has a password. Open it and save a copy as .docx without one."
    )


def _unpacks_to_too_much() -> RefusalError:
    return RefusalError("too-large", "This Word document unpacks to far more than any essay needs.")
