"""The two streams of the command line."""

from rich.console import Console
from rich.text import Text

from suasion_server.escaping import printable

output = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
errors = Console(highlight=False, markup=False, emoji=False, soft_wrap=True, stderr=True)


def complain(message: str, level: str = "error") -> None:
    errors.print(Text.assemble((f"{level}: ", "bold red" if level == "error" else "bold yellow"), printable(message)))
