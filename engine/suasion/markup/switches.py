"""Comments that switch a passage or the whole file off."""

import re
from bisect import bisect_right

from suasion.errors import RefusalError
from suasion.markup.lines import Role, Scan

SWITCH = re.compile(r"suasion:[ \t]*(off-file|off|on)", re.IGNORECASE)


def apply_switches(scan: Scan) -> Scan:
    """Leaves out what stands between `suasion: off` and `suasion: on`, or the end."""
    # Offsets at which the state flips: after an odd number of them, it is off.
    flips: list[int] = []
    for comment in scan.comments:
        if found := SWITCH.fullmatch(comment.text.strip()):
            switch = found[1].lower()
            if switch == "off-file":
                raise RefusalError("switched-off", 'A "suasion: off-file" comment switches this file off.')
            if (switch == "off") != (len(flips) % 2 == 1):
                flips.append(comment.start)
    if not flips:
        return scan

    def is_on(offset: int) -> bool:
        return bisect_right(flips, offset) % 2 == 0

    lines = []
    opening: Role | None = None
    for line in scan.lines:
        pieces = tuple(piece for piece in line.pieces if is_on(piece.start))
        if text := "".join(piece.text for piece in pieces).strip():
            # A paragraph whose first line is left out still opens where it did.
            role = opening if opening and line.role == "below" else line.role
            lines.append(line._replace(text=text, pieces=pieces, role=role))
            opening = None
        elif line.role != "below":
            opening = "apart" if line.role == "heading" else line.role
    return Scan(lines, list(filter(is_on, scan.citations)), scan.comments)
