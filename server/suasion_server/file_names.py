"""Files whose name says that they are no essay."""

import re

# The whole name must fit: "license-plates.md" and "change.txt" may well be essays.
_PROJECT_FILE = re.compile(
    r"(?i:(?:read_?me|(?:un)?licen[cs]es?|copying|copyright-notice|change_?log|release[-_ ]?notes|contributing"
    r"|contributors|code[-_]of[-_]conduct|to-?dos?|requirements|robots|cmakelists|third[-_]?party[-_]?notices?)"
    r"(?:\.\w+)*)"
    r"|(?:README|LICEN[CS]E|COPYING|CHANGELOG)[-_][\w.-]+"
    r"|(?:NOTICE|AUTHORS|CHANGES|HISTORY|NEWS|INSTALL|SECURITY|COPYRIGHT|AGENTS|[A-Z]+_(?:EDIT)?MSG)(?:\.\w+)?"
    r"|git-rebase-todo"
)


def is_project_file(name: str) -> bool:
    return _PROJECT_FILE.fullmatch(name) is not None
