"""The habits of a paper at one link: from the link itself, its scope, and the text before it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

from pacproof.proofs.model.place import Place
from pacproof.tex.document.parts import Document, Part, Passage
from pacproof.tex.posing.question import SIGNS
from pacproof.tex.prose.relations import DEFINING
from pacproof.tex.terms.habits import COUNTS, FUNCTIONS, SORTS, Habits, Trait
from pacproof.tex.terms.stems import is_capital, letter_of, mentioned
from pacproof.tex.terms.survey import shown_by

_BARE_NORM = re.compile(r"(\s|\\(left|right|[,!]))*(\\\||\\lVert|\|\|)[^_]*\\cdot[^_]*")
_ANY_NORM = re.compile(r"\s*\\\|[^_|]*\\\|\s*")
_DEFINED_NORM = re.compile(r"\s*\\\|\s*[a-z]\s*\\\|\s*:?=\s*\\(max|sum)_\W*[ij]")
_OWN_PRODUCT = re.compile(r"\s*\\langle\s*(\\cdot|\w\s*,\s*\w\s*\\rangle\s*:?=\s*\\(frac|int))")
_POWER_OF_E = re.compile(r"(?<![A-Za-z])e\s*\^\s*(?!\{?\s*[(T*\d]|\{?\s*\\top)")
_SETTLED_HERE = {*SORTS, "function", "factor", "squared", "divisor", "inverted", "event"}
_Table = defaultdict[str, set[Any]]


class Sorts:
    def __init__(self, document: Document) -> None:
        self._owners = [part.owner for part in document.parts]
        self._anywhere: _Table = defaultdict(set)
        self._in_scope: defaultdict[int, _Table] = defaultdict(lambda: defaultdict(set))
        self._earlier: dict[int, dict[str, Trait]] = {}
        """For a scope: the sort that each of its symbols last had before it."""
        last: dict[str, Trait] = {}
        if _names_another_norm(document.passages):
            self._anywhere[""].add("other norms")
        if any(_OWN_PRODUCT.match(x.text) for x in document.passages if x.kind == "inline"):
            self._anywhere[""].add("other products")
        for passage in document.passages:
            owner = self._owners[passage.part]
            for stem, traits in (pair for x in _formulas(passage) for pair in shown_by(x).items()):
                if stem in last:
                    self._earlier.setdefault(owner, {}).setdefault(stem, last[stem])
                self._anywhere[stem] |= traits
                self._in_scope[owner][stem] |= traits
                sort = _first_sort(traits)
                if sort and not (sort == "vector" and last.get(stem) == "matrix"):
                    last[stem] = sort

    def habits(
        self,
        part: int,
        link: str,
        stems: Iterable[str],
        said: Mapping[str, set[Trait]],
        log_base: str,
    ) -> Habits:
        """`said` is what words and annotations say of some of the `stems`."""
        owner, own = self._owners[part], shown_by(link)
        scope, earlier = self._in_scope[owner], self._earlier.get(owner, {})
        table = []
        for stem in sorted(stems):
            near, far, told = (
                scope.get(stem, set()),
                self._anywhere.get(stem, set()),
                said.get(stem, set()),
            )
            traits = (near | told) - _SETTLED_HERE | far & {"variable"}
            traits |= own.get(stem, set()) & {"event"}
            sort = _first_sort(told - {"scalar"}) or _first_sort(near & {"matrix"})
            if "inverted" in far and "scalar" not in far | told:
                sort = sort or "matrix"
            if earlier.get(stem) == "matrix" and is_capital(stem) and "scalar" not in near | told:
                sort = sort or "matrix"
            sort = (
                sort
                or _first_sort(own.get(stem, ()))
                or _first_sort(told)
                or _first_sort(near)
                or earlier.get(stem)
            )
            if sort == "set" and "scalar" in near | told and not stem.startswith(r"\mathcal"):
                sort = "scalar"
            if sort in ("matrix", "set") and "divisor" in near and sort not in near | told:
                sort = "scalar"
            if sort == "set" and sort not in near | told and "factor" in own.get(stem, ()):
                sort = None
            if sort == "vector" and own.get(stem, set()) & {"squared", "vector"} == {"squared"}:
                sort = sort if "vector" in told else "scalar"
            if sort == "vector" and own.get(stem, set()) & {"divisor", "vector"} == {"divisor"}:
                sort = sort if "vector" in told else "scalar"
            traits |= {sort} - {None}
            if "function" in near | told or (
                "function" in far and ("factor" not in near or letter_of(stem) in FUNCTIONS)
            ):
                traits.add("function")
            if "factor" in near | told or ("factor" in far and "function" not in traits):
                traits.add("factor")
            is_bare = "factor" in own.get(stem, ())
            is_bare &= stem in COUNTS or not is_capital(stem)  # which may be an operator
            if "divisor" in own.get(stem, ()) and "function" not in own[stem] | told:
                is_bare = True
                traits.add("divisor")
            if is_bare and "function" in traits - told and letter_of(stem) not in FUNCTIONS:
                traits.add("bare")
            if stem in ("e", r"\pi") and traits & {"bounded", "worded", "set"}:
                traits.add("variable")
            if stem == "e" and "variable" not in own.get(stem, ()) and _POWER_OF_E.search(link):
                traits -= {"variable", "function", "vector"} - told
            table += [(stem, tuple(sorted(traits)))] if traits else []
        return Habits(tuple(table), tuple(sorted(self._anywhere.get("", ()))), log_base)


def habits_of(formulas: Sequence[str], said: Mapping[str, set[Trait]]) -> Habits:
    """Of a few formulas that stand by themselves."""
    passages = tuple(Passage("inline", latex, Place("", 1), 0) for latex in formulas)
    document = Document((), (), (), (), parts=(Part("section", "", 0, (), 0),), passages=passages)
    return Sorts(document).habits(
        0, formulas[0], frozenset().union(*map(mentioned, formulas)), said, ""
    )


def _names_another_norm(passages: Sequence[Passage]) -> bool:
    r"""Whether the text says what ``\|\cdot\|`` is, and not that it is Euclid's."""
    for place, passage in enumerate(passages):
        if passage.kind == "inline" and _DEFINED_NORM.match(passage.text):
            return True
        if passage.kind == "words" and re.search(r"\bnorms are\s*$", passage.text):
            return True
        is_written = place and re.search(r"(?i)\b(write|use)\s*$", passages[place - 1].text)
        pattern = _ANY_NORM if is_written else _BARE_NORM
        if passage.kind == "inline" and pattern.fullmatch(passage.text):
            near = " ".join(each.text for each in passages[max(place - 1, 0) : place + 4])
            if not re.search(r"(?i)euclid|(ell|\bl)\s*[_^]\s*\{?2|2\W*norm|inner.product", near):
                return True
    return False


def _first_sort(traits: Container[Any]) -> Trait | None:
    return next(filter(traits.__contains__, SORTS), None)


def _formulas(passage: Passage) -> Iterable[str]:
    if passage.kind in ("inline", "loose"):
        return [DEFINING.sub(" = ", passage.text)]
    return [latex_of(link.left, link.relation, link.right) for link in passage.links]


def latex_of(left: str, relation: str, right: str) -> str:
    return f"{left} {SIGNS.get(relation, relation.replace(':=', '='))} {right}"
