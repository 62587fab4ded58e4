"""What a writer sees and does once the server runs. These tests share one window."""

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
from editors.tools import servers_under
from editors.vscode.workbench import squeezed
from editors.waiting import becomes, eventually, shows
from suasion.labels import ELEMENT_TYPES


def expected_tints(essay):
    tints = {}
    for element in elements(essay):
        tints[element["type"]] = tints.get(element["type"], "") + squeezed(element["text"])
    return tints


def has_repeat_note(workbench):
    return any(REPEAT_NOTE in row for row in workbench.texts(".markers-panel .monaco-list-row"))


def test_each_element_is_tinted_by_its_type(workbench, open_essay):
    open_essay(STRONG)
    assert {"position", "claim", "evidence"} <= expected_tints(STRONG).keys()
    becomes(workbench.tints, expected_tints(STRONG))


def test_a_note_is_underlined_counted_and_explained(workbench, open_essay):
    open_essay(WEAK)
    assert workbench.notes() > 0
    eventually(workbench.underlines)
    workbench.go_to(REPEATED_LINE, 3)
    assert "Said here first" in shows(workbench.hover(), f"suasion({REPEAT_NOTE})")


def test_hover_names_the_type_and_asks_a_question(workbench, open_essay):
    open_essay(STRONG)
    _, evidence = supported_claim()
    workbench.go_to(*place(evidence))
    assert "?" in shows(workbench.hover(), "Evidence ·")


def test_definition_and_references_follow_the_argument(workbench, open_essay):
    open_essay(STRONG)
    claim, evidence = supported_claim()
    workbench.go_to(*place(evidence))
    workbench.run("Go to Definition")
    becomes(workbench.cursor, place(claim))
    workbench.run("Peek References")
    shows(lambda: " ".join(workbench.texts(".ref-tree .monaco-list-row")), opening(evidence))


def test_the_family_under_the_cursor_is_lit_until_the_writer_types(workbench, open_essay):
    open_essay(STRONG)
    claim, evidence = supported_claim()
    workbench.go_to(*place(evidence))
    becomes(
        lambda: workbench.tints(layer=2), {"claim": squeezed(claim["text"]), "evidence": squeezed(evidence["text"])}
    )
    workbench.page.keyboard.type(" ")
    becomes(lambda: workbench.tints(layer=2), {})


def test_the_outline_is_the_tree_and_follows_a_correction(workbench):
    workbench.open(copy(STRONG, workbench.folder, "outline.txt"))
    workbench.notes()
    claim, evidence = supported_claim()
    workbench.run("Explorer: Focus on Outline View")
    # Folding the list of files leaves room for every row.
    workbench.page.locator(".pane-header", has_text=workbench.folder.name).locator(".title").click()

    def depth(label):
        rows = workbench.page.locator(".outline-tree .monaco-list-row", has_text=label)
        return int(rows.last.get_attribute("aria-level"))

    assert depth("Position:") == 1
    assert depth(f"Claim: {opening(claim)}") == 2
    assert depth(f"Evidence: {opening(evidence)}") == 3
    workbench.go_to(*place(evidence))
    workbench.act("This is a rebuttal")
    shows(lambda: " ".join(workbench.texts(".outline-tree .monaco-list-row")), f"Rebuttal: {opening(evidence)}")


def test_a_note_is_dismissed_and_a_rule_switched_off_and_both_undone(workbench, open_essay):
    open_essay(WEAK)
    workbench.run("View: Focus Problems")
    for choice in (f"Dismiss this note ({REPEAT_NOTE})", f"Switch off {REPEAT_NOTE}"):
        eventually(lambda: has_repeat_note(workbench))
        workbench.go_to(REPEATED_LINE, 3)
        workbench.act(choice)
        becomes(lambda: has_repeat_note(workbench), False)
        workbench.act("Undo:")
    eventually(lambda: has_repeat_note(workbench))


def test_a_label_is_corrected_and_the_correction_undone(workbench, open_essay):
    open_essay(STRONG)
    _, evidence = supported_claim()
    workbench.go_to(*place(evidence))
    workbench.act("This is a rebuttal")
    shows(lambda: workbench.tints().get("rebuttal", ""), squeezed(evidence["text"]))
    workbench.run("Suasion: Undo Last Choice in This File")
    becomes(workbench.tints, expected_tints(STRONG))


def test_a_file_is_switched_off_and_that_is_undone(workbench, open_essay):
    open_essay(WEAK)
    workbench.act("Switch Suasion off for this file", menu="Source Action...")
    becomes(workbench.status, "Suasion: off")
    becomes(lambda: (workbench.tints(), workbench.underlines()), ({}, 0))
    workbench.act("Undo: switching this file off")
    assert workbench.notes() > 0


def test_the_code_lens_opens_the_review(workbench, open_essay):
    open_essay(MIDDLING)
    workbench.page.locator(".codelens-decoration a", has_text="Review essay").click()
    review = shows(workbench.panel().inner_text, "Priorities")
    assert review.index("Score:") < review.index("Strengths") < review.index("Priorities")


def test_the_map_jumps_to_the_text_and_follows_edits(workbench, open_essay):
    open_essay(STRONG)
    _, evidence = supported_claim()
    workbench.run("Suasion: Open Argument Map")
    boxes = workbench.panel().locator("[data-element]")
    boxes.filter(has_text=opening(evidence)).click()
    assert boxes.count() == len(elements(STRONG))
    becomes(workbench.cursor, place(evidence))
    workbench.page.keyboard.insert_text("Undeniably, ")
    shows(workbench.panel().text_content, "Undeniably")


def test_a_readme_is_left_alone_until_the_writer_overrules(workbench):
    workbench.open(copy(STRONG, workbench.folder, "README.md"))
    becomes(workbench.status, "Suasion: not an essay")
    assert workbench.tints() == {}
    workbench.click_status()
    workbench.choose("Analyse this file anyway")
    becomes(workbench.tints, expected_tints(STRONG))


def test_settings_apply_without_a_restart(workbench, open_essay):
    open_essay(WEAK)
    servers = servers_under(workbench.process)
    workbench.configure({"suasion.rules": {REPEAT_NOTE: "warning"}, "suasion.highlights": False})
    try:
        eventually(lambda: workbench.underlines("warning"))
        becomes(workbench.tints, {})
    finally:
        workbench.configure({})
    becomes(lambda: workbench.underlines("warning"), 0)
    eventually(workbench.tints)
    assert servers_under(workbench.process) == servers != {}


def test_a_new_project_file_applies_at_once(workbench, open_essay):
    file = open_essay(WEAK)
    file.with_name("suasion.toml").write_text('exclude = ["*.txt"]\n')
    becomes(workbench.status, "Suasion: excluded")


def test_type_labels_are_toggled(workbench, open_essay):
    open_essay(STRONG)
    claim, _ = supported_claim()

    def is_labelled():
        return squeezed(f"claim {opening(claim)}") in squeezed("".join(workbench.texts(".view-line")))

    workbench.run("Suasion: Toggle Type Labels")
    eventually(is_labelled)
    workbench.run("Suasion: Toggle Type Labels")
    becomes(is_labelled, False)


def test_a_pause_lasts_through_a_restart_until_the_status_is_clicked(workbench, open_essay):
    open_essay(WEAK)
    before = servers_under(workbench.process)
    workbench.run("Suasion: Pause or Resume")
    becomes(lambda: (workbench.tints(), workbench.underlines()), ({}, 0))
    workbench.run("Suasion: Restart Server")
    eventually(lambda: servers_under(workbench.process), lambda now: now and now.keys().isdisjoint(before))
    becomes(workbench.status, "Suasion: paused")
    workbench.click_status()
    assert workbench.notes() > 0


def test_an_essay_typed_into_an_empty_file_is_analysed(workbench):
    file = workbench.folder / "new.md"
    file.touch()
    workbench.open(file)
    becomes(workbench.status, "Suasion: empty")
    for line in MIDDLING.read_text().splitlines(keepends=True):
        workbench.page.keyboard.insert_text(line)
    becomes(workbench.tints, expected_tints(MIDDLING))


def test_the_sample_essay_is_analysed_without_being_saved(workbench):
    workbench.run("Suasion: Open Sample Essay")
    becomes(workbench.tints, expected_tints(MIDDLING))


def test_the_legend_names_every_type(workbench):
    workbench.run("Suasion: Show Legend")
    shows(workbench.panel().inner_text, "The parts of an argument")
    assert set(workbench.panel().locator("dt").all_inner_texts()) == set(ELEMENT_TYPES)
