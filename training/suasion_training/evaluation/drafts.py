"""Whether a half-written essay reads like the finished one, and whether padding or slips move the scores."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean

from suasion.analyzer import Analysis, Analyzer
from suasion.model.runtime import Model
from suasion.options import Options
from suasion_training.augmentation import swap_letters
from suasion_training.corpora.essay import LabelledEssay
from suasion_training.evaluation.cases import fixed_sample, in_parallel
from suasion_training.evaluation.figures import Figure, mean
from suasion_training.evaluation.spans import match, to_words

_OPENERS = ("In other words,", "Again,", "That is,", "")


def measure_drafts(model: Model, essays: Sequence[LabelledEssay]) -> Iterator[Figure]:
    """On a fixed sample of the essays that have five to seven paragraphs."""
    split = ([part.strip() for part in re.split(r"\n\s*\n", essay.text) if part.strip()] for essay in essays)
    fitting = [paragraphs for paragraphs in split if 5 <= len(paragraphs) <= 7]
    sample = fixed_sample(fitting)
    outcomes: dict[str, list[float]] = defaultdict(list)
    for trials in in_parallel(lambda paragraphs: list(_trials(model, paragraphs)), sample, "drafts"):
        for name, outcome in trials:
            outcomes[name].append(outcome)
    return (mean(name, values) for name, values in outcomes.items())


def _trials(model: Model, paragraphs: list[str]) -> Iterator[tuple[str, float]]:
    analyzer, random = Analyzer(model), Random(paragraphs[0])

    def analyse(parts: Sequence[str]) -> Analysis:
        return analyzer.analyze("\n\n".join(parts), options=Options(assume_essay=True))

    first, *body, last = paragraphs
    whole = analyse(paragraphs)
    if not whole.elements or whole.score is None:
        return
    pasted = analyse([first, *body, *body, last])
    reworded = analyse([first, *(text for part in body for text in (part, _reword(part, random))), last])
    cut = analyse(paragraphs[:3])
    typed = analyse([*paragraphs[:2], paragraphs[2] + " This means"])
    slipped = analyse([re.sub(r"[A-Za-z]{6,}", lambda word: _slip(word[0], random), part) for part in paragraphs])

    yield "cut after paragraph 3: a conclusion is found", any(element.type == "conclusion" for element in cut.elements)
    for is_same_rating in _follow(whole, cut, "\n\n".join(paragraphs[:3])):
        yield "cut after paragraph 3: elements that lose their match", is_same_rating is None
        if is_same_rating is not None:
            yield "cut after paragraph 3: elements that change rating", not is_same_rating
    opening = "\n\n".join(paragraphs[:2])
    is_steady = all(_follow(cut, typed, opening)) and all(_follow(typed, cut, opening, ratings=False))
    yield "two words typed in paragraph 3 change the first two", not is_steady
    yield "essay score gained, body reworded and repeated", (reworded.score or 0) - whole.score
    yield "essay score gained, body pasted twice", (pasted.score or 0) - whole.score
    if slipped.elements:
        scores = [fmean(element.score for element in analysis.elements) for analysis in (whole, slipped)]
        yield "element score lost to swapped letters", scores[0] - scores[1]


def _follow(before: Analysis, after: Analysis, shared_text: str, *, ratings: bool = True) -> list[bool | None]:
    """For each element inside the shared text: None if it has lost its match, or else whether its rating holds."""
    kept = [element for element in before.elements if element.end <= len(shared_text)]
    # The text runs on, so that an element that crosses its end keeps its length.
    text = shared_text + " word" * 2000
    matches = match(to_words(text, kept), to_words(text, after.elements))
    return [
        (not ratings or element.rating == after.elements[matches[index]].rating) if index in matches else None
        for index, element in enumerate(kept)
    ]


def _reword(paragraph: str, random: Random) -> str:
    """Each sentence gets a new opening, and loses about one word in ten."""
    sentences = []
    for sentence in re.split(r"(?<=[.!?])\s+", paragraph):
        *words, last = sentence.split()
        sentences += [random.choice(_OPENERS), *(word for word in words if random.random() > 0.1), last]
    return " ".join(filter(None, sentences))


def _slip(word: str, random: Random) -> str:
    return swap_letters(word, random) if random.random() < 0.2 else word
