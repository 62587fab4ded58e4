"""What the fuzzers share: mutation, the timed loop and its report."""

import tempfile
import time
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import AnyStr, TypeVar

Input = TypeVar("Input", str, bytes)

# An input is slow past this much processor time: a floor, and so much for each character or byte.
SLOW_SECONDS = 0.5
SLOW_SECONDS_PER_UNIT = 30e-6
_LONGEST_REPETITION = 100_000


def mutate(random: Random, seed: AnyStr, fragments: Sequence[AnyStr]) -> AnyStr:
    """A few random edits. Now and then one repeats a fragment at length, which brings quadratic work to light."""
    for _ in range(random.randint(1, 12)):
        start = random.randint(0, len(seed))
        end = start + random.choice((0, 0, 0, 1, 5, 200))
        inserted = seed[:0].join(random.choices(fragments, k=random.randint(0, 4)))
        chance = random.random()
        if chance < 0.1:
            inserted = seed[random.randint(0, len(seed)) :][: random.randint(1, 80)]
        elif chance < 0.1005:
            inserted *= _LONGEST_REPETITION // (len(inserted) + 1)
        elif chance < 0.12:
            inserted *= random.randint(2, 100)
        seed = seed[:start] + inserted + seed[end:]
    return seed


def run(
    name: str, generate: Callable[[Random], Input], check: Callable[[Input], None], minutes: float, seed: int
) -> int:
    """Checks generated inputs until the time is up, saves one for each kind of finding, and returns an exit status."""
    random, deadline = Random(seed), time.monotonic() + 60 * minutes
    findings: set[str] = set()
    tried = 0
    while time.monotonic() < deadline:
        data = generate(random)
        tried += 1
        finding = _finding(check, data)
        if finding and finding not in findings:
            findings.add(finding)
            print(f"{finding}: {_save(name, data)}", flush=True)
    print(f"{name}: {tried:,} inputs, {time.process_time():.0f} processor seconds, {len(findings)} findings")
    return 1 if findings else 0


def _finding(check: Callable[[Input], None], data: Input) -> str | None:
    started = time.process_time()
    try:
        check(data)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in a Rust library is no `Exception`.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
    seconds = time.process_time() - started
    return f"slow ({seconds:.0f} s)" if seconds > SLOW_SECONDS + SLOW_SECONDS_PER_UNIT * len(data) else None


def _save(name: str, data: str | bytes) -> str:
    with tempfile.NamedTemporaryFile(prefix=f"fuzz-{name}-", delete=False) as file:
        file.write(data.encode(errors="surrogatepass") if isinstance(data, str) else data)
    return file.name
