"""A display as rows of atoms: what stands outside all brackets, with the typesetting left out."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field

from pacproof.tex.document.lexer import PARAGRAPH, SourceToken, after_spaces, argument, written
from pacproof.tex.document.macros import UNEXPANDED
from pacproof.tex.document.parts import Directive
from pacproof.tex.document.signs import sign_at
from pacproof.tex.document.vocabulary import TEXTS, commands


@dataclass(frozen=True)
class Display:
    environment: str
    opener: SourceToken
    tokens: list[SourceToken]
    marks: dict[SourceToken, Directive]  # each cite and skip, by its comment
    closed: bool
    trouble: str = ""  # why none of its links can be taken as a claim


@dataclass
class Atom:
    kind: str  # term, operator, sign, text, column, gap, comma or space
    tokens: Sequence[SourceToken]
    start: int  # its index, and the index after it, in the tidied display
    end: int
    relation: str = ""  # of a sign
    trouble: str = ""
    unpaired: str = ""  # what is wrong with the brackets of its row


@dataclass
class Layout:
    rows: list[list[Atom]] = field(default_factory=list)
    # Each cite or skip, with the indices at which its row starts, it stands and its row ends.
    marks: list[tuple[Directive, int, int, int]] = field(default_factory=list)
    trouble: str = ""


_BREAKS = commands("\\ cr")
_DROPPED = commands(
    "nonumber notag displaystyle textstyle scriptstyle qed qedhere allowbreak nobreak hfill "
    "small footnotesize scriptsize normalsize large Large centering noindent "
    "IEEEnonumber IEEEyesnumber allowdisplaybreaks displaybreak mathstrut strut hline"
)
_DROPPED_WITH_ARGUMENT = commands(
    "label tag vspace vphantom color index footnote noalign stepcounter refstepcounter "
    "marginpar marginnote todo"
)
_CLASSES = commands("mathop mathopen mathclose mathord mathinner")
_GAPS_WITH_ARGUMENT = commands("hspace phantom hphantom mspace")
_UNWRAPPED = commands("lefteqn shoveleft shoveright")
_GROUPED = commands("boxed smash mathclap")
_INNER = re.compile(r"\\(begin|end)\{(split|aligned|alignedat|gathered|multlined|array)\}")
_COUNTED = ("alignat", "xalignat", "xxalignat", "alignedat", "array", "IEEEeqnarray")
_OPENERS = commands("{ langle lceil lfloor lvert lVert lbrace lbrack lparen") | {"(", "["}
_CLOSERS = commands("} rangle rceil rfloor rvert rVert rbrace rbrack rparen") | {")", "]"}
_UNDECIDED = re.compile(rf"\\if(?!f{UNEXPANDED})\w*{UNEXPANDED}")
_CONDITIONS = re.compile(r"\\(q?quad|forall|text\w*|[mh]box|[pb]?mod)\b")
_SIZES = re.compile(r"\\[bB]igg?[lr]?")
_BRACKETS = _OPENERS | _CLOSERS
_SPACES = {" ": 0, r"\!": 0, r"\,": 1, r"\:": 1, r"\>": 1, r"\;": 2, "\\ ": 2, "~": 2}
_KINDS = {
    **dict.fromkeys(commands("cdot times pm mp div cup cap circ") | set("+-*/"), "operator"),
    **dict.fromkeys(commands("quad qquad enspace enskip therefore"), "gap"),
    **dict.fromkeys(",;", "comma"),
    **dict.fromkeys(_SPACES, "space"),
    **dict.fromkeys(TEXTS | commands("mathrm operatorname"), "text"),
    "&": "column",
}


def layout(display: Display) -> Layout:
    tokens = display.tokens
    if display.environment in _COUNTED:
        tokens = tokens[argument(tokens, 0)[1] :]
    tokens, comments = _tidied(_unbraced(tokens))
    result = Layout([[]])
    breaks: list[int] = []
    index = 0
    while index < len(tokens):
        text = tokens[index].text
        if text in _BREAKS:
            result.rows.append([])
            breaks.append(index)
            index += 1
        elif inner := _INNER.fullmatch(text):
            index += 1
            if inner[1] == "begin":
                index = _after_option(tokens, index, "[tbc]")
                index = argument(tokens, index)[1] if inner[2] in _COUNTED else index
        else:
            atom = _atom(tokens, index, breaks)
            _append(result.rows[-1], atom)
            index = atom.end
    for row in result.rows:
        broken = [atom for atom in row if atom.kind == "term" and atom.trouble]
        for atom in row if broken else ():
            atom.unpaired = broken[0].trouble
        # A plain bracket spoils only its own row, unless it may hide a condition on the others.
        for atom in broken:
            hides = _CONDITIONS.search(written(atom.tokens))
            if hides or atom.tokens[0].text not in _BRACKETS or not breaks:
                result.trouble = result.trouble or atom.trouble
    for comment, index in comments:
        if note := display.marks.get(comment):
            result.marks.append((note, *_row_of(comment, index, tokens, breaks)))
    if any(_UNDECIDED.fullmatch(token.text) for token in display.tokens if len(token.text) > 9):
        result.trouble = "it has a conditional that pacproof cannot decide"
    if not display.closed:
        result.trouble = "the display is never closed"
    return result


def _unbraced(tokens: list[SourceToken]) -> list[SourceToken]:
    """Braces around all of a display only keep it in one piece."""
    start = after_spaces(tokens, 0)
    if written(tokens[start : start + 1]) != "{":
        return tokens
    inside, end = argument(tokens, start)
    is_all = written(token for token in tokens[end:] if token.text[0] != "%") in ("", ".", ",")
    return [*inside, *tokens[end:]] if is_all else tokens


def _row_of(
    comment: SourceToken, index: int, tokens: list[SourceToken], breaks: list[int]
) -> tuple[int, int, int]:
    last = index - 1
    while last >= 0 and (tokens[last].text == " " or _INNER.fullmatch(tokens[last].text)):
        last -= 1
    if last >= 0 and tokens[last].text in _BREAKS:
        rest = (tokens[i].text for i in range(index, len(tokens)))
        if tokens[last].line == comment.line or all(text == " " for text in rest):
            index = last
    row = bisect_left(breaks, index)
    return breaks[row - 1] if row else -1, index, breaks[row] if row < len(breaks) else len(tokens)


def _append(row: list[Atom], atom: Atom) -> None:
    """A run of small spaces is as good as a \\quad."""
    if atom.kind == "space" and row and row[-1].kind == "space":
        row[-1].tokens = [*row[-1].tokens, *atom.tokens][-8:]
        if sum(_SPACES[token.text] for token in row[-1].tokens) >= 4:
            row[-1].kind = "gap"
    else:
        row.append(atom)


def _tidied(tokens: list[SourceToken]) -> tuple[list[SourceToken], list[tuple[SourceToken, int]]]:
    """The tokens that carry meaning, and each annotation with its index among them."""
    kept: list[SourceToken] = []
    comments: list[tuple[SourceToken, int]] = []
    resume: dict[int, int] = {}  # at the first index, go on from the second
    index = 0
    while index < len(tokens):
        if index in resume:
            index = resume.pop(index)
            continue
        token = tokens[index]
        text = token.text
        index += 1
        if text[0] == "%":
            comments.append((token, len(kept)))
        elif text == "{" and (end := _lone_bracket(tokens, index, kept)):
            resume[end] = end + 1
        elif len(text) == 1:
            kept.append(token)
        elif text == r"\MoveEqLeft":
            index = _after_option(tokens, index, r"-?[\d.]+")
        elif text in _DROPPED:
            pass
        elif text in _CLASSES and written(tokens[index : index + 2]) == "{}":
            pass  # the empty group stays, as a space or to carry a script
        elif text == r"\addtocounter":
            index = argument(tokens, argument(tokens, index)[1])[1]
        elif text in _DROPPED_WITH_ARGUMENT or text in _GAPS_WITH_ARGUMENT:
            index = argument(tokens, _after_option(tokens, _after_star(tokens, index), ".*"))[1]
            kept += token.spelled(r"\quad") if text in _GAPS_WITH_ARGUMENT else []
        elif text in (r"\intertext", r"\shortintertext"):
            index = argument(tokens, index)[1]
            kept += token.spelled(r"\\")
        elif text in _BREAKS:
            index = _after_option(tokens, _after_star(tokens, index), r"-?[\d.]* *(\w\w|\\\w+)")
            kept.append(token)
        elif text in (r"\eqno", r"\leqno"):
            comments += [(each, len(kept)) for each in tokens[index:] if each.text[0] == "%"]
            break
        elif text == r"\textcolor":
            index = argument(tokens, index)[1]
        elif text in _UNWRAPPED or text in _GROUPED:
            start, (inside, end) = after_spaces(tokens, index), argument(tokens, index)
            alone = not written(kept[:9]) and written(tokens[end : end + 9]) in ("", ".", ",")
            if end - start == len(inside) + 2 and (text in _UNWRAPPED or alone):
                index, resume[end - 1] = start + 1, end
        elif text in (r"\underbrace", r"\overbrace"):
            inside, end = argument(tokens, index)
            script = after_spaces(tokens, end)
            if written(tokens[script : script + 1]) == ("_" if text == r"\underbrace" else "^"):
                note, after = argument(tokens, script + 1)
                if len(note) == 1 and note[0].text in TEXTS:
                    after = argument(tokens, after)[1]
                resume[end] = after
        else:
            kept.append(token._replace(text=" ") if text == PARAGRAPH else token)
    return _rejoined(kept), comments


def _lone_bracket(tokens: list[SourceToken], start: int, before: list[SourceToken]) -> int:
    """The index of the closing brace if a group holds only a bracket, as in {\\rVert}. Else 0."""
    at = after_spaces(tokens, start)
    if at < len(tokens) and _SIZES.fullmatch(tokens[at].text):
        at = after_spaces(tokens, at + 1)
    end = after_spaces(tokens, at + 1)
    if end >= len(tokens) or tokens[at].text not in _BRACKETS or tokens[end].text != "}":
        return 0
    last = written(before[-2:]).rstrip()
    return 0 if re.search(r"([_^]|\\(text|math|[mh]box|emph|operatorname)\w*)$", last) else end


def _rejoined(tokens: list[SourceToken]) -> list[SourceToken]:
    """Blank the `\\right.` and `\\left.` that carry a bracket over the end of a row."""
    closers: list[int] = []  # of this row
    waiting: list[int] = []  # of earlier rows
    for index, token in enumerate(tokens):
        if token.text in _BREAKS:
            waiting, closers = waiting + closers, []
        elif token.text in (r"\left", r"\right"):
            dot = after_spaces(tokens, index + 1)
            if written(tokens[dot : dot + 1]) != ".":
                continue
            if token.text == r"\right":
                closers.append(index)
            elif waiting:
                other = waiting.pop()
                for blank in index, dot, other, after_spaces(tokens, other + 1):
                    tokens[blank] = tokens[blank]._replace(text=" ")
    return tokens


def _after_star(tokens: list[SourceToken], index: int) -> int:
    return index + (index < len(tokens) and tokens[index].text == "*")


def _after_option(tokens: list[SourceToken], index: int, pattern: str) -> int:
    start = after_spaces(tokens, index)
    texts = [token.text for token in tokens[start : start + 20]]
    if texts[:1] == ["["] and "]" in texts:
        end = texts.index("]")
        if re.fullmatch(pattern, "".join(texts[1:end])):
            return start + end + 1
    return index


def _atom(tokens: list[SourceToken], start: int, breaks: list[int]) -> Atom:
    text = tokens[start].text
    if text.isalnum():
        return Atom("term", tokens[start : start + 1], start, start + 1)
    if sign := sign_at(tokens, start):
        relation, trouble, end = sign
        return Atom("sign", tokens[start:end], start, end, relation, trouble)
    kind, end, trouble = _KINDS.get(text, "term"), start + 1, ""
    if kind == "text":
        end = argument(tokens, end)[1]
        if not re.search(r"[^\s.,;~\\]", written(argument(tokens, start + 1)[0])):
            kind = "comma" if written(tokens[start:end]).strip("}")[-1] in ".,;" else "gap"
    elif text in "^_":
        end = after_spaces(tokens, end)
        end += end < len(tokens) and _KINDS.get(tokens[end].text) == "text"
        if end < len(tokens) and tokens[end].text == "{":
            end, trouble = _bracket_end(tokens, end)
        else:
            end = min(end + 1, len(tokens))
    elif text in _CLOSERS or text in ("}", r"\right") or text.startswith(r"\end{"):
        trouble = f"its {text} closes nothing"
    elif text in _OPENERS or text in ("{", r"\left") or text.startswith(r"\begin{"):
        end, trouble = _bracket_end(tokens, start)
        end = _row_end(tokens, start) if trouble and text in _OPENERS else end
    elif text == "$":
        trouble = "it has a $ among its formulas"
    elif _SIZES.fullmatch(text) and written(argument(tokens, end)[0]) in ("<", ">", "."):
        end = argument(tokens, end)[1]
    inside = tokens[start:end]
    if kind == "term" and len(inside) > 1:
        inside = _without_layout(inside, start, breaks)
        kind = "space" if written(inside) == "{}" and not _scripted(tokens, end) else kind
        inside = inside[0].spelled(" ") if kind == "space" else inside
    return Atom(kind, inside, start, end, trouble=trouble)


def signs_within(atom: Atom) -> list[Atom]:
    """The relations that braces, boxes or an environment hold, as in a system of inequalities.

    Those in scripts and in pairs of brackets are parts of a term, as in P(X < 1).
    """
    tokens, found = list(atom.tokens), []
    index = 0
    while index < len(tokens):
        text = tokens[index].text
        if text in ("^", "_"):
            index = argument(tokens, index + 1)[1]
        elif sign := sign_at(tokens, index):
            found.append(Atom("sign", tokens[index : sign[2]], atom.start, atom.end, sign[0]))
            index = sign[2]
        elif text in _OPENERS or text == r"\left":
            end, unclosed = _bracket_end(tokens, index)
            system = text == r"\left" and tokens[end - 1].text == "."
            rows = any(token.text in _BREAKS for token in tokens[index:end])
            index = index + 1 + (text == r"\left") if unclosed or system or rows else end
        else:
            index += 1
    return found


def _scripted(tokens: list[SourceToken], index: int) -> bool:
    return written(argument(tokens, index)[0]) in ("^", "_")


def _bracket_end(tokens: list[SourceToken], start: int) -> tuple[int, str]:
    """Plain brackets are not counted within those that TeX pairs, and [0, 1) is balanced."""
    hard = soft = 0
    index = start
    while index < len(tokens):
        text = tokens[index].text
        index += 1
        if text in ("{", r"\left") or text.startswith("\\begin{"):
            hard += 1
        elif text in ("}", r"\right") or text.startswith("\\end{"):
            hard -= 1
        elif not hard:
            soft += (text in _OPENERS) - (text in _CLOSERS)
        if text in (r"\left", r"\right"):
            index = argument(tokens, index)[1]
        if hard < 0:
            break
        if not hard and not soft:
            return min(index, len(tokens)), ""
    return len(tokens), f"its {tokens[start].text} is never closed"


def _row_end(tokens: list[SourceToken], start: int) -> int:
    depth = 0
    for index in range(start, len(tokens)):
        text = tokens[index].text
        depth += (text == "{" or text.startswith("\\begin{")) - (
            text == "}" or text.startswith("\\end{")
        )
        if depth < 0 or (text in _BREAKS and not depth):
            return index
    return len(tokens)


def _without_layout(inside: list[SourceToken], start: int, breaks: list[int]) -> list[SourceToken]:
    """A bracket may run over several rows. Those of a matrix or a \\substack are its own."""
    kept = []
    depth = 0
    for index, token in enumerate(inside, start):
        text = token.text
        if len(text) > 1 or text in "{}&":
            depth += text == "{" or text.startswith("\\begin{")
            depth -= text == "}" or text.startswith("\\end{")
            if not depth and (text in _BREAKS or text == "&"):
                breaks += [index] if text in _BREAKS else []
                token = token._replace(text=" ")
        kept.append(token)
    return kept
