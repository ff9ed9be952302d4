"""Relation signs, with whatever is written over, under or through them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pacproof.tex.document.lexer import SourceToken, after_spaces, argument, written
from pacproof.tex.document.macros import UNEXPANDED
from pacproof.tex.document.vocabulary import commands

# "=:" and "implied" are read with their sides swapped.
_RELATIONS = {
    sign: relation
    for relation, signs in {
        "<": r"< \lt",
        "<=": r"\le \leq \leqslant \leqq ≤ ⩽ <=",
        "==": "= ==",
        "!=": r"\ne \neq ≠ \not=",
        ">=": r"\ge \geq \geqslant \geqq ≥ ⩾ >=",
        ">": r"> \gt",
        ":=": r":= \coloneqq \coloneq \colonequals \triangleq \equiv \doteq \vcentcolon= \colon= ≔",
        "=:": r"=: \eqqcolon \eqcolon =\vcentcolon",
        "implies": r"\implies \Rightarrow \Longrightarrow ⇒ ⟹ =>",
        "implied": r"\impliedby \Leftarrow \Longleftarrow",
        "iff": r"\iff \Leftrightarrow \Longleftrightarrow ⇔ ⟺ <=>",
    }.items()
    for sign in signs.split()
}
LOGICAL = ("implies", "implied", "iff")
ARROWS = commands("to rightarrow longrightarrow leftrightarrow longleftrightarrow xrightarrow")
_OTHERS = (
    ARROWS
    | commands(
        "approx approxeq sim simeq cong asymp propto lesssim gtrsim lessapprox gtrapprox ll gg in "
        "notin ni subset subseteq subsetneq supset supseteq prec preceq succ succeq preccurlyeq "
        "succcurlyeq nleq ngeq nless ngtr lneq gneq lessgtr gtrless mapsto longmapsto gets "
        "leftarrow uparrow downarrow nearrow searrow rightsquigarrow models vdash nRightarrow "
        "lneqq gneqq nleqq ngeqq nleqslant ngeqslant eqslantless eqslantgtr lll ggg lnsim gnsim "
        "lesseqgtr gtreqless nsim ncong nequiv eqsim triangleeq eqdef defeq subsetneqq supsetneq "
        "nsubseteq nsupseteq sqsubseteq sqsupseteq precsim succsim nprec nsucc npreceq nsucceq"
    )
    | {"<<", ">>", "<>", "->", "≈", "∈", *"∼→≦≧≲≳≪≫≡≃≅≍∝⊂⊆⊃⊇∉≺≻⪯⪰≰≱"}
)
_STACKS = commands("overset stackrel underset")
_WRAPPERS = commands("mathrel mathbin mathop")
_STARTS = {
    *_RELATIONS,
    *_OTHERS,
    *_STACKS,
    *_WRAPPERS,
    *commands("not vcentcolon colon dot buildrel"),
}
_STARTS |= {*":{-", r"\operatorname"}
_DEFINING = re.compile(r"def\.?|defn|df|\.|\\(Delta|triangle|vartriangle|bigtriangleup|cdot)", re.I)
_FONT = re.compile(
    r"\\(text\w*|math(rm|sf|it|cal|clap|bf)|mbox|normalfont|rm|tiny|small|script\w+)\b|[{}$~ ]"
)
# A tag, a reference or the name of a result; anything else may change what the sign says.
_REASON = re.compile(r"\(.*\)|.*\\\w*(ref|cite).*|\d+|\*+|\\(star|ast|dagger)|[A-Za-z][-\w.'’,\\]+")
_QUALIFIER = re.compile(
    r"\(?(a\.?s\.?|a\.?e\.?|w\.?h?\.?p\..*|whp|wp|i\.?i\.?d\.?|law|dist\w*\.?|in(law|dist|prob).*"
    r"|st|[lL]\^?\d|if[^a-z]?.{0,2}[<>=\\].*|want|claim|.*\?.*|.*\\(to|rightarrow).*)\)?",
    re.IGNORECASE,
)


def sign_at(
    tokens: Sequence[SourceToken], start: int, depth: int = 0
) -> tuple[str, str, int] | None:
    """The relation that starts at an index, what is wrong with it, and the index after it."""
    text = tokens[start].text
    if text.endswith(UNEXPANDED) and text.removesuffix(UNEXPANDED) in _RELATIONS:
        text = text.removesuffix(UNEXPANDED)
        return text, f"{text} is redefined in a way that pacproof cannot expand", start + 1
    if text not in _STARTS or depth > 5:
        return None
    found = _plain(tokens, start) or _dressed(tokens, start, depth)
    if not found:
        return None
    relation, trouble, end = found
    script = after_spaces(tokens, end)
    if script < len(tokens) and tokens[script].text in ("^", "_"):
        end = argument(tokens, script + 1)[1]
        return _unchecked(tokens, start, end)
    return relation, trouble, end


def _plain(tokens: Sequence[SourceToken], start: int) -> tuple[str, str, int] | None:
    found = None
    text, index = "", start
    for _ in range(3):
        if index < len(tokens) and not tokens[index].text.isalpha():  # \le q is no \leq
            text += tokens[index].text
            if text in _RELATIONS:
                found = _RELATIONS[text], "", index + 1
            elif text in _OTHERS:
                end = _after_labels(tokens, index + 1) if text == r"\xrightarrow" else index + 1
                found = text, f"pacproof does not check {text}", end
            index = after_spaces(tokens, index + 1)
    return found


def _after_labels(tokens: Sequence[SourceToken], index: int) -> int:
    """Those of a long arrow: one in brackets, if any, and one in braces."""
    label, end = argument(tokens, index)
    if written(label) == "[":
        while end < len(tokens) and tokens[end].text != "]":
            end = argument(tokens, end)[1]
        end = argument(tokens, end + 1)[1]
    return end


def _dressed(tokens: Sequence[SourceToken], start: int, depth: int) -> tuple[str, str, int] | None:
    text = tokens[start].text
    if text == r"\not":
        index = after_spaces(tokens, start + 1)
        negated = sign_at(tokens, index, depth + 1) if index < len(tokens) else None
        return _unchecked(tokens, start, negated[2]) if negated else None
    if text == r"\dot":
        inside, end = argument(tokens, start + 1)
        return (":=", "", end) if written(inside) == "=" else None
    note: Sequence[SourceToken] = ()
    if text in _STACKS:
        note, index = argument(tokens, start + 1)
    elif text == r"\buildrel":
        texts = [token.text for token in tokens[start : start + 30]]
        if r"\over" not in texts:
            return None
        index = start + texts.index(r"\over") + 1
        note = tokens[start + 1 : index - 1]
    elif text == "{" or text in _WRAPPERS:
        index = start + (text != "{")
    elif text == r"\operatorname" and written(tokens[start + 1 : start + 2]) == "*":
        index = start + 2
    else:
        return None
    inside, end = argument(tokens, index)
    if re.fullmatch(r"(\\mathop|[{} ])*:[} ]*", written(inside[:9])):
        equals, after = argument(tokens, end)
        return (":=", "", after) if written(equals) == "=" else None
    first = after_spaces(inside, 0)
    inner = sign_at(inside, first, depth + 1) if first < len(inside) else None
    if not inner or after_spaces(inside, inner[2]) < len(inside):
        return _unchecked(tokens, start, end) if text == r"\mathrel" else None
    if text in (r"\mathop", r"\operatorname"):
        note, end = _limit(tokens, end)
    words = _FONT.sub("", written(note))
    if inner[0] == "==" and _DEFINING.fullmatch(words):
        return ":=", "", end
    if words not in ("", "?") and (_QUALIFIER.fullmatch(words) or not _REASON.fullmatch(words)):
        return _unchecked(tokens, start, end)
    return inner[0], inner[1], end


def _limit(tokens: Sequence[SourceToken], end: int) -> tuple[Sequence[SourceToken], int]:
    """What is set above a sign that was made an operator, and the index after it."""
    mark, index = argument(tokens, end)
    if written(mark) == r"\limits":
        mark, index = argument(tokens, index)
    if written(mark) != "^":
        return (), end
    note, index = argument(tokens, index)
    # Without braces, a command's own argument belongs to the note too.
    return ((), end) if len(note) == 1 and note[0].text[0] == "\\" else (note, index)


def _unchecked(tokens: Sequence[SourceToken], start: int, end: int) -> tuple[str, str, int]:
    sign = written(tokens[start:end])
    return sign, f"pacproof does not check {sign}", end
