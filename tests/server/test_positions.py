import re

from hypothesis import given
from hypothesis import strategies as st

from suasion_server.lsp.shift import Shift
from suasion_server.positions import LineIndex

TEXTS = st.text("ab \t\r\n\f\x85\u2028é€👩\u200d\ud800", max_size=30)
UNIT_BYTES = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@given(TEXTS, st.sampled_from(list(UNIT_BYTES)))
def test_positions_are_exact_and_round_trip(text, encoding):
    index, (codec, size) = LineIndex(text, encoding), UNIT_BYTES[encoding]
    for offset in range(len(text) + 1):
        if text[max(offset - 1, 0) : offset + 1] != "\r\n" or offset == 0:
            lines = re.split(r"\r\n|\r|\n", text[:offset])
            assert index.position(offset) == (len(lines) - 1, len(lines[-1].encode(codec, "surrogatepass")) // size)
            assert index.offset(*index.position(offset)) == offset


def test_positions_outside_the_text_are_clamped():
    index = LineIndex("a👩b\r\ncd", "utf-16")
    assert [index.offset(0, 2), index.offset(0, 99), index.offset(7, 0)] == [1, 3, 7]


def test_a_range_is_cut_at_line_ends_and_indents():
    assert list(LineIndex("ab cd\r\n\r\n  é gh", "utf-8").by_line(3, 12)) == [(0, 3, 5), (2, 2, 4)]


@given(TEXTS, TEXTS, TEXTS, TEXTS)
def test_a_shift_follows_the_text_that_an_edit_left_alone(before, removed, typed, after):
    old, new = before + removed + after, before + typed + after
    shift = Shift.between(old, new)
    kept = {offset: moved for offset in range(len(old)) if (moved := shift.forward(offset, offset + 1))}
    assert len(kept) >= len(before + after)
    assert all(
        new[start:end] == old[offset] and shift.backward(start) == offset for offset, (start, end) in kept.items()
    )
