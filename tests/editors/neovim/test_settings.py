from editors.essays import REPEAT_NOTE, STRONG, WEAK, copy, elements
from editors.manuals import snippet
from editors.tools import servers_under
from editors.waiting import becomes, eventually, shows
from suasion.labels import ELEMENT_TYPES

WARNING = 2


def test_settings_and_a_written_project_file_apply_without_a_restart(neovim, open_essay):
    file = open_essay(WEAK)
    servers = servers_under(neovim.process)
    neovim.lua(snippet("neovim.md", "setup("))
    shows(lambda: [(note["code"], note["severity"]) for note in neovim.notes()], (REPEAT_NOTE, WARNING))
    assert neovim.status() in neovim.lua("return vim.api.nvim_eval_statusline(vim.o.statusline, {}).str")

    neovim.command(f"split {file.with_name('suasion.toml')}")
    neovim.rpc.current.buffer[:] = ['exclude = ["*.txt"]']
    neovim.command("wq")
    becomes(neovim.status, "Suasion: excluded")
    assert servers_under(neovim.process) == servers != {}


def test_one_server_reads_globs_from_each_files_own_project(neovim, tmp_path):
    neovim.lua("require('suasion').setup({ exclude = { '/drafts/' } })")
    for project in ("first", "second"):
        (tmp_path / project / ".git").mkdir(parents=True)
        neovim.open(copy(WEAK, tmp_path / project / "drafts"))
        becomes(neovim.status, "Suasion: excluded")
    assert len(servers_under(neovim.process)) == 1


def test_highlights_and_labels_are_toggled(neovim, open_essay):
    open_essay(STRONG)

    def labels():
        return [hint["inlay_hint"]["label"] for hint in neovim.lua("return vim.lsp.inlay_hint.get({ bufnr = 0 })")]

    eventually(neovim.tints)
    neovim.command("Suasion highlights | Suasion labels")
    assert neovim.tints() == []
    becomes(lambda: sorted(labels()), sorted(element["type"] for element in elements(STRONG)))
    neovim.command("Suasion highlights | Suasion labels")
    assert neovim.tints()
    becomes(labels, [])


def test_tints_survive_a_colour_scheme_and_suit_its_background(neovim):
    for scheme, is_light in [("habamax", False), ("shine", True), ("desert", False), ("morning", True)]:
        neovim.command(f"colorscheme {scheme}")
        colours = {neovim.background(f"@lsp.type.{kind}") for kind in ELEMENT_TYPES}
        assert len(colours) == len(ELEMENT_TYPES)
        assert {sum(colour.to_bytes(3)) > 3 * 128 for colour in colours} == {is_light}


def test_a_users_own_tint_outlasts_a_change_of_background(neovim):
    neovim.command("autocmd ColorScheme * highlight SuasionClaim guibg=#123456")
    neovim.command("colorscheme quiet | set background=light")
    assert neovim.background("@lsp.type.claim") == 0x123456
