"""From the uses of spellings to those of entries: 萊斯 is shared between Rice and Price as their glosses are."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection, Engine, bindparam, or_, select, update

from yinyi.db.engine.bulk import among
from yinyi.db.engine.transactions import advance_clock, writing
from yinyi.db.identity import entry_id
from yinyi.db.lexicon.uses import uses_by_month, uses_by_region
from yinyi.db.lexicon.verdicts import remember_states
from yinyi.db.schema import entries
from yinyi.established.near import sound_keys
from yinyi.established.table import established_names
from yinyi.lexicons.build.pooling import add_unseen
from yinyi.lexicons.entry import ABSENT, DOUBTFUL, MINED, SUGGESTED, SURE, TRUSTED, Entry
from yinyi.lexicons.regions import format_regions, parse_regions
from yinyi.lexicons.uses.counted_spellings import IS_COUNTED, Unglossed, undotted, unglossed_spellings, usually_means
from yinyi.text.folding import latin_form, native_form
from yinyi.text.splitting import name_words

COMMON = 3
"""In how many documents a spelling that is never glossed must stand, to be offered as a variant."""
_ROMANISED = ("mandarin", "cantonese", "hokkien", "japanese", "korean")
_FAMOUS = 15
_SELDOM_GLOSSED = 5
_LIKELY_BEARERS = 2
_SHORT, _USES_A_GLOSS = 3, 2

Counts = Mapping[str, int]
"""Documents by region. Those of no known region are under the empty string."""


class Overtaking(NamedTuple):
    latin: str
    region: str | None
    """None if it is so in all regions together."""
    native: str
    uses: int
    former: str
    former_uses: int


class _Row(NamedTuple):
    id: int
    language: str
    latin: str
    native: str
    latin_form: str
    native_form: str
    status: str
    origin: str
    kind: str
    types: str
    score: float
    glosses: int
    uses: int
    use_regions: str
    is_counted: bool


def share_uses(engine: Engine, unglossed: Sequence[Unglossed] | None = None) -> list[Overtaking]:
    """Bring the entries' uses up to date with the stored counts. Returns the spellings that have taken the lead."""
    with writing(engine, durable=False) as connection:
        totals: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for spelling, region, documents in uses_by_region(connection):
            totals[spelling][region] = documents
        if unglossed is None:
            unglossed = unglossed_spellings(connection) if totals else []
        common = (each for each in unglossed if sum(totals.get(undotted(each.native), {}).values()) >= COMMON)
        offered = {entry_id("zh", *each): each for each in common if usually_means(each)}
        _offer(connection, offered)

        rows, shares = _rows(connection, totals), dict[int, Counts]()
        sharing = defaultdict(list)
        for row in rows:
            if row.is_counted or (row.id in offered and row.status == SUGGESTED):
                sharing[undotted(row.native)].append(row)
        for spelling, group in sharing.items():
            shares.update(_shares(group, totals.get(spelling, {})))
            shares.update((row.id, _capped(row, shares[row.id])) for row in group)
        now = {row.id: _with_uses(row, shares.get(row.id, {})) for row in rows}
        _save(connection, [now[row.id] for row in rows if now[row.id] != row])
    return list(_overtakings(rows, now))


def monthly_uses(connection: Connection, entry: Entry) -> list[tuple[str, str, int]]:
    """An entry's documents by month (2024-11) and region, in order. Either is empty where it is not known."""
    found = uses_by_month(connection, undotted(entry.native))
    parts = _apportioned(entry.uses, [documents for _, _, documents in found])
    return [(month, region, part) for (month, region, _), part in zip(found, parts, strict=True) if part]


def _offer(connection: Connection, offered: Mapping[int, Unglossed]) -> None:
    """Make these pairs the suggested ones, apart from those that have evidence of their own."""
    has_none = entries.c["count"] == 0
    query = select(entries.c.id, entries.c.mined_status, has_none)
    held = connection.execute(
        query.where(among(connection, entries.c.id, offered) | (entries.c.mined_status == SUGGESTED))
    )
    statuses = {id: status if is_bare else None for id, status, is_bare in held}
    changes = {
        SUGGESTED: [id for id in offered if statuses.get(id, ABSENT) == ABSENT],
        ABSENT: [id for id, status in statuses.items() if status == SUGGESTED and id not in offered],
    }
    if not any(changes.values()):
        return
    now = advance_clock(connection)
    add_unseen(connection, {id: ("zh", *offered[id]) for id in offered.keys() - statuses.keys()}, now, None)
    for status, ids in changes.items():
        changing = among(connection, entries.c.id, ids)
        remember_states(connection, changing, now)
        connection.execute(update(entries).where(changing).values(mined_status=status, changed_at=now))
        connection.execute(update(entries).where(changing, entries.c.verdict.is_(None)).values(status=status))


def _rows(connection: Connection, totals: Mapping[str, Counts]) -> list[_Row]:
    is_used = among(connection, entries.c.native_form, set(map(native_form, totals)))
    columns = (entries.c["count" if name == "glosses" else name] for name in _Row._fields[:-1])
    query = select(*columns, IS_COUNTED).where(or_(is_used, entries.c.uses > 0)).order_by(entries.c.id)
    return list(map(_Row._make, connection.execute(query)))


def _with_uses(row: _Row, counts: Counts) -> _Row:
    regions = format_regions({region: count for region, count in counts.items() if region and count})
    return row._replace(uses=sum(counts.values()), use_regions=regions)


def _save(connection: Connection, changed: list[_Row]) -> None:
    if changed:
        now = advance_clock(connection)
        remember_states(connection, among(connection, entries.c.id, [row.id for row in changed]), now)
        values = [{"entry": row.id, "uses": row.uses, "use_regions": row.use_regions} for row in changed]
        connection.execute(update(entries).where(entries.c.id == bindparam("entry")).values(changed_at=now), values)


def _shares(rows: list[_Row], counts: Counts) -> Iterator[tuple[int, Counts]]:
    """Each entry's part of a spelling's documents. A name's entries all get its part, but its bearers share it."""
    names = _names_among(rows)
    weights = [max(map(_weight, name)) for name in names]
    if sum(counts.values()) > _SELDOM_GLOSSED * (1 + sum(weights)):
        _favour_the_famous(names, weights)
    for name, part in zip(names, _parts(counts, weights), strict=False):
        shares = dict.fromkeys((row.id for row in name), part)
        if bearers := _bearers_among(name):
            of_bearers = _weights_of_bearers(bearers, name, sum(part.values()))
            for bearer, own in zip(bearers, _parts(part, of_bearers), strict=False):
                shares |= dict.fromkeys((row.id for row in bearer), own)
        yield from shares.items()


def _parts(counts: Counts, weights: Sequence[float]) -> list[Counts]:
    """Each region is shared in turn, from what each taker still has due, so that both sums come out whole."""
    if len(weights) == 1:
        return [counts]
    due, parts = _apportioned(sum(counts.values()), weights), {}
    for region in sorted(counts):
        parts[region] = _apportioned(counts[region], due)
        due = [left - taken for left, taken in zip(due, parts[region], strict=True)]
    return [{region: parts[region][number] for region in counts} for number in range(len(weights))]


def _bearers_among(name: list[_Row]) -> list[list[_Row]]:
    """The people whom one surname stands for: 約翰遜 is Boris Johnson and Mike Johnson, and Joe is Joseph."""
    bearers: list[tuple[set[str], list[_Row]]] = []
    for row in name:
        if " " in row.latin and row.origin == "foreign" and row.types.startswith("person"):
            keys = _bearer_keys(row.latin)
            if not (bearer := next((each for each in bearers if each[0] & keys), None)):
                bearers.append(bearer := (set(), []))
            bearer[0].update(keys)
            bearer[1].append(row)
    return [members for _, members in bearers]


def _bearer_keys(latin: str) -> set[str]:
    return {latin_form(word)[:2] for word in latin.split()[:-1]}


def _weights_of_bearers(bearers: list[list[_Row]], name: list[_Row], documents: int) -> list[float]:
    """Their glosses, and last the weight of those that have no entry. The famous are used far more than glossed."""
    weights, native = [max(map(_weight, bearer)) for bearer in bearers], bearers[0][0].native
    known = established_names().by_native(native)
    listed = [(each, form) for each, form in known if " " in each.latin and each.fame >= _FAMOUS]
    is_famous = False
    for number, rows in enumerate(bearers):
        theirs = [each for row in rows for each in established_names().by_latin(row.latin)[:1]]
        for _, form in (each for each in listed[:_LIKELY_BEARERS] if each[0] in theirs):
            weights[number], is_famous = weights[number] + sum(form.documents) / _SELDOM_GLOSSED, True
    if is_famous:
        return weights
    # A surname that is glossed alone, or that the table has, is mostly others': few uses of 華爾 are Louisa Wall.
    alone = max((row.glosses for row in name if " " not in row.latin), default=0)
    others = alone - sum(row.glosses for bearer in bearers for row in bearer)
    is_common = bool(known) and documents > _SELDOM_GLOSSED * (1 + sum(weights))
    return [*weights, max(others, is_common * (documents / _SELDOM_GLOSSED - sum(weights)), 0)]


def _capped(row: _Row, counts: Counts) -> Counts:
    """An unsure pair or a short translation that nothing confirms is mostly something else: 大西洋, The Atlantic."""
    most = _USES_A_GLOSS * row.glosses
    is_personal = row.types.startswith("person") and len(row.native) == _SHORT
    is_short_translation = row.kind != "sound" and len(row.native) <= _SHORT and not is_personal
    if row.status not in (MINED, DOUBTFUL) or not (is_short_translation or row.score < SURE):
        return counts
    if sum(counts.values()) <= most:
        return counts
    for name in established_names().by_latin(row.latin)[:1]:
        if (form := name.form_of(row.native)) and (form.sources != ("press",) or name.fame >= _FAMOUS):
            return counts
    return dict(zip(sorted(counts), _apportioned(most, [counts[region] for region in sorted(counts)]), strict=True))


def _weight(row: _Row) -> float:
    return max(row.glosses, 1) * (row.score if row.status == DOUBTFUL else 1)


def _favour_the_famous(names: list[list[_Row]], weights: list[float]) -> None:
    """The famous are seldom glossed, so their use in the table's press counts too, even if the lexicon lacks them.

    Otherwise a village that is glossed once would get half of 巴黎.
    """
    for name, form in established_names().by_native(names[0][0].native)[:1]:
        theirs = {key for latin in (name.latin, *name.aliases) for key in _word_keys(latin)}
        alike = (number for number, rows in enumerate(names) if any(theirs & _word_keys(row.latin) for row in rows))
        # 日本 is the same name as Nippon and as Japan.
        same = (
            number for number, rows in enumerate(names) if _is_abbreviation(rows[0]) or rows[0].origin in _ROMANISED
        )
        number = next(alike, next(same, len(names)))
        if name.fame >= _FAMOUS:
            weights += [0] * (number == len(names))
            weights[number] += sum(form.documents) / _SELDOM_GLOSSED


def _names_among(rows: list[_Row]) -> list[list[_Row]]:
    """Entries are one name if they share a word, romanise the same characters, or one is an abbreviation."""
    if len(rows) == 1:
        return [rows]
    names: list[tuple[set[str], list[_Row]]] = []
    for row in sorted(rows, key=lambda row: (_is_abbreviation(row), -_weight(row), row.id)):
        keys = _word_keys(row.latin) | ({""} if row.origin in _ROMANISED else set())
        name = next((each for each in names if each[0] & keys or _is_abbreviation(row)), None)
        if name is None:
            names.append(name := (set(), []))
        name[0].update(keys)
        name[1].append(row)
    return [members for _, members in names]


def _is_abbreviation(row: _Row) -> bool:
    return row.latin.isupper() and (row.kind != "sound" or len(row.latin) <= _SHORT)


@lru_cache(1 << 16)
def _word_keys(latin: str) -> set[str]:
    """The first and last words of a name and the whole of it, by sound, so that Zelensky and Zelenskiy are one."""
    words = name_words(latin) or [latin]
    return set(sound_keys([latin_form(words[-1]), latin_form(words[0]), latin_form(latin)])) - {""}


def _apportioned(total: int, weights: Sequence[float]) -> list[int]:
    """Whole parts of a total, by the largest remainders."""
    scale = total / sum(weights) if any(weights) else 0
    parts = [int(weight * scale) for weight in weights]
    by_remainder = sorted(range(len(parts)), key=lambda number: parts[number] - weights[number] * scale)
    for number in by_remainder[: total - sum(parts) if scale else 0]:
        parts[number] += 1
    return parts


def _overtakings(before: list[_Row], after: Mapping[int, _Row]) -> Iterator[Overtaking]:
    names = defaultdict(list)
    for row in before:
        if row.status in (*TRUSTED, SUGGESTED):
            names[row.language, row.latin_form].append(row)
    for rows in names.values():
        if len(rows) > 1 and any(row.uses for row in rows):
            then, now = _tallies(rows), _tallies([after[row.id] for row in rows])
            written = {row.native_form: row.native for row in sorted(rows, key=lambda row: after[row.id].uses)}
            told = set()
            for region in sorted(then.keys() & now.keys(), key=lambda region: region or ""):
                former, leader = (max(sorted(tally[region]), key=tally[region].__getitem__) for tally in (then, now))
                uses, former_uses = now[region][leader], now[region][former]
                if uses > former_uses and then[region][former] > then[region][leader] and (leader, former) not in told:
                    told.add((leader, former))
                    yield Overtaking(rows[0].latin, region, written[leader], uses, written[former], former_uses)


def _tallies(rows: list[_Row]) -> dict[str | None, Counter[str]]:
    """The uses of each spelling, both its scripts together: in all, and in each region."""
    tallies: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    for row in rows:
        for region, uses in ((None, row.uses), *parse_regions(row.use_regions).items()):
            tallies[region][row.native_form] += uses
    return tallies
