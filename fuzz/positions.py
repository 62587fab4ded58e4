"""Fuzzes the mapping between offsets and a client's positions: `python fuzz/positions.py MINUTES`."""

import re
import sys
import time
from random import Random

from suasion_server.lsp.shift import Shift
from suasion_server.positions import LineIndex

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_AWKWARD = "a \t\r\n\f\v\x85\u2028\ufeff\x7f\x80\u07ff\u0800\uffff\ud800\udfff\U00010000\U0010ffff"


def _text(random: Random) -> str:
    characters = (
        random.choice(_AWKWARD) if random.random() < 0.8 else chr(random.randrange(0x110000)) for _ in range(40)
    )
    return "".join(characters)[: random.randrange(41)]


def check(random: Random) -> None:
    text, encoding = _text(random), random.choice(list(_CODECS))
    index, (codec, size) = LineIndex(text, encoding), _CODECS[encoding]
    lines = [line.encode(codec, "surrogatepass") for line in re.split(r"\r\n|\r|\n", text)]
    start, end = sorted(random.choices(range(len(text) + 1), k=2))
    parts = b"".join(lines[line][first * size : last * size] for line, first, last in index.by_line(start, end))
    expected = re.sub(r"[\r\n]\s*", "", text[start:end])
    assert parts == expected.encode(codec, "surrogatepass"), (text, encoding, start, end)

    line, column = random.randrange(len(lines)), random.randrange(60)
    found = index.position(index.offset(line, column))
    assert found[0] == line, (text, encoding, line, column)
    assert 0 <= min(column, len(lines[line]) // size) - found[1] < 4 // size, (text, encoding, line, column)

    edited = text[:start] + _text(random) + text[end:]
    shift = Shift.between(text, edited)
    assert edited == text[: shift.start] + edited[shift.start : shift.new_end] + text[shift.old_end :], (text, edited)
    first, last = sorted(random.choices(range(len(text) + 1), k=2))
    if first < last and not shift.touches(first, last):
        moved = shift.forward(first, last)
        assert moved and edited[slice(*moved)] == text[first:last], (text, edited, first, last)


if __name__ == "__main__":
    deadline, seed = time.monotonic() + 60 * float(sys.argv[1]), 0
    while time.monotonic() < deadline:
        check(Random(seed := seed + 1))
    print(f"{seed:,} inputs in {time.process_time():.0f} processor seconds")
