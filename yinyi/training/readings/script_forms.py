"""Build `text/data/script_forms.tsv` from OpenCC's character tables."""

import unicodedata
from collections import defaultdict

from opencc import OpenCC

from yinyi.phonology import FACTS
from yinyi.text.facts import TEXT_FACTS, fact_rows
from yinyi.training.readings.unihan import standard_characters, unihan

HEADER = """\
# Written by `python -m yinyi.training.readings` from OpenCC's character tables (Apache-2.0) and name_forms.tsv.
# simplified	traditional, where names use another form	other forms
"""


def write_script_forms() -> None:
    rules = dict(fact_rows("name_forms", FACTS))
    preferred = {pair[0]: pair[1] for pair in rules["prefer"].split()}
    to_taiwan = OpenCC("s2tw")
    lines = []
    for simplified, forms in sorted(_forms(rules["variant"].split()).items()):
        traditional = preferred.get(simplified) or to_taiwan.convert(simplified)
        if simplified in rules["keep"] or traditional not in forms:
            traditional = ""
        others = "".join(form for form in forms if form != traditional)
        lines.append(f"{simplified}\t{traditional}\t{others}".rstrip() + "\n")
    (TEXT_FACTS / "script_forms.tsv").write_text(HEADER + "".join(lines), encoding="utf-8")


def _forms(variants: list[str]) -> dict[str, list[str]]:
    listed = {form: group[0] for group in variants for form in group[1:]}
    simplify, from_japan, from_hong_kong, from_taiwan = map(OpenCC, ("t2s", "jp2t", "hk2t", "tw2t"))
    mainland = unihan("OtherMappings")["kTGH"]

    def step(character: str) -> str:
        if character in listed:
            return listed[character]
        simplified: str = simplify.convert(unicodedata.normalize("NFC", character))
        if simplified != character or character in mainland:
            return simplified
        # 欠, 芸 and 弁 are Japanese forms of other characters, but Chinese characters in their own right.
        regions = [from_hong_kong, from_taiwan] + ([] if character in standard_characters() else [from_japan])
        return next((form for region in regions if (form := region.convert(character)) != character), character)

    forms = defaultdict(list)
    for character in unihan("IRGSources")["kTotalStrokes"]:
        if character > "\uffff" and character not in unihan("Readings")["kMandarin"] and character not in listed:
            continue
        chain = [character]
        while (following := step(chain[-1])) not in chain:
            chain.append(following)
        # Tables that disagree make a cycle, whose members must all fold to the same one.
        folded = min(chain[chain.index(following) :], key=lambda form: (form not in mainland, form))
        if folded != character:
            forms[folded].append(character)
    return forms
