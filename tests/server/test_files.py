import pytest
from formats import ESSAY, SUFFIXES, render, render_docx
from hypothesis import given, settings
from hypothesis import strategies as st

from suasion.errors import RefusalError
from suasion_server.files import MAX_BYTES, decode, read_document

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
TEXT = render(ESSAY, "text").replace("'", "’").replace("\n", "\r\n")


def refusal_of(path):
    with pytest.raises(RefusalError) as refusal:
        read_document(path)
    return refusal.value


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(("syntax", "suffix"), [*SUFFIXES.items(), ("text", "")])
def test_a_file_gives_its_text_and_syntax(tmp_path, encoding, syntax, suffix):
    path = tmp_path / f"essay{suffix}"
    path.write_bytes(TEXT.encode(encoding))
    assert read_document(path) == (TEXT, syntax)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    st.lists(st.sampled_from([*ESSAY, "“No”—never…", "It costs £5 or €6.", "Zoë is naïve."]), min_size=1, max_size=6)
)
def test_every_encoding_gives_the_same_text(paragraphs):
    text = render([ESSAY[0], *paragraphs], "text")
    assert [decode(text.encode(encoding)) for encoding in ENCODINGS] == [text] * len(ENCODINGS)


@pytest.mark.parametrize(
    "text", ["", "Hi.", "👩‍🏫 Uniforms help.", "Why?!?! " * 50, "a" * 200_000, "{" * 20_000, "$^&*" * 99]
)
def test_utf_8_is_read_however_odd_its_text(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("name", ["咕贩碘何", "Ωμέγα", "مرحبا"])
def test_a_name_in_another_script_survives(name):
    text = ESSAY[0].replace("council", name)
    assert decode(text.encode()) == text


def test_a_word_document_is_read_as_text(tmp_path):
    path = tmp_path / "Essay.DOCX"
    path.write_bytes(render_docx(ESSAY))
    assert read_document(path) == (render(ESSAY, "text"), "text")


@pytest.mark.parametrize("suffix", [".doc", ".pdf", ".odt", ".rtf"])
def test_other_formats_say_what_to_do(tmp_path, suffix):
    path = tmp_path / f"essay{suffix}"
    path.write_text(TEXT, encoding="utf-8")
    refusal = refusal_of(path)
    assert refusal.status == "unsupported"
    assert suffix in str(refusal) and "Save a copy as .docx" in str(refusal)


@pytest.mark.parametrize("name", ["missing.txt", "missing.docx", "."])
def test_what_cannot_be_opened_is_refused(tmp_path, name):
    assert refusal_of(tmp_path / name).status == "unreadable"


@pytest.mark.parametrize(
    ("data", "status"), [(render_docx(ESSAY), "binary"), (b"a" * (MAX_BYTES + 1), "too-large")], ids=["zip", "long"]
)
def test_what_is_no_essay_is_refused(tmp_path, data, status):
    path = tmp_path / "essay.txt"
    path.write_bytes(data)
    assert refusal_of(path).status == status
