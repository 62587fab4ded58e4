"""Trains and tests the paper's six systems."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import joblib
import torch
from torch import Tensor
from torch.nn import functional

from suasion_training.corpora.brat import BratEssay
from suasion_training.descent import make_accelerator
from suasion_training.studies.alzaidee.arguments import Argument, Form, build_arguments
from suasion_training.studies.alzaidee.networks import FineTuned, Hbm, Lstm, Scorer, Vectors
from suasion_training.studies.alzaidee.paraphrases import paraphrase
from suasion_training.studies.alzaidee.splits import Accuracy, Fold, accuracy, folds_of
from suasion_training.studies.config import AlzaideeConfig, EncoderConfig, FineTuning, Head
from suasion_training.studies.encoders import frozen_vectors
from suasion_training.studies.fitting import fit, predict

FINE_TUNED = "longformer"
SYSTEMS = ("hbm", FINE_TUNED, "long-lstm", "long-lstm-tag", "rob-lstm", "rob-lstm-tag")
_ENCODING_BATCH = 16
# Hundreds of inputs with a spread of 1 would saturate the LSTM's gates.
_INPUT_SPREAD = 0.1


@dataclass(frozen=True)
class Trial:
    """All that one cell of the table depends on, and so its key among the finished work."""

    system: str
    arguments: Sequence[Argument]
    paraphrased: Sequence[Argument]
    settings: Head | FineTuning
    encoder: EncoderConfig
    folds: Sequence[Fold]


def measure_system(
    system: str, essays: Sequence[BratEssay], form: Form, config: AlzaideeConfig, run: Path, *, paraphrases: bool
) -> list[list[Accuracy]]:
    """For each split, each fold's accuracy on the test essays."""
    cache, rewording = joblib.Memory(run, verbose=0).cache, config.paraphrasing
    texts = [text for essay in essays for text in essay.component_texts]
    seeds = range(rewording.count if paraphrases else 0)
    rewordings = [cache(paraphrase)(rewording.model, rewording.prefix, texts, seed) for seed in seeds]
    arguments = build_arguments(essays, form)
    paraphrased = [argument for reworded in rewordings for argument in build_arguments(essays, form, reworded)]
    settings: Head | FineTuning = config.hbm if system == "hbm" else config.lstm
    encoder = config.longformer if system.startswith("long-") else config.roberta
    splits, folds = config.splits, config.folds
    if system == FINE_TUNED:
        settings = config.fine_tuning
        encoder, splits, folds = settings.encoder, settings.splits, settings.folds
    trials = (
        Trial(system, arguments, paraphrased, settings, encoder, folds_of(len(essays), split, config.folds)[:folds])
        for split in range(splits)
    )
    return [cache(_run_trial, ignore=["run"])(trial, run) for trial in trials]


def component_vectors(encoder: EncoderConfig, texts: Sequence[str], run: Path) -> dict[str, Tensor]:
    """Each component, encoded on its own."""
    distinct = sorted(set(texts))
    vectors = joblib.Memory(run, verbose=0).cache(frozen_vectors)(encoder, [[t] for t in distinct], _ENCODING_BATCH)
    return {text: vector[0].float() for text, vector in zip(distinct, vectors, strict=True)}


def _argument_vectors(trial: Trial, run: Path) -> Vectors:
    vectors: dict[tuple[str, ...], Tensor] = {}
    for arguments in filter(None, (trial.arguments, trial.paraphrased)):
        texts = [argument.texts for argument in arguments]
        if trial.system.startswith("long-"):
            in_one_pass = joblib.Memory(run, verbose=0).cache(frozen_vectors)(trial.encoder, texts, _ENCODING_BATCH)
            vectors |= zip(texts, in_one_pass, strict=True)
        else:
            alone = component_vectors(trial.encoder, list(chain.from_iterable(texts)), run)
            vectors |= {parts: torch.stack([alone[part] for part in parts]) for parts in texts}
    return vectors


def _standardised(vectors: Vectors, training: Sequence[Argument]) -> Vectors:
    """A few dimensions dominate a frozen RoBERTa's vectors, and would drown the rest."""
    spread, middle = torch.std_mean(torch.cat([vectors[argument.texts] for argument in training]).float(), 0)
    device = make_accelerator().device
    return {texts: (_INPUT_SPREAD * (own - middle) / (spread + 1e-4)).to(device) for texts, own in vectors.items()}


def _run_trial(trial: Trial, run: Path) -> list[Accuracy]:
    vectors = _argument_vectors(trial, run) if isinstance(trial.settings, Head) else {}
    return [_run_fold(trial, fold, vectors, run) for fold in trial.folds]


def _run_fold(trial: Trial, fold: Fold, vectors: Vectors, run: Path) -> Accuracy:
    training = [argument for argument in (*trial.arguments, *trial.paraphrased) if argument.essay in fold.training]
    settings, checkpoints = trial.settings, None
    torch.manual_seed(0)
    network: Scorer
    if isinstance(settings, FineTuning):
        network, checkpoints = FineTuned(settings), run / "checkpoints" / str(joblib.hash((trial, fold)))
    elif trial.system == "hbm":
        network = Hbm(_standardised(vectors, training), settings)
    else:
        network = Lstm(_standardised(vectors, training), settings, is_tagging=trial.system.endswith("-tag"))
    network.to(make_accelerator().device)

    def root_scores(batch: Sequence[Argument]) -> list[Tensor]:
        return [scores[argument.root] for scores, argument in zip(network(batch), batch, strict=True)]

    def loss(batch: Sequence[Argument]) -> Tensor:
        if network.scores_each_component:
            found, true = torch.cat(network(batch)), [score for argument in batch for score in argument.scores]
        else:
            found, true = torch.stack(root_scores(batch)), [argument.scores[argument.root] for argument in batch]
        return functional.l1_loss(found, found.new_tensor(true))

    def accuracy_on(essays: Sequence[int]) -> Accuracy:
        arguments = [argument for argument in trial.arguments if argument.essay in essays]
        found = predict(root_scores, arguments, settings.fitting.batch)
        return accuracy([float(score) for score in found], [argument.scores[argument.root] for argument in arguments])

    fit(network, training, loss, lambda: accuracy_on(fold.development).error, settings.fitting, checkpoints)
    return accuracy_on(fold.test)
