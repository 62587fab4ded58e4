"""The four versions of an essay that keep only its topic words, or only the others."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from math import log

from textblob.en import parser

from suasion.terms import FUNCTION_WORDS
from suasion_training.corpora.essay import LabelledEssay

MASKINGS = ("structure-only-dummy", "structure-only-pos", "topic-only-dummy", "topic-only-pos")
_WORD = re.compile(r"\w+(?:'\w+)*")


def topic_words(essays: Sequence[LabelledEssay], count: int) -> dict[str, frozenset[str]]:
    """Each prompt's words of highest tf-idf, where a prompt's essays are one document."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for essay in essays:
        counts[essay.prompt].update(word for word in _WORD.findall(essay.text.lower()) if word not in FUNCTION_WORDS)
    spread = Counter(word for own in counts.values() for word in own)
    weights = {
        prompt: Counter({word: uses * log(len(counts) / spread[word]) for word, uses in own.items()})
        for prompt, own in counts.items()
    }
    return {prompt: frozenset(word for word, _ in (+own).most_common(count)) for prompt, own in weights.items()}


def mask(text: str, masking: str, topic: Set[str]) -> str:
    """Punctuation and the number of words stay, and so do the labels."""
    tags = iter(parser.find_tags(_WORD.findall(text)))

    def masked(_: re.Match[str]) -> str:
        word, tag = next(tags)
        if (word.lower() in topic) == masking.startswith("topic-only"):
            return str(word)
        return f"[{tag}]" if masking.endswith("pos") else "dummy"

    return _WORD.sub(masked, text)
