"""Which environments are displays, statements and proofs, and how statements are numbered."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pacproof.tex.document.lexer import is_word, written
from pacproof.tex.document.sources import Stream

_VERBATIM = "verbatim Verbatim BVerbatim lstlisting minted comment filecontents"
_DISPLAYS = "equation align eqnarray gather multline alignat flalign displaymath dmath IEEEeqnarray"
_DISPLAYS += " xalignat xxalignat subeqnarray empheq"
VERBATIM = frozenset(name + star for name in _VERBATIM.split() for star in ("", "*"))
DISPLAYS = frozenset(name + star for name in _DISPLAYS.split() for star in ("", "*"))
# The rows of these are laid out in ways of their own, so they are counted and not checked.
_OTHER_DISPLAY = re.compile(
    r"(?i)(?!subequations|.*box|aligned|gathered|multlined)"
    r"(.*(eqn|equation|align|gather|multline|numcases|mathpar|displaymath).*|darray\*?|dseries\*?)"
)
_OPENS_DISPLAY = re.compile(
    rf"(?<!\\)\\\[|\$\$|\\(begin *\{{|csname *)?({_DISPLAYS.replace(' ', '|')})(?![a-z])"
)
_FAMILIES = (
    "theorem thm theo, lemma lem, proposition prop, corollary cor coro corr, claim clm, fact, "
    "definition defn def defi dfn, example exmp, remark rem rmk, observation obs, "
    "conjecture conj, assumption, exercise, problem"
)
_CUSTOMARY = {
    name: names.split()[0].capitalize() for names in _FAMILIES.split(",") for name in names.split()
}
_PROOF = re.compile(r".*proof.*|pf\*?|prf|pfof", re.IGNORECASE)


@dataclass(frozen=True)
class StatementKind:
    title: str
    counter: str  # "" if it is not numbered


class Environments:
    def __init__(self) -> None:
        self.hidden: set[str] = set()
        self._kinds: dict[str, StatementKind] = {}
        self._within: dict[str, str] = {}
        self._counts: dict[str, int] = {}
        self._lettered = ""

    def statement(self, name: str) -> StatementKind | None:
        if self.is_proof(name):
            return None
        if name in self._kinds:
            return self._kinds[name]
        title = _CUSTOMARY.get(name.rstrip("*").lower())
        return StatementKind(title, "" if name.endswith("*") else name) if title else None

    def is_proof(self, name: str) -> bool:
        return bool(_PROOF.fullmatch(name)) and name != "prooftree"

    def is_native(self, name: str, body: Sequence[str] = ()) -> bool:
        """Whether the name says more than its definition, which then only sets the type."""
        if name in DISPLAYS or name in ("proof", "document", "cases", "split", "aligned"):
            return True
        inner = re.findall(r"\\begin *\{([^}]*)\}", "".join(body))
        return self._is_scope(name) and not (any(map(self._is_scope, inner)) or has_display(body))

    def _is_scope(self, name: str) -> bool:
        return self.is_proof(name) or self.statement(name) is not None

    def declare(self, command: str, stream: Stream) -> bool:
        """Read a command that declares or numbers an environment. False if it is none."""
        if command in (r"\newtheorem", r"\spnewtheorem"):
            starred, name = stream.take("*"), stream.name()
            shared, title = written(stream.optional() or ()), plain(stream.name())
            if within := written(stream.optional() or ()):
                self._within[name] = within
            self._kinds[name] = StatementKind(
                title or name, "" if starred else self._counter(shared, name)
            )
        elif command == r"\declaretheorem":
            before, name = written(stream.optional() or ()), stream.name()
            pairs = re.findall(r"(\w+) *= *([^,]*)", f"{before},{written(stream.optional() or ())}")
            options = {key: plain(value) for key, value in pairs}
            if within := _first(options, "numberwithin within parent"):
                self._within[name] = within
            counter = self._counter(_first(options, "sibling numberlike sharenumber"), name)
            title = _first(options, "name title heading") or name.capitalize()
            self._kinds[name] = StatementKind(
                title, "" if options.get("numbered") == "no" else counter
            )
        elif command in (r"\numberwithin", r"\counterwithin"):
            name = stream.name()
            self._within[name] = stream.name()
        elif command == r"\setcounter":
            name, value = stream.name(), stream.name()
            if re.fullmatch("-?[0-9]{1,9}", value):
                self._counts[name] = int(value)
        elif command in (r"\excludecomment", r"\lstnewenvironment", r"\DefineVerbatimEnvironment"):
            self.hidden.add(stream.name())
        elif command == r"\appendix":
            self._lettered = "chapter" if "chapter" in self._counts else "section"
            self._counts[self._lettered] = 0
        else:
            return False
        return True

    def _counter(self, shared: str, own: str) -> str:
        return self._kinds[shared].counter if shared in self._kinds else shared or own

    def step(self, counter: str) -> str:
        """Count one more, and give the number as it is printed."""
        self._counts[counter] = self._counts.get(counter, 0) + 1
        for other in self._counts:
            if counter in self._lineage(other)[:-1]:
                self._counts[other] = 0
        return ".".join(map(self._printed, self._lineage(counter)))

    def _lineage(self, counter: str) -> list[str]:
        within = {"subsection": "section", "subsubsection": "subsection", **self._within}
        if "chapter" in self._counts:
            within["section"] = "chapter"
        lineage = [counter]
        while (parent := within.get(lineage[0])) and parent not in lineage:
            lineage.insert(0, parent)
        return lineage

    def _printed(self, counter: str) -> str:
        count = self._counts.get(counter, 0)
        return chr(64 + count) if counter == self._lettered and 0 < count < 27 else str(count)


def has_display(body: Sequence[str]) -> bool:
    spaced = (f"{text} " if is_word(text) else text for text in body)
    return bool(_OPENS_DISPLAY.search("".join(spaced)))


def is_other_display(name: str) -> bool:
    return bool(_OTHER_DISPLAY.fullmatch(name))


def _first(options: dict[str, str], keys: str) -> str:
    return next((options[key] for key in keys.split() if key in options), "")


def plain(latex: str) -> str:
    """A title without its markup."""
    latex = re.sub(r"\\(label|index|footnote|cite[a-z]*)(\[[^\]]*\])*\{[^}]*\}", "", latex)
    parts = latex.split("$")
    markup = r"\\(text[a-z]+|emph|bf|it|em|sc|rm|[a-zA-Z]*ref|\w*Unexpanded)\b|\\[\"'`^]|[{}]"
    parts[::2] = [re.sub(r"~|\\[ \\]", " ", re.sub(markup, "", part)) for part in parts[::2]]
    return " ".join("$".join(parts).split())
