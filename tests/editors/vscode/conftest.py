import pytest

from editors.essays import copy
from editors.tools import find_tool
from editors.vscode.workbench import build_extension, open_browser, open_workbench


# Playwright holds this thread's event loop while it runs, so it must not outlive this package's tests.
@pytest.fixture(scope="package")
def browser():
    find_tool("node", "code-server")
    with open_browser() as browser:
        yield browser


@pytest.fixture(scope="package")
def vsix(tmp_path_factory):
    return build_extension(tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="module")
def shared_workbench(browser, vsix, tmp_path_factory):
    with open_workbench(browser, vsix, tmp_path_factory.mktemp("home")) as workbench:
        first = workbench.folder / "first.txt"
        first.touch()
        workbench.load(first)
        yield workbench


@pytest.fixture
def workbench(shared_workbench, tmp_path):
    yield shared_workbench
    # For whoever has to explain a failure.
    shared_workbench.page.screenshot(path=tmp_path / "last.png")
    shared_workbench.reset()


@pytest.fixture
def open_essay(workbench, request):
    """Opens a copy in a folder of the test's own, and waits for its analysis."""

    def open_essay(essay):
        file = copy(essay, workbench.folder / request.node.name)
        workbench.open(file)
        workbench.notes()
        return file

    return open_essay
