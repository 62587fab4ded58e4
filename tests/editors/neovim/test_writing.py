"""What a writer sees and does once the server runs."""

from editors.essays import (
    MIDDLING,
    REPEAT_NOTE,
    REPEATED_LINE,
    STRONG,
    WEAK,
    copy,
    elements,
    opening,
    place,
    supported_claim,
)
from editors.waiting import becomes, eventually, shows


def expected_tints(essay):
    return [(element["type"], line) for element in elements(essay) for line in element["text"].splitlines() if line]


def test_elements_are_tinted_and_a_hover_explains_one(neovim, open_essay):
    open_essay(STRONG)
    becomes(neovim.tints, expected_tints(STRONG))
    assert {"position", "claim", "evidence"} <= dict(neovim.tints()).keys()
    neovim.go_to(*place(supported_claim()[1]))
    neovim.press("K")
    assert "?" in shows(neovim.popup, "Evidence ·")


def test_notes_are_placed_counted_and_listed(neovim, open_essay):
    open_essay(WEAK)
    notes = neovim.notes()
    (repeat,) = (note for note in notes if note["code"] == REPEAT_NOTE)
    assert (repeat["lnum"] + 1, repeat["source"]) == (REPEATED_LINE, "suasion")
    assert neovim.status().startswith(f"Suasion: {len(notes)} note")
    neovim.command("Suasion notes")
    assert repeat["message"] in neovim.text()


def test_definition_references_and_family_follow_the_argument(neovim, open_essay):
    open_essay(STRONG)
    claim, evidence = supported_claim()

    def lit():
        marks = neovim.rpc.api.buf_get_extmarks(0, -1, 0, -1, {"details": True})
        return [(row + 1, column + 1) for _, row, column, mark in marks if mark.get("hl_group") == "LspReferenceText"]

    neovim.go_to(*place(evidence))
    neovim.command("Suasion family")
    becomes(lit, sorted([place(claim), place(evidence)]))
    neovim.press("<C-]>")
    becomes(neovim.cursor, place(claim))
    becomes(lit, [])
    neovim.press("grr")
    assert place(evidence) in [(item["lnum"], item["col"]) for item in eventually(neovim.rpc.funcs.getqflist)]


def test_the_map_draws_the_outline_as_a_tree_jumps_and_follows_edits(neovim, open_essay):
    open_essay(STRONG)
    claim, evidence = supported_claim()
    neovim.command("Suasion map")
    rows = shows(neovim.text, "Position: ").splitlines()
    panel = neovim.rpc.current.buffer

    def find(label):
        return max((row, text.index(label)) for row, text in enumerate(rows, 1) if label in text)

    position_at, claim_at = find("Position: "), find(f"Claim: {opening(claim)}")
    evidence_at = find(f"Evidence: {opening(evidence)}")
    assert 0 == position_at[1] < claim_at[1] < evidence_at[1]
    neovim.go_to(evidence_at[0])
    neovim.press("<CR>")
    assert neovim.cursor() == place(evidence)
    neovim.press("eaxyz<Esc>")
    shows(lambda: "\n".join(panel), "xyz")


def test_the_review_puts_strengths_before_priorities(neovim, open_essay):
    open_essay(MIDDLING)
    neovim.command("Suasion review")
    review = shows(neovim.text, "Priorities")
    assert review.index("Score:") < review.index("Strengths") < review.index("Priorities")
    neovim.press("q")
    assert neovim.text() == MIDDLING.read_text().rstrip("\n")


def test_a_note_is_dismissed_and_a_rule_switched_off_and_both_undone(neovim, open_essay):
    open_essay(WEAK)
    neovim.go_to(REPEATED_LINE, 3)
    for choice in (f"Dismiss this note ({REPEAT_NOTE})", f"Switch off {REPEAT_NOTE}"):
        neovim.act(choice)
        eventually(lambda: REPEAT_NOTE not in neovim.codes())
        neovim.command("Suasion restart")
        assert REPEAT_NOTE not in neovim.codes()
        neovim.act("Undo:")
        shows(neovim.codes, REPEAT_NOTE)


def test_a_label_is_corrected_and_a_file_switched_off_and_both_undone(neovim, open_essay):
    open_essay(STRONG)
    _, evidence = supported_claim()
    neovim.go_to(*place(evidence))
    neovim.act("This is a rebuttal")
    shows(neovim.tints, ("rebuttal", evidence["text"]))
    neovim.command("Suasion undo")
    becomes(neovim.tints, expected_tints(STRONG))

    neovim.act("Switch Suasion off for this file")
    becomes(neovim.status, "Suasion: off")
    becomes(neovim.tints, [])
    neovim.act("Undo: switching this file off")
    becomes(neovim.tints, expected_tints(STRONG))


def test_a_readme_is_left_alone_until_the_writer_overrules(neovim, tmp_path):
    neovim.open(copy(STRONG, tmp_path, "README.md"))
    becomes(neovim.status, "Suasion: not an essay")
    assert neovim.tints() == []
    neovim.command("Suasion")
    assert "name" in neovim.messages() and ":Suasion on" in neovim.messages()
    neovim.command("Suasion on")
    becomes(neovim.tints, expected_tints(STRONG))


def test_an_essay_typed_into_a_new_buffer_is_analysed_once_it_has_a_name(neovim, tmp_path):
    neovim.command("set filetype=markdown")
    assert neovim.status() == ""
    neovim.command(f"write {tmp_path / 'new.md'}")
    becomes(neovim.status, "Suasion: empty")
    neovim.press(f"i{MIDDLING.read_text()}<Esc>")
    becomes(neovim.tints, expected_tints(MIDDLING))


def test_a_pause_lasts_through_a_restart(neovim, open_essay):
    open_essay(WEAK)
    neovim.command("Suasion pause")
    becomes(lambda: (neovim.tints(), neovim.lua("return vim.diagnostic.get(0)")), ([], []))
    neovim.command("Suasion restart")
    becomes(neovim.status, "Suasion: paused")
    neovim.command("Suasion pause")
    shows(neovim.codes, REPEAT_NOTE)
