"""The `repeated-passage` rule."""

from collections.abc import Iterator

from suasion.argument import Argument
from suasion.options import Options
from suasion.repeats import Repeat
from suasion.rules.rule import Finding, Rule

# One sentence must be nearly a copy. Two or more in a row are no accident even when reworded.
_COPY_SIMILARITY = 0.88
_MIN_WORDS = {"gentle": 25, "normal": 14, "strict": 9}
_MIN_REWORDED_WORDS = 30


def _runs(repeats: list[Repeat]) -> list[list[Repeat]]:
    runs: list[list[Repeat]] = []
    for repeat in repeats:
        if runs and runs[-1][-1].words.stop == repeat.words.start:
            runs[-1].append(repeat)
        else:
            runs.append([repeat])
    return runs


def _check(argument: Argument, options: Options) -> Iterator[Finding]:
    for run in _runs(list(argument.repeats)):
        words = range(run[0].words.start, run[-1].words.stop)
        fresh = [repeat for repeat in run if repeat not in argument.echoes]
        copied = sum(len(repeat.words) for repeat in fresh if repeat.similarity >= _COPY_SIMILARITY)
        is_reworded = len(fresh) > 1 and len(words) >= _MIN_REWORDED_WORDS
        is_pasted = len(run) > 2 and all(repeat.similarity == 1 for repeat in run)
        if copied >= _MIN_WORDS[options.strictness] or is_reworded or is_pasted:
            yield Finding(
                words,
                "This says an earlier passage again, in nearly the same words. What new step could it take instead?",
                ((run[0].original, "Said here first"),),
            )


RULE = Rule(
    code="repeated-passage",
    explanation="A long sentence, or several in a row, repeats earlier text almost word for word. Restating your "
    "position or a previewed claim is fine, and so is a conclusion that echoes the essay. Other repeats "
    "lower the essay's score a little.",
    check=_check,
)
