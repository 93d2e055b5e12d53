"""`yinyi.check`: the doubtful names of a draft, by the house rules, by what is established, and by the draft itself."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from yinyi.lexicons.style.drafts import Draft, readable
from yinyi.lexicons.style.flags import Doubt, Flag, corrected, flags_in
from yinyi.lexicons.style.naming import checked_region, lexicon_spellings, opened_lexicon, referents_of
from yinyi.lexicons.style.rendering import Renderer
from yinyi.recognition.referent import Referent

if TYPE_CHECKING:
    from yinyi.lexicons.lexicon import Lexicon

__all__ = ["Flag", "check", "check_drafts", "corrected"]


def check(
    text: str,
    *,
    region: str | None = None,
    db: "str | Path | Lexicon | None" = None,
    source: str | None = None,
    markup: str = "",
) -> list[Flag]:
    """The doubtful spellings of a text. With its `source`, also the names that it lacks or gives as others.

    `db` defaults to yinyi.db, if that is there. `markup` is a file name whose ending tells the markup, such as a.srt.
    """
    draft = Draft.of(readable(text, markup), None if source is None else readable(source, markup))
    with opened_lexicon(db) as lexicon:
        return check_drafts([draft], checked_region(region), lexicon)[0]


def check_drafts(drafts: Sequence[Draft], region: str | None, lexicon: "Lexicon | None") -> list[list[Flag]]:
    """The flags of each draft. The drafts are one work, in which a name is to have one spelling."""
    ruled, vouched = _house_rules(drafts, lexicon)
    referents = [_referents(draft, lexicon, vouched) for draft in drafts]
    spelt = _spelling_doubts(drafts, referents, region, lexicon, vouched)
    flags = []
    for draft, own, by_rule, by_spelling in zip(drafts, referents, ruled, spelt, strict=True):
        doubts = [*by_rule, *by_spelling]
        if draft.source:
            from yinyi.lexicons.style.source.faults import misrendered

            given = referents_of(draft.source, "latin" if draft.side == "native" else "native", lexicon)
            doubts += misrendered(draft, own, given, region, lexicon, doubts)
        flags.append(flags_in(draft.text, doubts))
    return flags


def _house_rules(drafts: Sequence[Draft], lexicon: "Lexicon | None") -> tuple[list[list[Doubt]], list[str]]:
    """What breaks the lexicon's rules in each draft, and the verified spellings that a slip may be meant for."""
    if lexicon is None:
        return [[] for _ in drafts], []
    from yinyi.db.engine.transactions import snapshot
    from yinyi.lexicons.style.house_style import HouseStyle
    from yinyi.lexicons.style.rules import verified_spellings

    with snapshot(lexicon.engine) as connection:
        style = HouseStyle(connection)
        return [style.doubts(draft.text.text) for draft in drafts], verified_spellings(connection)


def _referents(draft: Draft, lexicon: "Lexicon | None", vouched: Sequence[str]) -> list[Referent]:
    if draft.side == "latin":
        return referents_of(draft.own, draft.side, lexicon)
    from yinyi.recognition.chinese.finder import chinese_referents

    return chinese_referents(draft.own, lexicon_spellings(draft.own, lexicon), misspelt=vouched)


def _spelling_doubts(
    drafts: Sequence[Draft],
    referents: Sequence[list[Referent]],
    region: str | None,
    lexicon: "Lexicon | None",
    vouched: Sequence[str],
) -> list[list[Doubt]]:
    found: dict[int, list[Doubt]] = {}
    if chinese := [at for at, draft in enumerate(drafts) if draft.side == "native"]:
        from yinyi.lexicons.style.spellings.advice import doubtful_spellings

        texts, own = [drafts[at].own for at in chinese], [referents[at] for at in chinese]
        found |= zip(chinese, doubtful_spellings(texts, own, Renderer("native", region, lexicon), vouched), strict=True)
    if english := [at for at, draft in enumerate(drafts) if draft.side == "latin"]:
        from yinyi.lexicons.style.spellings.latin import doubtful_latin_spellings

        found |= zip(english, doubtful_latin_spellings([referents[at] for at in english]), strict=True)
    return [found[at] for at in range(len(drafts))]
