"""Fitting the model of extents to labelled excerpts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yinyi.mining.mention import TYPES, Mention
from yinyi.mining.whole_names.extents import Choices, ExtentModel
from yinyi.mining.whole_names.model import Knowledge
from yinyi.mining.whole_names.survey import Survey
from yinyi.text.folding import latin_form, native_form
from yinyi.training.choice import fit_choice
from yinyi.training.miner.acceptance import Contests, fit_network
from yinyi.training.whole_names.sources import Excerpt

UNLABELLED = -2
"""In `Lessons.types`, beside -1 for a wrong candidate."""


@dataclass(frozen=True)
class Lessons:
    """The candidates of labelled excerpts."""

    survey: Survey
    types: NDArray[np.int64]
    """For a right candidate, its place in `TYPES`."""
    sources: NDArray[np.str_]

    @classmethod
    def of(cls, excerpts: Sequence[Excerpt], mentions: Sequence[Sequence[Mention]], knowledge: Knowledge) -> Self:
        survey = Survey.of([excerpt.text for excerpt in excerpts], mentions, knowledge)
        assert survey
        found, text = survey.found, survey.found.text
        types = np.full(len(found.site), UNLABELLED)
        numbers = text.starts.searchsorted(found.start, "right") - 1
        groups = found.sites["group"][found.site]
        for rows in np.split(np.arange(len(groups)), np.flatnonzero(np.diff(groups)) + 1):
            excerpt, offset = excerpts[numbers[rows[0]]], text.starts[numbers[rows[0]]]
            if not excerpt.only or excerpt.only[0] < groups[rows[0]] - offset <= excerpt.only[1]:
                spans = zip(*(edge.tolist() for edge in survey.spans(rows)[1:]), strict=True)
                types[rows] = _judged(excerpt, [(text.text[a:b], text.text[c:d]) for a, b, c, d in spans])
        return cls(survey, types, np.array([excerpt.source for excerpt in excerpts])[numbers])

    def of_sources(self, sources: Sequence[str]) -> Self:
        return replace(self, types=np.where(np.isin(self.sources, sources), self.types, UNLABELLED))

    def answers(self) -> NDArray[np.int64]:
        """The shortest right candidate of each group that has one."""
        right = np.flatnonzero(self.types >= 0)
        groups = self.survey.found.sites["group"][self.survey.found.site[right]]
        return right[np.unique(groups, return_index=True)[1]]


def _judged(excerpt: Excerpt, pairs: list[tuple[str, str]]) -> list[int]:
    right = {
        (latin_form(latin), native_form(native)): TYPES.index(name.type)
        for name in excerpt.names
        for latin in name.latins
        for native in name.natives
    }
    types = [right.get((latin_form(latin), native_form(native)), -1) for latin, native in pairs]
    # A name whose extent is out of reach says nothing about the others.
    named = [*excerpt.undecided, *(latin for name in excerpt.names for latin in name.latins)]
    is_named = not _words(" ".join(named)).isdisjoint(_words(pairs[0][0]))
    return [UNLABELLED] * len(pairs) if max(types) < 0 and is_named else types


def _words(latin: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", latin.lower()))


def fit_extents(lessons: Lessons) -> ExtentModel:
    survey, rows = lessons.survey, np.flatnonzero(lessons.types != UNLABELLED)
    names = [*survey.evidence.of_sites, *survey.evidence.of_candidates]
    firsts = np.unique(survey.found.sites["group"][survey.found.site[rows]], return_index=True)[1]
    features, bounds = survey.features(names, rows).T.copy(), np.append(firsts, len(rows))
    contests = Contests(names, features, lessons.types[rows] >= 0, bounds, firsts, np.ones(len(firsts)))
    return ExtentModel(fit_network(contests), calibration=np.array([1.0, 0, 0]))


def calibration(lessons: Lessons, held_out: Sequence[Choices]) -> NDArray[np.float64]:
    """From the choices of networks that had not seen those groups."""
    candidates, odds = (np.concatenate(arrays) for arrays in zip(*held_out, strict=True))
    return fit_choice(odds, np.arange(len(odds)), lessons.types[candidates] >= 0)
