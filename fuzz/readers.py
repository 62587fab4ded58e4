"""Fuzzes one reader: `python fuzz/readers.py markdown 10`.

A reader may raise only `RefusalError`, its source map must be exact, and no input may be slow.
"""

import argparse
import io
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from xml.sax.saxutils import escape

from campaign import mutate, run

from suasion.errors import RefusalError
from suasion.markup import SYNTAXES, read
from suasion_server.docx import read_docx

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from formats import ESSAY, LAYOUTS, docx_paragraph, docx_part, docx_run, pack_docx, render, render_docx
from markup.reading import FRAGMENTS, check_source_map

_ELEMENTS = ("p", "r", "t", "pPr", "rPr", "del", "ins", "tbl", "br", "vanish", "footnoteReference", "oMath", "body")
_PROPERTIES = ("pStyle", "numId", "outlineLvl", "name", "basedOn", "style", "hyperlink")
_VALUES = ("Heading1", "Quote", "Caption", "Normal", "0", "")
_BYTES = [b"PK\x03\x04", b"PK\x01\x02", b"PK\x06\x06", b"\xff\xff\xff\xff", *(bytes([value]) for value in range(256))]


def generate_source(syntax: str, random: Random) -> str:
    if random.random() < 0.5:
        return mutate(random, "", FRAGMENTS)
    essay = random.sample(ESSAY, k=random.randint(1, 3))
    source = render(essay, syntax, random.choice(LAYOUTS), matter=random.random() < 0.5, markup=True)
    return mutate(random, source, FRAGMENTS)


def generate_docx(random: Random) -> bytes:
    chance = random.random()
    if chance < 0.15:
        return mutate(random, render_docx(ESSAY), _BYTES)
    if chance < 0.4:
        # Bytes changed in place leave the archive's offsets right, so that more of it is read.
        data = bytearray(render_docx(ESSAY))
        for _ in range(random.randint(1, 4)):
            data[random.randrange(len(data))] = random.choice((0, 1, 255, random.randrange(256)))
        return bytes(data)
    body = docx_paragraph(ESSAY[0]) + _random_xml(random, depth=4)
    return pack_docx(body, {"word/styles.xml": docx_part("styles", _random_xml(random, depth=2))})


def _random_xml(random: Random, depth: int) -> str:
    if not depth or random.random() < 0.2:
        typed = "".join(random.choices(FRAGMENTS, k=random.randint(0, 5)))
        legal = "".join(one for one in typed if one not in "\0\f\ud800")
        return docx_run(legal) if random.random() < 0.8 else escape(legal)
    names = random.choices(_ELEMENTS + _PROPERTIES, k=random.randint(0, 4))
    return "".join(
        f'<w:{name} w:val="{random.choice(_VALUES)}" w:styleId="{random.choice(_VALUES)}" r:id="a">'
        f"{_random_xml(random, depth - 1)}</w:{name}>"
        for name in names
    )


def check_source(syntax: str, source: str) -> None:
    with suppress(RefusalError):
        check_source_map(source, read(source, syntax, whole=len(source) % 4 == 0))


def check_docx(data: bytes) -> None:
    with suppress(RefusalError):
        check_source("text", read_docx(io.BytesIO(data)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=[*SYNTAXES, "docx"])
    parser.add_argument("minutes", type=float)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    target, minutes, seed = arguments.target, arguments.minutes, arguments.seed
    if target == "docx":
        return run(target, generate_docx, check_docx, minutes, seed)
    return run(target, partial(generate_source, target), partial(check_source, target), minutes, seed)


if __name__ == "__main__":
    sys.exit(main())
