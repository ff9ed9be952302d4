"""Which symbols are random, and under which measure each mean is taken.

A symbol inside a mean or a probability may be random. It is taken for a number only if it also
stands outside, or is by custom a parameter. Means with different subscripts or conditions are of
different measures, so each has random variables of its own.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, call, scoping
from pacproof.tex.formulas.tokens import LETTERS, words
from pacproof.tex.posing.instances import under
from pacproof.tex.posing.known import is_claim
from pacproof.tex.terms.habits import COEFFICIENTS, COUNTS, INDICES, PARAMETERS, Habits
from pacproof.tex.terms.stems import INDEXED, is_capital, letter_of
from pacproof.tex.terms.symbols import (
    bound_in,
    free,
    free_texts,
    index_of,
    is_binder,
    is_measure,
    is_symbol,
    kind_of,
    number,
    placed,
    shape_of,
    stem_in,
    symbol,
)

OUTCOME = symbol("plain", r"\omega ")
"""One more argument, for a function that is random and is taken at a random point."""

_CUSTOMARY = re.compile(r"(?!\\nabla).*\b[XYZ]\b.*|\\(hat|bar|overline|tilde) .*|\\xi.*")
_DRAW = r"(\\?\w+( ')?|\\math\w+ \{ \w \})"
_LISTED = re.compile(rf"{_DRAW}( , {_DRAW})*")
_RADII = PARAMETERS | COUNTS | words("B D R W r")
_FILTRATION = re.compile(r"@0( [-+] 1)?#,|[tkn]( [-+] 1)?#")


def law_of(measure: Syntax) -> Syntax:
    return measure.args[-1].args[0]


def measures_in(*nodes: Syntax) -> list[Syntax]:
    return [part for node in nodes for part in node.walk() if is_measure(part)]


def is_plain(measure: Syntax) -> bool:
    return not stem_in(law_of(measure))


def conditions_of(measure: Syntax) -> tuple[Syntax, ...] | None:
    """Nothing, if a subscript makes it another measure. One such as t says what is known."""
    about, law = measure.args[-1], law_of(measure)
    if not about.text:
        return about.args[1:]
    timed = _FILTRATION.fullmatch(law.text.partition(" ")[2])
    return (replace(law, text=law.text.replace("$measure", "$plain history")),) if timed else None


def is_joint(*nodes: Syntax) -> bool:
    """Whether means are taken under several conditions, all of one measure."""
    measures = measures_in(*nodes)
    several = len({law_of(each) for each in measures}) > 1
    return several and all(conditions_of(each) is not None for each in measures)


def unnested(node: Syntax, outer: Syntax | None = None) -> Syntax:
    """A mean of a mean is one mean. Any other inner one, of another measure, is some quantity."""
    if not is_measure(node):
        return (
            replace(node, args=tuple(unnested(arg, outer) for arg in node.args))
            if node.args
            else node
        )
    inner = node.args[0]
    if outer and law_of(node) != law_of(outer):
        indices = dict.fromkeys(x for x in free(node) if not x.args and _is_index(x))
        return symbol("size" if node.text in ("P", "Var") else "unread", str(node), list(indices))
    if node.text == "Mean" and inner.text in ("Mean", "P") and law_of(inner) != law_of(node):
        first, second = law_of(node), law_of(inner)
        is_listed = all(_LISTED.fullmatch(stem_in(x)) for x in (first, second))
        sign = "," if is_listed else ";"  # E_S E_x is E_{S, x}
        law = symbol(
            "measure", f"{stem_in(first)} {sign} {stem_in(second)}", (*first.args, *second.args)
        )
        return unnested(
            replace(inner, args=(*inner.args[:-1], Syntax("list", "subscripted", (law,))))
        )
    return replace(node, args=(*(unnested(arg, node) for arg in node.args[:-1]), node.args[-1]))


def squares_of(formulas: Sequence[Syntax]) -> list[Syntax]:
    """That what has a variance has an integrable square, which is the form that lemmas ask for."""
    found = []
    for formula in formulas:
        is_plain_ = all(x.kind not in ("implies", "or", "given") for x in formula.walk())
        for part, around in placed(formula) if is_plain_ else ():
            if part.text == "Var" and not any(map(is_measure, around)):
                square = Syntax("pow", "", (part.args[0], number(2)))
                with suppress(FormulaError):
                    found.append(under(call("integrable", square), around))
    return list(dict.fromkeys(found))


def _is_index(node: Syntax) -> bool:
    """Any plain name may be: one too many only loses a proof."""
    return kind_of(node) == "plain"


@dataclass
class Randomness:
    habits: Habits
    stems: Mapping[str, str]
    """Of the symbols that stand for a whole member of a sequence, or a whole value."""
    random: set[str] = field(default_factory=set)
    fixed: set[str] = field(default_factory=set)
    """Those inside a mean that were taken for numbers."""
    copies: dict[str, tuple[Syntax, Syntax]] = field(default_factory=dict)
    """For a variable under another measure than the link's first: its original and measure."""
    _seen: set[str] = field(default_factory=set)

    def settle(self, node: Syntax, joint: bool) -> None:
        """For the symbols that no earlier formula had."""
        inside: dict[Syntax, Syntax] = {}
        outside: set[Syntax] = set()
        for part, around in placed(node):
            measures = [each for each in around if is_measure(each)]
            if not is_symbol(part) or part.text in bound_in(around) or kind_of(part) == "measure":
                continue
            if any(each is part for m in measures for each in m.args[-1].walk()):
                if joint and any(part is c for m in measures for c in m.args[-1].args[1:]):
                    self.random.add(part.text)
                elif not joint:
                    continue
            if measures:
                inside.setdefault(part, measures[-1])
            else:
                outside.add(part)
        new = {part.text for part in inside} - self._seen
        self._seen |= {part.text for part in (*inside, *outside)}
        for part, measure in inside.items():
            if part.text in new and not part.args and self._may_vary(part, measure, outside):
                self.random.add(part.text)
        for part, measure in sorted(inside.items(), key=lambda pair: pair[0].depth):
            may_vary = part.text in new and part.args and self._may_vary(part, measure, outside)
            if may_vary and (self._is_declared(part) or not any(map(self.varies, part.args))):
                self.random.add(part.text)
        for measure in measures_in(node):
            if not any(map(self.varies, measure.args[:-1])):  # then why is its mean taken?
                own = [x for x in free(measure.args[0]) if x in inside and kind_of(x) != "count"]
                own = [x for x in own if x not in outside or stem_in(x) not in PARAMETERS | COUNTS]
                own = [x for x in own if stem_in(x) not in COUNTS]
                self.random.update(x.text for x in [x for x in own if x not in outside] or own)
        self.fixed |= {part.text for part in inside if part in outside}
        self.fixed -= self.random

    def varies(self, node: Syntax) -> bool:
        if is_measure(node):
            return False
        return node.text in self.random or any(map(self.varies, node.args))

    def _stem(self, part: Syntax) -> str:
        return self.stems.get(part.text) or stem_in(part)

    def _is_declared(self, part: Syntax) -> bool:
        stem = self._stem(part)
        return self.habits.has(stem, "random") or bool(_CUSTOMARY.fullmatch(stem))

    def _may_vary(self, part: Syntax, measure: Syntax, outside: set[Syntax]) -> bool:
        stem, kind = self._stem(part), kind_of(part)
        conditional = conditions_of(measure) != ()
        if kind == "event":
            return True
        if kind in ("count", "member"):
            listed = {stem_in(x) for x in outside if kind_of(x) in ("count", "member")}
            is_named = re.match(r"\\math(cal|scr)|@?\S{1,2}$", stem)
            return not (stem in listed or is_named or self._is_settled(stem, measure))
        if part in outside or part.text in {x.text for x in outside if x.args and part.args}:
            given = any(part == each for each in measure.args[-1].walk())
            accented = stem.startswith("\\") and conditional
            averaged = self.habits.has(stem, "averaged") and not conditional
            averaged |= self.habits.has(stem, "derived") and not conditional
            return not given and ((self._is_declared(part) and not accented) or averaged)
        if self.habits.has(stem, "random", "averaged", "derived"):
            return True
        plain = not part.args and not stem.endswith(INDEXED) and part.text not in self.stems
        customary = plain and stem == letter_of(stem) and stem in PARAMETERS | COUNTS | INDICES
        if plain and stem in COEFFICIENTS:  # as in Var(aX + b), but not in E[X_a]
            others = [x for x in free(measure.args[0]) if x != part]
            customary = any(self._is_declared(x) and is_capital(self._stem(x)) for x in others)
            customary &= all(part.text not in free_texts(x) for x in others)
        return not customary and not (
            self.habits.has(stem, "fixed") and not self._is_declared(part) and plain
        )

    def _is_settled(self, stem: str, measure: Syntax) -> bool:
        """Whether a range such as ``|w| <= B`` has only its own letter and some constants."""
        bound = {letter_of(stem_in(index_of(x))) for x in measure.walk() if is_binder(x)}
        tokens = stem.replace("'", " ").split()
        letters = {x for x in tokens if x in LETTERS or x.isalpha()} - bound
        return letters <= _RADII and not any(
            self.habits.has(x, "random", "averaged", "derived") for x in letters
        )

    def written(self, node: Syntax, primary: Syntax | None, joint: bool) -> Syntax:
        """In the plain language, where all means are of one measure."""
        return self._written(node, primary, joint, None, frozenset())

    def _written(
        self,
        node: Syntax,
        primary: Syntax | None,
        joint: bool,
        law: Syntax | None,
        bound: frozenset[str],
    ) -> Syntax:
        inner = bound | scoping(node)[0]
        args = node.args
        given: tuple[Syntax, ...] = ()
        if is_measure(node):
            args, given = args[:-1], (conditions_of(node) or ()) if joint else ()
            self.random.update(x.text for x in given if is_symbol(x))
            own = law_of(node)
            indices = tuple(arg for arg in own.args if arg.text in bound)
            same = (
                primary is not None
                and own.text == primary.text
                and (own == primary or bool(indices))
            )
            law = (
                None
                if joint or (same and not indices)
                else replace(own, args=indices if same else own.args)
            )
        args = tuple(self._written(arg, primary, joint, law, inner) for arg in args)
        if given:
            conditions = [self._written(each, primary, joint, law, inner) for each in given]
            if len(conditions) > 1 and any(map(is_claim, conditions)):
                raise FormulaError("this condition is not read")
            args = (*args[:-1], Syntax("given", "", (args[-1], *conditions)))
        if law is None or node.text not in self.random or node.text in bound:
            return replace(node, args=args) if node.args else node
        stem = f"{stem_in(node)} under {stem_in(law)}"
        copy = symbol(kind_of(node), stem, (*args, *law.args), shape_of(node) + "," * len(law.args))  # type: ignore[arg-type]
        self.random.add(copy.text)
        self.copies[copy.text] = node, law
        return copy

    def with_outcome(self, nodes: Sequence[Syntax]) -> Iterator[Syntax]:
        """A random family takes no random argument. A function of the outcome too does."""
        applied = (part for node in nodes for part in node.walk() if part.text in self.random)
        functions = {part.text for part in applied if any(map(self.varies, part.args))}
        if any(text.startswith("$event") for text in functions):
            raise FormulaError("an event that depends on a random index is not read")
        self.random = self.random - functions | ({OUTCOME.text} if functions else set())

        def extended(node: Syntax) -> Syntax:
            args = tuple(map(extended, node.args))
            return replace(node, args=(*args, OUTCOME) if node.text in functions else args)

        return map(extended, nodes) if functions else iter(nodes)
