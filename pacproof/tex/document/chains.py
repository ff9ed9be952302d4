"""The rows of a display as chains, and the chains as links.

A wrong split would give a wrong verdict, so a link whose extent is in doubt gets `trouble`.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby, pairwise

from pacproof.tex.document.clauses import Clause, DisplayRow, latex, qualifiers, row_of, sides
from pacproof.tex.document.directives import stray
from pacproof.tex.document.displays import Atom, Display, Layout, layout, signs_within
from pacproof.tex.document.lexer import written
from pacproof.tex.document.macros import UNEXPANDED
from pacproof.tex.document.parts import Aside, DisplayLink
from pacproof.tex.document.signs import ARROWS, LOGICAL

_UNCLEAR_ROW = "it is unclear whether a row carries on the one above; start it with a sign"
_UNSPLIT = "the display cannot be split into links"
_SEVERAL = "it is unclear which of several statements is carried on"
_CONNECTIVES = {r"\land", r"\lor", r"\wedge", r"\vee", r"\&"}
_UNEXPANDED = re.compile(rf"(\\[A-Za-z]*){UNEXPANDED}")


@dataclass(frozen=True)
class DisplayEnd:
    """The end of a display, for one that begins with a relation."""

    side: str
    statement: str  # for one that begins with an implication
    trouble: str
    several: bool


@dataclass(frozen=True)
class Split:
    links: list[DisplayLink]
    tail: DisplayEnd | None
    unsettles: str = ""  # trouble for the last link of the display before
    asides: tuple[Aside, ...] = ()
    signless: bool = False  # it has several rows, and no relation in any


@dataclass
class _Chain(Clause):
    trouble: str = ""
    aligned: bool = False  # one of its signs has a & beside it
    repeated: list[int] = field(default_factory=list)  # the starts of signs that end a row in vain


@dataclass
class _Found:
    links: list[DisplayLink] = field(default_factory=list)
    signs: list[int] = field(default_factory=list)  # the index of each link's sign,
    ends: list[int] = field(default_factory=list)  # and the index after its right side

    def add(self, link: DisplayLink, sign: int, end: int) -> None:
        index = bisect_right(self.signs, sign)
        self.links.insert(index, link)
        self.signs.insert(index, sign)
        self.ends.insert(index, end)


def split(display: Display, before: DisplayEnd | None) -> Split:
    laid = layout(display)
    if laid.trouble:
        note = next(iter(display.marks.values()), None)
        whole = written(display.tokens[:200])
        trouble = f"{_UNSPLIT}: {laid.trouble}"
        link = DisplayLink(whole, "?", "", display.opener.place, True, note, trouble)
        return Split([link], DisplayEnd(whole, whole, trouble, False))
    rows: list[DisplayRow] = []
    begun = False
    for atoms in laid.rows:
        rows.append(row_of(atoms, begun))
        begun |= any(statement.signs for statement in rows[-1].statements)
    chains = _chains(rows, display.environment)
    condition = next((row.trouble for row in rows if row.trouble), "")
    condition = display.trouble or condition
    found, tail, unsettles = _Found(), None, ""
    if chains and _goes_on(chains[0]):
        unsettles = chains[0].trouble = "a sum or product runs over two displays"
    for index, chain in enumerate(chains):
        tail = _add_links(chain, None if index else before, index > 0, found)
    if condition:
        clear = not (display.trouble or any(row.muddled for row in rows))
        found.links[:] = (_under(condition, link, clear) for link in found.links)
        tail = tail and replace(tail, trouble=condition)
    if tail and [len(row.statements) for row in rows if row.statements][-1] > 1:
        tail = replace(tail, trouble=tail.trouble or _SEVERAL)
    _add_remaining(laid, chains, condition, found)
    if not found.links and (macro := _UNEXPANDED.search(whole := written(display.tokens))):
        cause = f"pacproof cannot expand {macro[1]}"  # which may be its relation
        found.add(
            DisplayLink(whole, "?", "", display.opener.place, True, None, cause),
            0,
            len(display.tokens),
        )
    _attach(laid, found)
    signless = not found.links and sum(bool(row.statements) for row in rows) > 1
    return Split(found.links, tail, unsettles, _allotted(laid, rows, found), signless)


def _under(condition: str, link: DisplayLink, clear: bool) -> DisplayLink:
    qualified = clear and (link.qualified or not link.trouble)
    own = link.trouble.startswith("pacproof ")  # about its sign or a macro, which is told first
    return replace(link, trouble=link.trouble if own else condition, qualified=qualified)


def _goes_on(chain: _Chain) -> bool:
    """Whether it carries on a sum or a product. A relation may well begin with a minus."""
    first = latex(chain.atoms[:1])
    return first in ("+", r"\times", r"\cdot") or (first == "-" and not chain.signs)


def _allotted(laid: Layout, rows: list[DisplayRow], found: _Found) -> tuple[Aside, ...]:
    """Where several chains have a side condition, none has that of another."""
    numbers = list(accumulate(link.first for link in found.links))
    asides = list(_asides(laid, rows))
    owners = [
        numbers[max(bisect_left(found.signs, end) - 1, 0)] if numbers and not x.is_remark else None
        for x, end in asides
    ]
    taken = {*owners} - {None}
    if len(taken) < 2:
        return tuple(aside for aside, _ in asides)
    return tuple(
        replace(aside, links=tuple(i for i, n in enumerate(numbers) if n == own or n not in taken))
        for (aside, _), own in zip(asides, owners, strict=True)
    )


def _asides(laid: Layout, rows: list[DisplayRow]) -> Iterator[tuple[Aside, int]]:
    """Each with the index at which its row ends."""
    for atoms, row in zip(laid.rows, rows, strict=True):
        taken = {atom.start for statement in row.statements for atom in statement.atoms}
        for claimed, group in groupby(atoms, lambda atom: atom.start in taken):  # noqa: B023
            rest = [atom for atom in group if atom.kind != "column"]
            if not claimed and any(atom.kind not in ("space", "gap", "comma") for atom in rest):
                yield Aside(latex(rest), rest[0].tokens[0].place, not row.trouble), atoms[-1].end


def _chains(rows: list[DisplayRow], environment: str) -> list[_Chain]:
    chains: list[_Chain] = []
    above: DisplayRow | None = None
    for row in rows:
        for index, clause in enumerate(row.statements):
            joins, trouble = False, ""
            if above and not index:
                joins, trouble = _carries_on(clause, chains[-1], above, environment)
                if joins and len(above.statements) > 1:
                    trouble = _SEVERAL
                elif trouble:
                    chains[-1].trouble = trouble
            if not joins:
                chains.append(_Chain())
            chain = chains[-1]
            if chain.atoms and chain.atoms[-1].relation == clause.atoms[0].relation != "":
                chain.repeated.append(chain.atoms.pop().start)  # it comes again after the break
            elif chain.atoms:
                first = clause.atoms[0]
                chain.atoms.append(Atom("space", first.tokens[0].spelled(" "), first.start, 0))
            chain.atoms += clause.atoms
            chain.aligned |= "column" not in clause.before or clause.atoms[0].kind == "sign"
            if len(row.statements) > 1 and _is_logical(row):
                trouble = "it is unclear which of several statements an implication joins"
            chain.trouble = chain.trouble or trouble
        above = row if row.statements else above
    for before, chain in pairwise(chains):
        if any(not each.signs and not _is_dots(each) for each in (before, chain)):
            before.trouble, chain.trouble = before.trouble or _UNCLEAR_ROW, _UNCLEAR_ROW
    return chains


def _is_dots(clause: Clause) -> bool:
    return latex(clause.atoms[:2]) == r"\vdots"


def _is_logical(row: DisplayRow) -> bool:
    return any(sign.relation in LOGICAL for clause in row.statements for sign in clause.signs)


def _carries_on(
    clause: Clause, chain: _Chain, above: DisplayRow, environment: str
) -> tuple[bool, str]:
    """Whether the first statement of a row belongs to the chain above, and any doubt of it."""
    first, last = clause.atoms[0], chain.atoms[-1]
    if "and" in clause.before or _is_dots(clause):
        return False, ""
    if first.kind == "sign":
        return True, ""
    if last.kind in ("sign", "operator"):
        return True, _UNCLEAR_ROW if latex([last]) == latex([first]) == "-" else ""
    if above.finished:
        return False, ""
    indented = "column" in clause.before or "gap" in clause.before
    if first.kind == "operator":
        if latex([first]) != "-" or not clause.signs or environment == "multline":
            return True, ""
        if "gap" in clause.before or not chain.signs:
            return True, "" if indented else _UNCLEAR_ROW
        in_columns = environment in ("align", "eqnarray", "alignat", "flalign") and not indented
        return False, "" if in_columns else _UNCLEAR_ROW
    # A row that starts with a term may be a further factor.
    doubt = environment == "multline" or (indented and (chain.aligned or not clause.signs))
    return False, _UNCLEAR_ROW if doubt or "gap" in clause.before else ""


def _add_links(chain: _Chain, before: DisplayEnd | None, later: bool, found: _Found) -> DisplayEnd:
    signs = chain.signs
    logical = [sign for sign in signs if sign.relation in LOGICAL]
    cuts = logical or signs
    parts = sides(chain.atoms, cuts)
    texts = [latex(part) for part in parts]
    trouble = chain.trouble or _doubt(cuts, parts, bool(logical))
    carried = bool(cuts) and not parts[0] and before is not None
    if carried and before:
        texts[0] = before.statement if logical else before.side
        trouble, later = trouble or before.trouble, before.several
    if logical and later:
        trouble = trouble or "it is unclear which of several statements an implication joins"
    if logical and parts[0] and parts[0][0].kind == "sign":
        trouble = trouble or _SEVERAL
    follows = carried and not logical
    for index, sign in enumerate(cuts):
        left, right, relation = texts[index], texts[index + 1], sign.relation
        around = (parts[index], [sign], parts[index + 1])
        cause = _unpaired([atom for atoms in around for atom in atoms]) or sign.trouble or trouble
        if not (left and right):
            cause = cause or f"nothing stands {'after' if left else 'before'} its sign"
        if macro := _UNEXPANDED.search(f"{left} {right}"):
            cause = f"pacproof cannot expand {macro[1]}"
        if swapped := relation in ("=:", "implied"):
            left, right, relation = right, left, ":=" if relation == "=:" else "implies"
        place = sign.tokens[0].place
        qualified = bool(sign.trouble) and cause == sign.trouble and not trouble
        first = swapped or not follows
        pieces = [[token for atom in atoms for token in atom.tokens] for atoms in around]
        link = DisplayLink(
            left, relation, right, place, first, None, cause, qualified and bool(right), pieces
        )
        found.add(link, sign.start, max([sign.end, *(atom.end for atom in parts[index + 1])]))
        follows = not swapped
    trouble = trouble or _unpaired(chain.atoms)
    if logical:
        return DisplayEnd(texts[-1], texts[-1], trouble or _SEVERAL, False)
    whole = latex(chain.atoms)
    if carried and before:
        whole = f"{before.side} {whole}"
    return DisplayEnd(texts[-1], whole, trouble, later)


def _unpaired(atoms: list[Atom]) -> str:
    return next((f"{_UNSPLIT} here: {atom.unpaired}" for atom in atoms if atom.unpaired), "")


def _add_remaining(laid: Layout, chains: list[_Chain], condition: str, found: _Found) -> None:
    """Count each relation that is neither in a chain nor a condition or a reason for one.

    This goes by the display's atoms, so whatever the splitting has dropped is found here.
    """
    claims = [chain for chain in chains if chain.signs]
    taken = {atom.start for chain in claims for atom in chain.atoms if atom.kind != "space"}
    taken.update(start for chain in claims for start in chain.repeated)
    claimed = None
    for row in laid.rows:
        rest = [atom for atom in row if atom.start not in taken]
        signs = [s for a in rest for s in ([a] if a.kind == "sign" else signs_within(a))]
        if signs and claims:
            claimed = claimed or " ".join(latex(chain.atoms) for chain in claims)
            excused = qualifiers(row, claimed)
            signs = [sign for sign in signs if sign.start not in excused]
        shown = latex([atom for atom in row[:200] if atom.kind != "column"]) if signs else ""
        for sign in signs:
            cause = condition or "the relation stands within braces, an environment or a remark"
            link = DisplayLink(shown, "", "", sign.tokens[0].place, True, None, cause)
            found.add(link, sign.start, sign.end + 1)


def _doubt(cuts: list[Atom], parts: list[list[Atom]], logical: bool) -> str:
    if logical:
        related = all(any(atom.kind == "sign" for atom in part) for part in parts if part)
        return "" if related else "a side of the implication is no relation"
    if any(sign.relation in ARROWS for sign in cuts[1:-1]):
        return "an arrow between relations may be an implication or a limit"
    if any(atom.tokens[0].text in _CONNECTIVES for part in parts[1:-1] for atom in part):
        return "the chain may be several statements joined by `and` or `or`"
    if not all(parts[1:-1]):
        return "two relation signs stand side by side"
    return ""


def _attach(laid: Layout, found: _Found) -> None:
    """A cite or skip goes to the links of its row that begin before it and have none yet."""
    for note, start, at, end in laid.marks:
        first = bisect_left(found.ends, start + 2)
        row = range(first, bisect_left(found.signs, at)) or range(
            first, bisect_left(found.signs, end)
        )
        if not row:
            raise stray(note)
        for index in row:
            if found.links[index].directive is None:
                found.links[index] = replace(found.links[index], directive=note)
