"""The limits past which a source is refused."""

from suasion.errors import RefusalError

MAX_CHARACTERS = 1_500_000
MAX_DEPTH = 64
MAX_LATEX_COMMANDS = 50_000

_SAMPLE_LENGTH = 4096
# Control characters that no editor writes. Tabs, line ends and page breaks are not among them.
_WITHOUT_CONTROLS = dict.fromkeys([*range(9), *range(14, 28)])


def check_source(source: str) -> None:
    if len(source) > MAX_CHARACTERS:
        raise too_large()
    sample = source[:_SAMPLE_LENGTH]
    # A few are forgiven: text pasted from a PDF brings them along.
    controls = len(sample) - len(sample.translate(_WITHOUT_CONTROLS))
    if controls > 2 + len(sample) // 50:
        raise binary()


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise RefusalError("too-deep", f"The markup is nested more than {MAX_DEPTH} levels deep.")


def too_large() -> RefusalError:
    return RefusalError("too-large", f"The document is longer than {MAX_CHARACTERS:,} characters.")


def binary() -> RefusalError:
    return RefusalError("binary", "This is binary data, not text.")
