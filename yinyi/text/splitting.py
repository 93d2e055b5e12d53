"""Cutting a name into its words."""

import re

from yinyi.text.characters import HYPHENS, NAME_DOTS

_WORD = re.compile(rf"[^\s{re.escape(HYPHENS)}{NAME_DOTS}־=＝゠.,،/]+")


def name_words(name: str) -> list[str]:
    """The words of a name in any script: Jean-Luc Picard has three, and so has 让-吕克·皮卡尔."""
    return _WORD.findall(name)
