"""`python -m yinyi.training.readings.evaluate_detection`: `detect` on lists of real names, Chinese and English."""

from collections import Counter
from collections.abc import Iterator

from yinyi.phonology.readings.characters import mandarin_readings
from yinyi.phonology.romanisation.detection import NONE, detect
from yinyi.training.readings.romanised_names import name_forms
from yinyi.training.shared_data import shared_rows

CHINESE = ("tw-roads", "tw-townships", "tw-stations", "tw-townships.tongyong", "tw-legislators", "postal")
FOREIGN = "pairs/benchmark/dict.test"


def main() -> None:
    print(f"{'list':24}{'names':>7}{'syllables right':>17}  schemes")
    for table in CHINESE:
        names = dict(_plain_names(table))
        found = {latin: detect(latin) for latin in names}
        right = sum(any(_reads(native, found[latin].syllables) for native in names[latin]) for latin in names)
        schemes = Counter(detection.scheme for detection in found.values()).most_common()
        shares = ", ".join(f"{scheme} {count / len(names):.1%}" for scheme, count in schemes)
        print(f"{table:24}{len(names):7,}{right / len(names):17.1%}  {shares}")
    foreign = [detect(row["latin"]).scheme for row in shared_rows(FOREIGN)]
    print(f"{'dict.test (foreign)':24}{len(foreign):7,}{'':17}  none {foreign.count(NONE) / len(foreign):.1%}")


def _plain_names(table: str) -> Iterator[tuple[str, set[str]]]:
    """People, and places of one word: the others hold numbers and translated words."""
    for row in shared_rows(f"pairs/romanised/{table}"):
        forms = list(name_forms(row["latin"], row["native"]))
        if forms and (table == "tw-legislators" or (len(forms[0][0]) == 1 and "," not in row["latin"])):
            yield row["latin"], {native for _, native in forms}


def _reads(native: str, syllables: tuple[str, ...]) -> bool:
    return len(native) == len(syllables) and all(map(tuple.__contains__, map(mandarin_readings, native), syllables))


if __name__ == "__main__":
    main()
