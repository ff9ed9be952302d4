"""The running text as sentences, in which each formula is a numbered slot such as ``§2``."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from pacproof.tex.document.parts import Aside, Passage

MAX_LENGTH = 10_000
MAX_FORMULAS = 300
"""In one sentence, with each member of a list counted. Reading takes the square of that."""

SLOT = re.compile(r"§(\d+)")
HEADING = "¤"
"""Stands before words in bold, in italics or in a run-in heading."""

_REFERENCE = re.compile(r"\\(?:[a-zA-Z]*ref(?:Unexpanded)?\*? *\{([^}]*)\}|hyperref\[([^\]]*)\])")
_UNSAID = re.compile(
    r"\\(only|cite\w*|[vh]space|includegraphics|color|textcolor|pagestyle|setlength|label|url)\*?"
    r"\s*(\[[^\]]*\])*\s*\{[^{}]*\}"
)
_CITED = re.compile(r"\\\w*cite\w*\*?(\[[^\]]*\])*\{[^{}]*\}(?=[ ~]+(assume|require)[sd]?\b)")
_EMPHASIS = re.compile(
    r"\\(textbf|bf|bfseries|(sub)?paragraph|emph|textit|it|em|underline|textsc|sc)\b\*?"
)
_MARKUP = re.compile(r"\\[A-Za-z@]+\*?|\\.|[{}~§]", re.DOTALL)
_ABBREVIATION = re.compile(
    r"(?i)\b(i\. ?i\. ?d|w\. ?l\. ?o\. ?g|w\. ?h\. ?p|w\. ?r\. ?t|[ie]\. ?[eg]|s\. ?t|r\. ?v"
    r"|a\. ?[se]"
    r"|w\. ?p|[rl]\. ?h\. ?s|cf|eqn?s?|ineq|resp|et al|vs|thm|lem|prop|def|sec|fig"
    r"|cor)\.(?=[ ,:'s]|$)"
)
_END = re.compile(r"(?<=[.?!])[)'\"]*\s+|(?<=[.?!])[)'\"]*$")
_TEXT = re.compile(
    r"\\(?:text\w*|mbox|hbox|mathrm|operatorname)\s*\{((?:[^{}]|\{[^{}]*\})*)\}|\{\\rm ([^{}]*)\}"
)
_TAG = re.compile(r"\\tag\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
_SPACING = re.compile(r"\\q?quad\b|\\[ ,;:!]|[~&]")
_ENDS_DISPLAY = re.compile(
    r"\.(\s|\\[ ,;!\\]|\\(label|tag)\*?\{[^{}]*\}|\\[a-z]+\b|\\end\{\w+\*?\}|\})*$"
)


@dataclass
class Sentence:
    text: str = ""
    slots: list[Passage] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    part: int = 0

    def add(self, passage: Passage) -> None:
        self.text += f" §{len(self.slots)} "
        self.slots.append(passage)

    @property
    def branches(self) -> frozenset[int]:
        """The undecided branches in which some formula of it stands."""
        return frozenset().union(*(slot.branches for slot in self.slots))

    def spelt(self) -> str:
        """With each formula in the place of its slot."""
        return SLOT.sub(lambda found: self.slots[int(found[1])].text, self.text)

    def around(self, slot: int) -> tuple[str, str]:
        """All the text before a formula, and after it."""
        before, _, after = f"{self.text} ".partition(f"§{slot} ")
        return before, after


def sentences(passages: Iterable[Passage]) -> Iterator[Sentence | Passage]:
    """Between them come the passages that are neither words nor formulas."""
    current, after_display = Sentence(), False

    def finished() -> Iterator[Sentence]:
        nonlocal current
        done, current = current, Sentence()
        done.text = " ".join(done.text.split())
        listed = sum(1 + x.text.count(",") * (x.kind == "inline") for x in done.slots)
        if len(done.text) > MAX_LENGTH or listed > MAX_FORMULAS:
            yield from map(_unread, done.slots)
        elif done.text.strip(HEADING + " ."):
            yield done

    for passage in passages:
        if passage.kind == "words":
            if after_display and re.match(r"[\s\W]*(\\noindent\s*)?[A-Z]", passage.text):
                yield from finished()
            after_display = after_display and not passage.text.strip()
            marked = _REFERENCE.sub(
                lambda m: f"\0{(m[1] or m[2] or '').encode().hex()}\0", passage.text
            )
            *whole, rest = _END.split(_plain(marked))
            for piece in (*whole, None):
                text = rest if piece is None else piece
                for found in re.findall("\0([0-9a-f]*)\0", text):
                    current.references += map(str.strip, bytes.fromhex(found).decode().split(","))
                current.text += re.sub("\0[0-9a-f]*\0", " ref ", text)
                current.part = passage.part
                if piece is not None:
                    yield from finished()
        elif passage.kind in ("inline", "loose", "display"):
            current.part, after_display = passage.part, passage.kind == "display"
            current.add(passage)
            if after_display:
                current.references += references_in(passage.text)
                _add_asides(current, passage)
            if _ENDS_DISPLAY.search(passage.text[-80:]) and not re.search(
                r"\\right\s*\.\s*$|\.\.\s*$", passage.text
            ):
                yield from finished()
        elif passage.kind != "break" or not _runs_on(current):
            yield from finished()
            yield passage
    yield from finished()


def _unread(formula: Passage) -> Sentence:
    """For one of a sentence that is too long to read. It then gives nothing, and is not accused."""
    slot = formula if formula.kind == "display" else replace(formula, kind="loose")
    return Sentence("roughly §0 .", [slot], part=formula.part)


def references_in(latex: str) -> list[str]:
    return [
        label.strip()
        for m in _REFERENCE.finditer(latex)
        for label in (m[1] or m[2] or "").split(",")
    ]


def _runs_on(sentence: Sentence) -> bool:
    """Authors leave a blank line before a display in the middle of a sentence."""
    return bool(
        re.search(
            r"(\b(that|have|get|then|is|as|by|obtain|gives|where|and|let)|[,:])\s*$"
            r"|^\s*(If|When|For) [^.,]*§\d+\s*$",
            sentence.text,
        )
    )


def _plain(latex: str) -> str:
    text = _EMPHASIS.sub(f" {HEADING} ", _UNSAID.sub(" ", _CITED.sub("others", latex)))
    text = _MARKUP.sub(lambda m: {"{": "", "}": "", r"\%": " % "}.get(m[0], " "), text)
    return _ABBREVIATION.sub(lambda m: re.sub("[. ]", "", m[0]), text)


def _add_asides(sentence: Sentence, display: Passage) -> None:
    """A side condition is read as if it followed the display, and a remark as a footnote."""
    tags = (Aside(rf"\text{{ {x} }}", display.place, True) for x in _TAG.findall(display.text))
    for aside in (*display.asides, *tags):
        pieces = list(_pieces(aside))
        if aside.is_remark:
            for _, formula in pieces:
                if formula:
                    sentence.add(Passage("loose", formula, aside.place, display.part))
            continue
        sentence.text += " ⟦ "
        for words, formula in pieces:
            sentence.text += f" {words} "
            if formula:
                sentence.add(
                    replace(display, kind="inline", text=formula, place=aside.place, links=(),
                            asides=(aside,))
                )  # fmt: skip
        sentence.text += " ⟧ "


def _pieces(aside: Aside) -> Iterator[tuple[str, str]]:
    """Words, each with the formula after them."""
    latex = _REFERENCE.sub(" ", aside.latex).replace(r"\forall", r"\text{ for all }")
    latex = latex.replace(r"\exists", r"\text{ for some }")
    words = ""
    for place, part in enumerate(_split(latex)):
        if place % 2:
            *before, last = part.split("$")
            for said, formula in zip(before[::2], before[1::2], strict=False):
                yield words + _plain(said), formula
                words = ""
            words += _plain(last)
        elif formula := _bare(part):
            yield words, formula
            words = ""
    yield words, ""


def _split(latex: str) -> list[str]:
    """Mathematics and words by turns. A single upright word is a name, unless it is a small one."""
    parts, start = [], 0
    for found in _TEXT.finditer(latex):
        words = found[1] or found[2] or ""
        if re.search(r"\s|[(),.]|^(for|if|and|or|where|when|with|whp|otherwise|all)$", words):
            parts += [latex[start : found.start()], words]
            start = found.end()
    return [*parts, latex[start:]]


def _bare(latex: str) -> str:
    latex = _SPACING.sub(" ", latex).strip(" ,.:;")
    closed = re.fullmatch(r"\(([^()]*)\)", latex)
    return (closed[1] if closed else latex).strip(" ,.:;") if re.search(r"\w", latex) else ""
