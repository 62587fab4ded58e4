import pytest

from editors.essays import copy
from editors.neovim.driver import open_neovim
from editors.tools import find_tool


@pytest.fixture(params=["0.11", "0.12"])
def program(request):
    return find_tool("nvim", f"nvim-{request.param}")


@pytest.fixture
def neovim(program, tmp_path):
    with open_neovim(program, tmp_path) as neovim:
        yield neovim


@pytest.fixture
def open_essay(neovim, tmp_path):
    """Opens a copy, and waits for its analysis."""

    def open_essay(essay):
        file = copy(essay, tmp_path / "essays")
        neovim.open(file)
        neovim.notes()
        return file

    return open_essay
