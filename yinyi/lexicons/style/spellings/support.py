"""What speaks for each spelling of some texts: their own use of it, a lexicon, and the established names."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain

from yinyi.established.name import Name
from yinyi.lexicons.query.ranking import Variant
from yinyi.lexicons.style.rendering import Renderer
from yinyi.lexicons.style.spellings.nearness import near_forms
from yinyi.lexicons.style.spellings.spelling import Advice, Spelling
from yinyi.recognition.chinese.bearers import bearers_of_native
from yinyi.recognition.known import OneBearer, known_names

VOUCHED, _IN_THE_NEWS = 10_000.0, 300.0
"""The support of a spelling that a person has verified, and of a short name of the news. It is counted in documents."""
ESTABLISHED, FAMOUS = 3.0, 10.0
FAR_MORE = 8.0
ITS_OWN, NOT_ITS_OWN = 0.25, 0.12
"""The share from which a spelling is a region's own, and the part of the best one's share under which it is not."""
WELL_KNOWN = 25


class Support:
    def __init__(self, spellings: Sequence[Spelling], renderer: Renderer, vouched: Sequence[str]) -> None:
        self.region, self.counts, self.by_form = renderer.region, Counter[str](), defaultdict[str, list[Spelling]](list)
        for spelling in spellings:
            self.counts[spelling.form] += len(spelling.places)
            self.by_form[spelling.form].append(spelling)
        self.in_text = {(each.form, each.text): each for each in spellings}
        self.vouched = {form: near_forms(form, vouched) if vouched else [] for form in self.by_form}
        """For each spelling, the verified ones that are a slip away."""
        latins = {name.latin for each in spellings for name, _ in each.known[:1]}
        self._ranking = renderer.renderings([*self.by_form, *chain(*self.vouched.values()), *latins])
        self.entries = self._ranking.entries
        self.of = cache(self._documents)

    def _documents(self, form: str) -> float:
        """How many documents are known to use a spelling."""
        entries = [each for each in self.entries.get(form, ()) if not each.is_unwanted]
        if any(each.status == "verified" for each in entries):
            return VOUCHED
        return listed_support(form) + sum(each.use_in(None) for each in entries)

    def best_for(self, name: Name) -> Variant:
        return replace(self._ranking, table=OneBearer(name)).natives(name.latin)[0]

    def advice(self, spelling: Spelling, better: str, reason: str) -> Advice:
        """With the Latin name that a gloss gives for either spelling, or else the lexicon or the table."""
        other = self.in_text.get((better, spelling.text))
        glosses = sorted(spelling.glosses or (other.glosses if other else ()))
        latins = [each.latin for each in self.entries.get(better, ())] or [
            each.latin for each in bearers_of_native(better)
        ]
        return Advice(better, next(chain(glosses, latins), ""), reason)


@lru_cache(1 << 15)
def listed_support(form: str) -> float:
    """A listed spelling that the press has not used counts for more, the better known its bearer is."""
    supports = [
        _IN_THE_NEWS
        if known_names().is_news_name(name)
        else sum(each.documents) + max(each.shares) * (name.fame / 15) ** 2
        for name, each in known_names().by_native(form)
    ]
    return max(supports, default=0)
