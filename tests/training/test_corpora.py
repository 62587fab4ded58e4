from pathlib import Path

import pytest

from suasion_training.corpora.brat import load_brat
from suasion_training.corpora.essay import CorpusError
from suasion_training.corpora.marked import load_marked, without_judgements
from suasion_training.corpora.persuade import load_persuade

HEADER = "essay_id_comp,full_text,discourse_start,discourse_text,discourse_type,discourse_effectiveness\n"


def test_the_official_files_quirks(tmp_path):
    text = '0012,"Well. Ban cars.\nThey stink."'
    rows = f"{text},0,Well.,Unannotated,\n{text},8.0,Ban cars. ,Position,Effective\n{text},15,They  stink.,Claim,\n"
    (tmp_path / "a.csv").write_text(HEADER + rows)
    (essay,) = load_persuade(tmp_path / "a.csv")
    assert essay.id == "0012"
    assert [(essay.text[span.start : span.end], span.type, span.rating) for span in essay.spans] == [
        ("Ban cars.", "position", "strong"),
        ("They stink.", "claim", None),
    ]


@pytest.mark.parametrize(
    ("content", "cause"), [("a,b\n1,2\n", "lacks the columns"), (HEADER + "1,Hi,0,Hi,Thesis,\n", "unknown type")]
)
def test_a_wrong_file_is_named_with_the_cause(tmp_path, content, cause):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(CorpusError, match=f"a.csv.*{cause}"):
        load_persuade(tmp_path / "a.csv")


def test_marked_essays_keep_their_text_and_lose_their_judgements_for_training(tmp_path):
    (tmp_path / "a.xml").write_text(
        '<essays><essay stage="early" score="3.5">Well. <position rating="weak">Tax R&amp;D.</position>\n\n'
        "<claim>It pays.</claim> So.</essay></essays>"
    )
    (essay,) = load_marked(tmp_path / "a.xml")
    assert (essay.text, essay.holistic, essay.prompt) == ("Well. Tax R&D.\n\nIt pays. So.", 3.5, "early")
    assert [(essay.text[span.start : span.end], span.type, span.rating) for span in essay.spans] == [
        ("Tax R&D.", "position", "weak"),
        ("It pays.", "claim", None),
    ]
    bare = without_judgements(essay)
    assert (bare.given_spans, bare.is_rated, bare.holistic) == (essay.given_spans, False, None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<essay>", "no element found"),
        ("<essays/>", "holds no"),
        ("<essay><thesis>Hi</thesis></essay>", "essay 1 has an unknown type"),
        ('<essay><claim rating="good">Hi</claim></essay>', "good"),
    ],
)
def test_a_wrong_marked_file_is_named_with_the_cause(tmp_path, content, cause):
    (tmp_path / "a.xml").write_text(content)
    with pytest.raises(CorpusError, match=f"a.xml.*{cause}"):
        load_marked(tmp_path / "a.xml")


def test_the_university_essays_load_and_dev_shares_none_with_train():
    folder = Path(__file__).parents[2] / "training" / "data"
    train, dev = (load_marked(folder / f"university-{part}.xml") for part in ("train", "dev"))
    assert all(essay.is_rated and essay.holistic for essay in train + dev)
    assert len({essay.text for essay in train + dev}) == len(train) + len(dev)


def test_brat_components_get_our_types_and_their_links(tmp_path):
    (tmp_path / "a.txt").write_text("Ban cars. Shops lose. Walkers spend.")
    lines = ["T1\tMajorClaim 0 8\tBan cars", "T3\tPremise 23 36\tWalkers spend", "T2\tClaim 10 20\tShops lose"]
    lines += ["A1\tStance T2 Against", "A2\tPersuasiveness T3 4", "R1\tattacks Arg1:T3 Arg2:T2\t"]
    (tmp_path / "a.ann").write_text("\n".join(lines))
    (essay,) = load_brat(tmp_path)
    assert [(part.start, part.type, part.parent, part.persuasiveness) for part in essay.components] == [
        (0, "position", None, None),
        (10, "counterclaim", None, None),
        (22, "rebuttal", 1, 4),
    ]
