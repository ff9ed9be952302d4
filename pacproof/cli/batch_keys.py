"""Keys of a batch line that would be passed over, though the author meant them to count."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from typing import Any

from pacproof.proofs.model.errors import TheoremError

_SYNONYMS = {
    "id": "identifier",
    "claim": "goal statement conclusion conclude formula prove inequality expression expr",
    "assume": "assumption assuming given hypothesis hyp premise condition constraint precondition "
    "suppose require where when if",
    "vars": "var variable kinds types sorts let declare declaration decl symbol integer int",
}
_MEANT = {word: key for key, words in _SYNONYMS.items() for word in (key, *words.split())}
_LONGEST = 40


class Object(dict[str, Any]):
    """A JSON object that remembers the keys for which a later value replaced another."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.repeated = [
            key for key, value in pairs if self[key] is not value and self[key] != value
        ]


def check_unrepeated(line: Object) -> None:
    """Either value may be the one that was meant, so no verdict is safe."""
    if repeated := [key for key in line.repeated if key in _SYNONYMS]:
        raise TheoremError(f'"{repeated[0]}" is given twice: keep one')
    if isinstance(kinds := line.get("vars"), Object) and kinds.repeated:
        raise TheoremError(f'"vars" declares {kinds.repeated[0]} twice')


def mistyped(line: Object) -> Iterator[str]:
    """A warning for each key that is nearly a known one, or says the same in another word."""
    for key in line:
        meant = key not in _SYNONYMS and len(key) <= _LONGEST and _meant(key)
        # Beside a claim, a "statement" is a remark. Beside hypotheses, a "given" is one more.
        if meant and (meant in ("assume", "vars") or meant not in line or _is_like(key, meant)):
            quoted = json.dumps(key, ensure_ascii=False)
            yield f'the key {quoted} is ignored: did you mean "{meant}"?'


@cache
def _meant(key: str) -> str:
    word = _letters(key)
    if found := _MEANT.get(word) or _MEANT.get(word.removesuffix("s")):
        return found
    # A short word is one letter away from too many others.
    long = [known for known in _MEANT if len(known) > 6]
    near = [known for known in _SYNONYMS if _is_like(key, known)]
    near += get_close_matches(word, long, n=1, cutoff=0.8)
    return _MEANT[near[0]] if near else ""


def _is_like(key: str, known: str) -> bool:
    """Whether they differ by a slip: a letter added, lost or changed, or letters out of order."""
    word = _letters(key)
    return sorted(word) == sorted(known) or (
        len(known) > 2 and word[:1] == known[0] and bool(get_close_matches(word, [known], 1, 0.75))
    )


def _letters(key: str) -> str:
    return re.sub(r"[\W\d_]", "", key.casefold())
