"""The words and names that reading one character at a time gets wrong."""

from pypinyin.phrases_dict import phrases_dict

from yinyi.phonology.readings.characters import LONGEST_WORD, name_readings, read_name
from yinyi.phonology.romanisation.schemes import syllable_table
from yinyi.phonology.weighted_table import Distributions
from yinyi.text.folding import fold_script
from yinyi.training.readings.dictionaries import Table, cedpane_names, toneless


def irregular_words(characters: Distributions) -> Table:
    """Folded word to its pinyin. Short words go first, so a longer one is listed only where they do not settle it."""
    phrases = {word: [toneless(first) for first, *_ in pinyin] for word, pinyin in phrases_dict.items()}
    known = {fold_script(word): pinyin for word, pinyin in (cedpane_names() | phrases).items()} | name_readings("name")
    words: Table = {}
    for word in sorted(known, key=len):
        pinyin = known[word]
        usable = 2 <= len(word) == len(pinyin) <= LONGEST_WORD and set(pinyin) <= syllable_table("hanyu").keys()
        if usable and (word in name_readings("name") or read_name(word, characters, words) != pinyin):
            words[word] = {" ".join(pinyin): 1.0}
    return words
