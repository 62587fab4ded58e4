"""What a study prints: Markdown tables, a line at a time, so that each row shows as soon as it is measured."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from suasion_training.config import ConfigError


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield _row(header)
    yield _row(["---"] * len(header))
    yield from map(_row, rows)
    yield ""


def cell(value: object) -> str:
    return f"{value:.3f}".replace("0.", ".", 1 if abs(value) < 1 else 0) if isinstance(value, float) else str(value)


def chosen(names: Collection[str], only: Sequence[str]) -> list[str]:
    if unknown := [name for name in only if name not in names]:
        raise ConfigError(f"this study has no {', '.join(unknown)}; choose from {', '.join(names)}")
    return list(only or names)


def _row(values: Sequence[object]) -> str:
    return f"| {' | '.join(map(cell, values))} |"
