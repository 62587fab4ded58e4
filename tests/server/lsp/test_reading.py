"""Diagnostics, tokens, hovers and the tree."""

import re

import pytest
from essays import MANUAL, MIDDLING, WEAK

import suasion

CLAIM_LINE = 6
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def at(line, character=0):
    return {"line": line, "character": character}


def tokens(client, uri, text, encoding="utf-16"):
    """Each token's type and text."""
    data, lines = client.ask("semanticTokens/full", uri)["data"], re.split(r"\r\n|\r|\n", text)
    names, (codec, size) = client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"], CODECS[encoding]
    found, line, column = [], 0, 0
    for down, right, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, right + (0 if down else column)
        found.append((names[kind], lines[line].encode(codec)[column * size : (column + length) * size].decode(codec)))
    return found


@pytest.mark.parametrize("encoding", CODECS)
def test_tokens_are_exact_in_each_encoding(start, uri, encoding):
    text = MIDDLING.replace("Every", "👩‍🏫 Évery").replace("gases that", "gases\u2028\f\x85 that").replace("\n", "\r\n")
    client = start(capabilities={"general": {"positionEncodings": [encoding]}})
    client.open(uri, text, "markdown")
    expected = [
        (element.type, text[element.start : element.end]) for element in suasion.analyze(text, "markdown").elements
    ]
    assert client.capabilities["positionEncoding"] == encoding
    assert len(expected) > 5
    assert tokens(client, uri, text, encoding) == expected


def test_tokens_leave_out_markup_and_stop_at_line_ends(start, uri):
    text = MIDDLING.replace("shops would get", "**shops** [would](http://example.org)\nget")
    client = start()
    client.open(uri, text, "markdown")
    painted = "|".join(words for _, words in tokens(client, uri, text))
    assert "|shops| |would|get more customers." in painted


def test_a_diagnostic_has_its_code_range_and_related_place(client):
    (note,) = (note for note in client.notes if note["code"] == "unsupported-claim")
    assert note["range"] == {"start": at(CLAIM_LINE), "end": at(CLAIM_LINE, 54)}
    assert (note["source"], note["severity"]) == ("suasion", 3)
    assert note["relatedInformation"][0]["message"] == "Your position"
    assert client.status["notes"] == len(client.notes)


def test_weak_elements_are_flagged_but_never_the_sentence_being_typed(start, uri):
    client = start()
    client.open(uri, WEAK + "\nI believe that")
    notes = client.diagnostics(uri)
    assert "weak-element" in {note["code"] for note in notes}
    assert all(note["range"]["end"]["line"] < WEAK.count("\n") for note in notes)


def test_a_hover_coaches_and_keeps_essay_text_as_text(client, uri):
    client.change(uri, MIDDLING.replace("air would", r"air \[x\](command:quit) \<b\> would"))
    client.diagnostics(uri)
    said = client.ask("hover", uri, position=at(4, 120))["contents"]["value"]
    assert said.startswith("**Evidence · ")
    assert r"\[x\]\(command:quit) \<b\>" in said
    assert said.endswith("?*")
    assert client.ask("hover", uri, position=at(0, 3)) is None


def test_during_the_debounce_the_last_analysis_follows_the_text(start, uri):
    client = start({"debounceMs": 10_000})
    client.open(uri, MIDDLING, "markdown")
    before = tokens(client, uri, MIDDLING)
    client.change(uri, "\n\n" + MIDDLING)
    assert tokens(client, uri, "\n\n" + MIDDLING) == before
    assert client.ask("hover", uri, position=at(CLAIM_LINE + 2))["range"]["start"] == at(CLAIM_LINE + 2)


def test_the_outline_is_the_tree(client, uri):
    (position,) = client.ask("documentSymbol", uri)
    claim = next(child for child in position["children"] if "air would be" in child["name"])
    assert claim["name"].startswith("Claim: ")
    assert position["name"].startswith("Position: I think")
    assert claim["children"][0]["name"].startswith("Evidence")
    assert claim["range"]["end"] == claim["children"][-1]["range"]["end"]


def test_navigation_goes_up_and_down_the_tree(client, uri):
    claim, evidence = at(4, 30), at(4, 120)
    (above,) = client.ask("definition", uri, position=evidence)
    (below,) = client.ask("references", uri, position=claim, context={"includeDeclaration": True})
    family = [found["range"] for found in client.ask("documentHighlight", uri, position=evidence)]
    assert above["range"]["start"]["character"] < 30 < above["range"]["end"]["character"]
    assert below["range"]["start"]["character"] < 120 < below["range"]["end"]["character"]
    assert family == [above["range"], below["range"]]


def test_the_review_comes_from_the_lens_and_says_what_changed(client, uri):
    (lens,) = client.ask("codeLens", uri)
    client.change(uri, MIDDLING.partition("Some people say")[0])
    page = client.execute(lens["command"]["command"], *lens["command"]["arguments"])
    assert re.findall("## (.*)", page) == ["Strengths", "Priorities", "Missing parts", "Since you opened this file"]
    assert "counterclaim is gone" in page
    assert client.seen("suasion/review")[0]["markdown"] == page


def test_the_map_has_a_node_and_a_range_for_each_element(client, uri):
    drawn = client.request("suasion/map", {"uri": uri})
    assert drawn["html"].count("data-element") == len(drawn["ranges"]) == len(client.status["elements"])


def test_an_accepted_essay_is_kept_whatever_is_typed(client, uri):
    client.change(uri, MANUAL)
    assert client.next("suasion/analysis")["status"] == "ok"
