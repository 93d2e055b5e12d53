"""The doubtful spellings of some Chinese texts: another region's, a near miss of a name, or one of two for a name."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from yinyi.lexicons.style.flags import NEAR_MISS, TWO_SPELLINGS, Doubt
from yinyi.lexicons.style.rendering import Renderer
from yinyi.lexicons.style.spellings.near_misses import near_miss
from yinyi.lexicons.style.spellings.regional import not_preferred, of_another_region
from yinyi.lexicons.style.spellings.rivals import Rivals
from yinyi.lexicons.style.spellings.spelling import Advice, Spelling, spellings_of
from yinyi.lexicons.style.spellings.support import VOUCHED, Support
from yinyi.recognition.known import known_names
from yinyi.recognition.referent import Referent
from yinyi.text.folding import fold_script, to_traditional
from yinyi.text.scripts import HANS, han_script, script_in_region


def doubtful_spellings(
    texts: Sequence[str], referents: Sequence[Sequence[Referent]], renderer: Renderer, vouched: Sequence[str]
) -> list[list[Doubt]]:
    """For each text. `vouched` has more spellings that a near miss may be meant for."""
    spellings = list(spellings_of(texts, referents))
    support = Support(spellings, renderer, vouched)
    doubts: list[list[Doubt]] = [[] for _ in texts]
    for spelling, advice in _advice(spellings, support).items():
        better = _as_written(advice.better, spelling, texts[spelling.text], support)
        doubts[spelling.text] += [Doubt(start, end, better, *advice[1:]) for _, start, end in spelling.places]
    return [sorted(each, key=lambda doubt: doubt.start - doubt.end) for each in doubts]


def _advice(spellings: list[Spelling], support: Support) -> dict[Spelling, Advice]:
    found, rivals = dict[Spelling, Advice](), Rivals(support)
    for each in (spelling for spelling in spellings if support.of(spelling.form) < VOUCHED):
        if advice := _for_the_readers(each, support) or rivals.advice(each) or near_miss(each, support):
            found[each] = advice
    # What is itself to be changed is no model for another spelling.
    final = {(each.text, each.form): advice.better for each, advice in found.items()}
    for each, advice in found.items():
        better = final.get((each.text, advice.better), advice.better)
        meant = Spelling(fold_script(better), each.text, each.type, [], each.glosses, each.is_given_name)
        # A slip in another region's spelling is mended to this region's.
        is_open = advice.reason in (NEAR_MISS, TWO_SPELLINGS) and support.of(meant.form) < VOUCHED
        own = _for_the_readers(meant, support) if is_open else None
        found[each] = advice._replace(better=own.better if own else better)
    return found


def _for_the_readers(spelling: Spelling, support: Support) -> Advice | None:
    return not_preferred(spelling, support) or of_another_region(spelling, support)


def _as_written(better: str, spelling: Spelling, text: str, support: Support) -> str:
    """The better spelling as the same text has it, or else in that text's script."""
    form = fold_script(better)
    if own := support.in_text.get((form, spelling.text)):
        return text[own.places[0].start : own.places[0].end]
    if (_script(text) or script_in_region(support.region or "")) == HANS:
        return form
    listed = (each.traditional for _, each in known_names().by_native(form))
    return better if better != form else next(listed, to_traditional(form))


@lru_cache(1)
def _script(text: str) -> str | None:
    """That of most of a text's characters."""
    scripts = Counter(filter(None, map(han_script, set(text[:5000]))))
    return max(scripts, key=scripts.__getitem__, default=None)
