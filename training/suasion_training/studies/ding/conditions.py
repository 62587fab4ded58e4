"""Which essays each of the paper's conditions trains on, and what its tagger then finds in the test essays."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain, zip_longest
from pathlib import Path
from random import Random

import joblib

from suasion_training.corpora.essay import CorpusError, LabelledEssay
from suasion_training.evaluation.spans import Words, to_words
from suasion_training.studies.config import DingConfig
from suasion_training.studies.ding.maskings import MASKINGS, mask, topic_words
from suasion_training.studies.ding.tagger import Text, train_and_tag

SAME, OTHER_SMALL, ALL = "same prompt", "other prompts, small", "all prompts"
CONDITIONS = (SAME, OTHER_SMALL, "all prompts, small", "other prompts", ALL)

# Per test essay, the spans found and the raters' spans.
Tagged = list[tuple[Sequence[Words], Sequence[Words]]]


class Conditions:
    def __init__(
        self, config: DingConfig, essays: Sequence[LabelledEssay], test: Sequence[LabelledEssay], run: Path
    ) -> None:
        self._config, self._essays, self._run = config, essays, run
        shuffled = [essay for essay in Random(0).sample(essays, len(essays)) if essay.spans]
        self._training = {
            prompt: [essay for essay in shuffled if essay.prompt == prompt][: config.essays_per_prompt]
            for prompt in sorted({essay.prompt for essay in shuffled})
        }
        self.prompts = config.prompts or tuple(self._training)
        self.test = {prompt: [e for e in test if e.prompt == prompt and e.spans] for prompt in self.prompts}
        for prompt in (*self.prompts, *config.related_prompts):
            if len(self._training.get(prompt, ())) < 2 or not self.test.get(prompt):
                raise CorpusError(f'the prompt "{prompt}" must be among those tested, with essays in both files')
        if len(self._training) < 2:
            raise CorpusError("this study needs essays on two prompts or more")
        self._text = cache(self._make_text)

    def training_essays(self, condition: str, prompt: str) -> list[LabelledEssay]:
        if condition == SAME:
            return self._training[prompt]
        groups = [own for other, own in self._training.items() if other != prompt or condition.startswith("all")]
        # Each prompt in turn, so that any beginning of the list is an even sample.
        mixed = list(filter(None, chain.from_iterable(zip_longest(*groups))))
        small = sum(map(len, self._training.values())) // len(self._training)
        return Random(0).sample(kept := mixed[: small if condition.endswith("small") else None], len(kept))

    def tagged(self, condition: str, prompt: str, *, training: str = "", test: str = "", on: str = "") -> Tagged:
        """`training` and `test` name the masking of each side. `on` is the prompt to test on, if not `prompt`."""
        # One tagger answers every question that is asked of it, so it is trained once and need not be kept.
        maskings = ["", training] if training else ["", *MASKINGS] if condition in (SAME, OTHER_SMALL) else [""]
        asked = [(prompt, masking) for masking in maskings]
        if condition.startswith("all"):
            asked = [(other, "") for other in self.prompts]
        elif condition == SAME and not training:
            asked += [(other, "") for other in self._config.related_prompts if other != prompt]
        tests = [[self._text(essay, masking) for essay in self.test[other]] for other, masking in asked]
        texts = [self._text(essay, training) for essay in self.training_essays(condition, prompt)]
        work = joblib.Memory(self._run, verbose=0).cache(train_and_tag, ignore=["run"])
        index = asked.index((on or prompt, test))
        found = work(self._config.tagger, texts, tests, self._run)[index]
        return [(spans, text.spans) for spans, text in zip(found, tests[index], strict=True)]

    @cached_property
    def _topic_words(self) -> dict[str, frozenset[str]]:
        return topic_words(self._essays, self._config.topic_words)

    def _make_text(self, essay: LabelledEssay, masking: str) -> Text:
        text = mask(essay.text, masking, self._topic_words[essay.prompt]) if masking else essay.text
        return Text(text, tuple(to_words(essay.text, essay.spans)))
