"""Turns a file, or standard input, into text."""

from pathlib import Path

from charset_normalizer import from_bytes

from suasion.errors import RefusalError
from suasion.markup import syntax_for
from suasion.markup.limits import MAX_CHARACTERS, binary, too_large
from suasion_server.docx import read_docx

# No encoding spends more than four bytes on a character, or on its byte-order mark.
MAX_BYTES = 4 * (MAX_CHARACTERS + 1)
# Left to choose among all code pages, the library takes an English essay with one "é" for Baltic or Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_WORD_SUFFIXES = (".docx", ".docm", ".dotx")
_OTHER_FORMATS = (".doc", ".odt", ".pages", ".pdf", ".rtf", ".wps")
# A folder's files in the other formats are reported too, or a teacher would miss those students.
OFFICE_SUFFIXES = _WORD_SUFFIXES + _OTHER_FORMATS


def read_document(path: Path, syntax: str | None = None) -> tuple[str, str]:
    """A file's text and its syntax. Raises `RefusalError` if there is no text to be had."""
    try:
        if path.suffix.lower() in _WORD_SUFFIXES:
            with path.open("rb", buffering=0) as archive:
                return read_docx(archive), "text"
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RefusalError("unreadable", f"The file cannot be read: {error.strerror or error}.") from error
    if path.suffix.lower() in _OTHER_FORMATS:
        raise RefusalError("unsupported", f"Suasion cannot read {path.suffix} files. Save a copy as .docx or as text.")
    return decode(data), syntax or syntax_for(path.name) or "text"


def decode(data: bytes) -> str:
    """The text of UTF-8, UTF-16 or Windows-1252 bytes, with its line ends as they are."""
    if len(data) > MAX_BYTES:
        raise too_large()
    matches = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    if not matches:
        raise binary()
    # They come best first, but the library ranks English with a Chinese name in it higher as Windows-1252.
    return str(max(matches, key=lambda match: match.encoding == "utf_8"))
