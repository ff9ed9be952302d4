"""One row of a display as its statements, told apart from remarks and side conditions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from pacproof.tex.document.displays import Atom
from pacproof.tex.document.lexer import written
from pacproof.tex.document.signs import LOGICAL
from pacproof.tex.document.vocabulary import commands

_QUANTIFIERS = commands("forall exists nexists pmod bmod mod colon mid neg lnot") | set(":∀∃")
_MARKUP = re.compile(
    r"\\(text\w*|mathrm|operatorname|emph|[mh]box|rm|it|bf|quad)\b|\\[ ,;:!]|[{}~]"
)
_CONDITION = re.compile(
    r"\b(if|iff|for|when|whenever|where|unless|provided|otherwise|else|or|mod|such that|subject to"
    r"|almost|eventually|infinitely|in (distribution|probability|law)|whp|on the event)\b"
    r"|\b(s\. ?t|a\. ?[se]|i\. ?o|w\. ?(h\. ?)?p)\b|\bwith (\w+ )?prob|\\(forall|exists)"
    r"|\bas\b.*(\\to(?![a-z])|arrow)|^\W*(with|given|assuming|under|on)\b",
    re.IGNORECASE,
)
# These are a condition even after "by" or "since".
_ALWAYS_CONDITION = re.compile(
    r"with (\w+ )?prob|\b(w\. ?(h\. ?)?p|a\. ?s|if|when|unless|provided|almost surely)\b"
    r"|[,)] *(for\b|\\forall)|\bfor .*\b(large|small|sufficiently)\b",
    re.IGNORECASE,
)
_REASON = re.compile(
    r"\W*(by|since|because|using|from|cf|see|due to|via|as(?!.*(\\to(?![a-z])|arrow)))\b", re.I
)
_BECAUSE = re.compile(r"\( *(by|since|because|using|due to) ", re.IGNORECASE)
_AND = re.compile(
    r"[ ,;.]*(and|(and )?(so|hence|thus|therefore|similarly)|i\. ?e\.|that is)[ ,]*", re.IGNORECASE
)
_BARE_WORDS = re.compile(r"(?<![\\\w])(for|if|and|or|where|when|mod|a\.s|s\.t|w\.p)(?!\w)")
_SYMBOL = re.compile(r"\\[A-Za-z]+|[A-Za-z]")
_NOT_VARIABLES = commands("frac left right sqrt log ln exp cdot mathbb mathcal mathrm infty sum")
_RELATED = re.compile(r"[<>=]|\\([lgn]eq?|in)(slant|(?![a-z]))")
_LONE_VARIABLE = re.compile(
    r"(^|[(\[,<>=$]|\\[lg]eq?) *\|?(\\[a-zA-Z]+|[a-zA-Z])(_\w)?\|? *"
    r"([<>=]|\\([lgn]eq?|in)(slant|(?![a-z])))"
    r"|([<>=]|\\[lg]eq?) *(\\[a-zA-Z]+|[a-zA-Z]) *\$?[)\]]"
)
_SHORT = 8  # tokens; a longer side is more than the variable of a range
_SEPARATORS = ("column", "gap", "comma")


@dataclass
class Clause:
    atoms: list[Atom] = field(default_factory=list)
    before: list[str] = field(default_factory=list)  # the kinds of separator in front of it

    @property
    def signs(self) -> list[Atom]:
        return [atom for atom in self.atoms if atom.kind == "sign"]


@dataclass
class DisplayRow:
    statements: list[Clause]
    trouble: str = ""  # a side condition or words, which bear on the whole display
    finished: bool = False  # it ends in punctuation
    muddled: bool = False  # its statements cannot be told from the rest


def latex(atoms: Sequence[Atom]) -> str:
    return written(token for atom in atoms for token in atom.tokens)


def sides(atoms: Sequence[Atom], signs: Sequence[Atom]) -> list[list[Atom]]:
    """What stands between these signs, without the space around it."""
    starts = {sign.start for sign in signs}
    found: list[list[Atom]] = [[]]
    for atom in atoms:
        if atom.kind == "sign" and atom.start in starts:
            found.append([])
        elif found[-1] or atom.kind != "space":
            found[-1].append(atom)
    return [_trimmed(side) for side in found]


def row_of(atoms: list[Atom], begun: bool) -> DisplayRow:
    """`begun` says that an earlier row has a relation, so that this may be all condition."""
    atoms = _without_asides(atoms)
    clauses, finished = _clauses(atoms)
    row = DisplayRow([], finished=finished)
    for index, clause in enumerate(clauses):
        prose = _is_prose(clause.atoms[0])
        if not (prose or row.statements) or (not prose and _is_statement(clause, row)):
            row.statements.append(clause)
            continue
        if prose and _AND.fullmatch(_words(clause.atoms)):
            if index + 1 < len(clauses):
                clauses[index + 1].before.append("and")
            row.finished |= index + 1 == len(clauses)
            continue
        rest = [atom for atom in atoms if atom.start >= clause.atoms[0].start]
        unfinished = row.statements and row.statements[-1].atoms[-1].kind in ("sign", "operator")
        if (clause.before or not unfinished) and _is_remark(clause, rest, bool(row.statements)):
            row.finished = clause.before[:1] == ["comma"]
            break
        claims = [later for later in clauses[index + 1 :] if later.signs]
        if claims and not row.statements and (len(claims) > 1 or not begun):
            row.statements = [max(claims, key=lambda claim: len(latex(claim.atoms)))]
            rest = [atom for atom in rest if atom.start < row.statements[0].atoms[0].start]
        row.trouble = _condition(rest)
        break
    if (
        len(row.statements) > 1
        and _is_range(row.statements[0])
        and not _is_range(row.statements[1])
    ) and "and" not in row.statements[1].before:
        row.trouble = _condition(row.statements.pop(0).atoms)
    for statement in row.statements:
        outside = "".join(a.tokens[0].text if len(a.tokens) == 1 else " " for a in statement.atoms)
        if word := _BARE_WORDS.search(outside):
            row.trouble = f"the display has a side condition or further words: {word[0]}"
            row.muddled = True
    if len(row.statements) > 1 and not all(statement.signs for statement in row.statements):
        row.trouble = row.trouble or "the display has a list, or a term that stands apart"
        row.muddled = True
    return row


def qualifiers(atoms: list[Atom], claimed: str) -> set[int]:
    """The starts of a row's atoms that are a condition on the `claimed` formulas, or a reason."""
    found: set[int] = set()
    letters = set(_SYMBOL.findall(claimed)) - _NOT_VARIABLES
    governed = adjacent = worded = False
    for clause in _clauses(atoms)[0]:
        if _is_prose(clause.atoms[0]):
            words = _words(clause.atoms).strip()
            if words != "and":
                opens = _CONDITION.search(words) or _REASON.match(words) or words == r"\because"
                opens = opens or clause.atoms[0].tokens[0].text in _QUANTIFIERS
                governed = adjacent = bool(opens) and words != "or" and words[-1:] not in ")],:"
            worded = True
            found.update(atom.start for atom in clause.atoms)
            continue
        parts = [set(_SYMBOL.findall(latex(side))) for side in sides(clause.atoms, clause.signs)]
        bounds = _is_range(clause) or any(len(part) == 1 and part <= letters for part in parts[:-1])
        if (adjacent and "comma" not in clause.before) or (bounds and (governed or not worded)):
            found.update(atom.start for atom in clause.atoms)
        found.update(a.start for a in clause.atoms if a.kind == "text" and _has_sign(atoms))
        adjacent = False
    return found


def _condition(atoms: list[Atom]) -> str:
    shown = re.sub(r"\\(?:text\w*|mbox)\{([^{}]*)\}|\\q?quad|\\[ ,;]|[&~]", r" \1 ", latex(atoms))
    shown = " ".join(shown.split()).strip(" ,")
    shown = shown if len(shown) < 60 else shown[:57] + "..."
    return f"the display has a side condition or further words: {shown}"


def _without_asides(atoms: list[Atom]) -> list[Atom]:
    """Leave out a remark after which the mathematics goes on, and set (x > 0) apart."""
    solid = [atom for atom in atoms if atom.kind != "space" and atom.kind not in _SEPARATORS]
    asides = set()
    for atom, following in pairwise(solid):
        if atom.kind == "text" and _is_prose(atom):
            words = _words([atom]).strip()
            closed = words.startswith("(") and words.endswith(")")
            goes_on = following.kind == "sign" or (closed and atom is solid[0])
            restricts = _CONDITION.search(words) or _LONE_VARIABLE.search(words)
            if goes_on and (closed or _REASON.match(words)) and not restricts:
                asides.add(atom.start)
    kept = [atom for atom in atoms if atom.start not in asides]
    for index, (space, atom) in enumerate(pairwise(kept)):
        if space.kind == "space" and atom.tokens[0].text == "(":
            wide = any(token.text in (r"\;", "\\ ", "~") for token in space.tokens)
            if wide and (_RELATED.search(latex([atom])) or _is_prose(atom)):
                kept[index] = replace(space, kind="gap")
    return kept


def _clauses(atoms: list[Atom]) -> tuple[list[Clause], bool]:
    clauses: list[Clause] = []
    between: list[Atom] = []
    last: Atom | None = None
    after_prose = False
    final_sign = max((i for i, atom in enumerate(atoms) if atom.kind == "sign"), default=-1)
    for index, atom in enumerate(atoms):
        if atom.kind == "space" or atom.kind in _SEPARATORS or _is_stop(atoms, index):
            between.append(atom)
            continue
        kinds = ["comma" if a.kind == "term" else a.kind for a in between if a.kind != "space"]
        # Straight after a term, (\text{from noise}) is an argument.
        reason = _BECAUSE.match(_words([atom])) if atom.tokens[0].text == "(" else True
        prose = bool(kinds or last is None or reason) and _is_prose(atom)
        if last is None or prose or after_prose:
            apart = True
        elif not kinds or atom.kind == "sign":
            apart = False
        elif "comma" in kinds:
            apart = True
        elif last.kind in ("sign", "operator") or (kinds == ["column"] and not clauses[-1].signs):
            apart = False
        else:  # in `a = b \quad -1 < x` the minus starts something new
            apart = atom.kind != "operator" or index < final_sign or kinds.count("column") > 1
        if apart:
            follows = any(each.tokens[0].text == r"\therefore" for each in between)
            clauses.append(Clause([], kinds + ["and"] * follows))
        elif between:
            spaces = [a for a in between if a.kind == "space"] if not kinds else []
            blank = Atom("space", atom.tokens[0].spelled(" "), atom.start, atom.start)
            clauses[-1].atoms += spaces or [blank]
        clauses[-1].atoms.append(atom)
        between, last, after_prose = [], atom, prose
    return clauses, any(atom.kind in ("comma", "term") for atom in between)


def _is_stop(atoms: list[Atom], index: int) -> bool:
    """A full stop, unless it is a decimal point or in an abbreviation."""
    if atoms[index].tokens[0].text != "." or (index and atoms[index - 1].tokens[0].text == "."):
        return False
    following = [atom for atom in atoms[index + 1 : index + 4] if atom.kind != "space"]
    return not following or following[0].kind in (*_SEPARATORS, "text")


def _trimmed(atoms: list[Atom]) -> list[Atom]:
    while atoms and atoms[-1].kind == "space":
        atoms.pop()
    return atoms


def _words(atoms: Sequence[Atom]) -> str:
    return _MARKUP.sub(lambda match: "" if match[0] in "{}" else " ", latex(atoms))


def _is_prose(atom: Atom) -> bool:
    """Whether it is words or a quantifier, as opposed to a name such as \\text{Var}."""
    first = atom.tokens[0].text
    if atom.kind == "sign":
        return False
    if first in _QUANTIFIERS or first == r"\because":
        return True
    if atom.kind != "text" and (first not in "{(" or len(atom.tokens) < 4):
        return False
    source = latex([atom])
    if atom.kind != "text":
        if not re.match(r"\{ *\\(rm|it|text\w*|mbox)\b|\( *\\(text|mbox)", source):
            return False
        words = _words([atom]).strip("( ")
        return bool(_CONDITION.match(words) or _REASON.match(words) or _AND.fullmatch(words))
    words = _words([atom]).strip()
    if first not in (r"\mathrm", r"\operatorname") and re.search(
        r"^[^{]*\{([ ~(\[,]|\\ )|[ ~]\}$", source
    ):
        return True
    return bool(_CONDITION.match(words) or _REASON.match(words) or _AND.fullmatch(words))


def _is_statement(clause: Clause, row: DisplayRow) -> bool:
    """Whether a later clause of a row is a claim of its own, and no range for a variable."""
    signs = clause.signs
    if not signs:
        return False
    if "and" in clause.before or not row.statements[-1].signs:
        return True
    if any(sign.relation in LOGICAL for sign in signs):
        return True
    if any(sign.trouble for sign in signs) or _is_range(clause):
        return False
    previous = row.statements[-1].signs[-1].relation
    if previous == "<" and signs[0].relation == ">" and clause.before == ["comma"]:
        return False  # an inner product typed as <x, y>
    earlier = set(_SYMBOL.findall(latex(row.statements[-1].atoms))) - _NOT_VARIABLES
    parts = [set(_SYMBOL.findall(latex(s))) - _NOT_VARIABLES for s in sides(clause.atoms, signs)]
    if all(sign.relation in ("==", ":=") for sign in signs):
        return not (len(parts[0]) == 1 and parts[0] <= earlier)
    lengths = [sum(len(a.tokens) for a in side) for side in sides(clause.atoms, signs)]
    return min(lengths) > _SHORT or not any(part & earlier for part in parts)


def _is_range(clause: Clause) -> bool:
    """Whether it only bounds one variable by numbers."""
    signs = clause.signs
    if not signs or any(sign.relation in ("==", ":=", *LOGICAL) for sign in signs):
        return False
    letters = _SYMBOL.findall(" ".join(map(latex, sides(clause.atoms, signs))))
    return len([letter for letter in letters if letter not in _NOT_VARIABLES]) == 1


def _is_remark(clause: Clause, rest: list[Atom], after_statement: bool) -> bool:
    words = _words(rest).strip()
    if re.fullmatch(r"\(.*\) *[-+].*", words):  # the formula goes on after it
        return False
    if words.startswith(r"\because") or _REASON.match(words):
        return not _ALWAYS_CONDITION.search(words)
    if _CONDITION.search(words) or any(atom.tokens[0].text in _QUANTIFIERS for atom in rest[:1]):
        return False
    first = clause.atoms[0]
    worded = first.kind == "text" or re.match(r"[(\[{ ]*\\(text|mbox|mathrm|rm)", latex([first]))
    bracketed = re.fullmatch(r"[(\[].*[)\]][ .,&]*", words)
    if re.fullmatch(r"\(? *(\\\w*ref.*|\*+|\\(star|ast|dagger)|\d+) *\)[ .,]*|\\eqref\S*", words):
        return True
    in_margin = "column" in clause.before and after_statement
    # In the margin, (1 + x \le e^x) is a reason, and (x > 0) may be a condition.
    formula_only = not re.search("[A-Za-z]{2}", re.sub(r"\$.*?\$|\\[A-Za-z]+", "", words))
    if (formula_only or not worded) and _LONE_VARIABLE.search(words):
        return False
    if worded:
        return bool(bracketed and after_statement) or (in_margin and not _has_sign(rest))
    reason = _RELATED.search(words) or "\\text" in latex(rest)
    return bool(in_margin and bracketed and reason)


def _has_sign(atoms: list[Atom]) -> bool:
    return any(atom.kind == "sign" for atom in atoms)
