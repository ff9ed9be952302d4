"""The walk through a document that finds its sections, statements, proofs and displays."""

from __future__ import annotations

import os
import re
from dataclasses import replace

from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.place import Place
from pacproof.tex.document.chains import split
from pacproof.tex.document.directives import OF_A_ROW, directive, stray
from pacproof.tex.document.displays import Display
from pacproof.tex.document.environments import DISPLAYS, is_other_display, plain
from pacproof.tex.document.expansion import Expander
from pacproof.tex.document.lexer import PARAGRAPH, SourceToken, argument, written
from pacproof.tex.document.macros import UNEXPANDED, UNKNOWN, arguments
from pacproof.tex.document.outline import Division, outline
from pacproof.tex.document.parts import Directive, DisplayLink, Document
from pacproof.tex.document.transcript import Transcript
from pacproof.tex.document.vocabulary import SECTIONS, commands

MAX_NESTING = 100
MAX_ENVIRONMENTS = 1_000
_BEGIN, _END = "\\begin{", "\\end{"
_ORDERS = commands("le leq leqslant ge geq geqslant ne neq")
_TELLING = re.compile(
    r"(?P<formula>[&=<>≤≥^]|\\[lgn]eq?(slant)?\b|\\begin *\{(cases|aligned|split|array))"
    r"|\$|\\[(\[]|\\begin|\\end"
)
_HAS_FORMULAS = re.compile(r"(?i)math|.*(tab|array|tblr|tikz|axis|picture|alg|code|forest).*")


class DocumentReader:
    def __init__(self, path: str) -> None:
        self.expander = Expander()
        self._stream = self.expander.stream
        self._file = Division(
            "section", os.path.basename(path), Place(os.path.abspath(path), 1), []
        )
        self._file.level = len(SECTIONS)  # so that any section ends it
        self._blocks = [self._file]
        self._open = [self._file]
        self._statements: list[Division] = []  # of this section
        self._early: list[SourceToken] = []  # annotations that may turn out to be in the preamble
        self._global: list[SourceToken] = []
        self._directives: list[Directive] | None = None
        self._documents: list[int] = []  # for each open \begin{document}, its depth in files
        self._others: list[str] = []  # lists and figures, whose labels are not a statement's
        self._inline = False
        self._formulas: list[int] = []  # for each open inline formula, its depth in groups
        self._hidden: object = None  # the file and line of the last macro that hid a display
        self._ahead: SourceToken | None = None
        self._transcript = Transcript(self._open[-1], self.expander.conditionals.branches)

    def _hear(self, token: SourceToken) -> None:
        if token.text and not (self._stream.in_package or self._stream.in_preamble):
            self._transcript.hear(token)

    def read(self) -> None:
        while token := self._ahead or self.expander.next(self._hear):
            self._ahead = None
            text = token.text
            if text[0] == "%":
                self._annotate(token)
            elif self._stream.in_package:
                continue
            elif text == "$":
                if not self._inline and self._stream.take("$", spaces=False):
                    self._display(token, "$$", "$")
                else:
                    self._inline = not self._inline
                    self._turn_formula(token)
            elif text in (r"\(", r"\)"):
                self._turn_formula(token)
            elif text == PARAGRAPH:
                self._inline, self._formulas = False, []
                self._transcript.mark("break", token)
            elif text in _ORDERS:
                self._hear(token)
                self._stray_sign(token)
            elif text.endswith(UNEXPANDED) and token in self.expander.hiding:
                name = text.removesuffix(UNEXPANDED)
                cause = f"pacproof cannot expand {name}, so the display in it is not read"
                self._stream.warnings.append((token.place, cause))
                self._count(token, name, cause)
                self._hidden = token[1:3]
            elif text == r"\[":
                self._display(token, text, r"\]")
            elif text[1:] in DISPLAYS:  # as in \newenvironment{eq}{\equation}{\endequation}
                self._display(token, text[1:], r"\end" + text[1:])
            elif text.startswith(_BEGIN):
                self._begin(token, text[len(_BEGIN) : -1])
            elif text.startswith(_END):
                self._end(token, text[len(_END) : -1])
            elif text in SECTIONS:
                self._section(token)
            elif text == r"\label":
                self._label()
            else:
                self._other(token)

    def _other(self, token: SourceToken) -> None:
        """Of a note, a caption or a revision, only the text itself is to be heard."""
        stream, text = self._stream, token.text
        if text in (r"\subfloat", r"\subfigure") and (caption := stream.optional()):
            stream.push([*token.spelled(r"\caption", "{"), *caption, *token.spelled("}")])
        elif text == r"\replaced":
            stream.optional()
            stream.push([*stream.argument(braces=True), *token.spelled(r"\deleted")])
        elif text == r"\question" and "questions" in self._others:
            self._transcript.mark("break", token, text)
        else:
            if text[0] == "\\" and self._transcript.begins_a_note(token):
                stream.optional()
                if text == r"\captionof":
                    stream.argument()
            self._hear(token)

    def _turn_formula(self, token: SourceToken) -> None:
        depth, before = self.expander.meanings.depth, len(self._formulas)
        if self._formulas[-1:] == [depth]:
            self._formulas.pop()
        else:
            self._formulas.append(depth)
        if before and self._formulas:
            self._hear(token._replace(text="$"))
        else:
            loose = any(map(_HAS_FORMULAS.fullmatch, self._others))
            self._transcript.turn(token, opening=not before, loose=loose)

    def _stray_sign(self, sign: SourceToken) -> None:
        """TeX allows it only in mathematics, so something that we do not know began a display."""
        inline = self._formulas or (sign.file, sign.line) in self.expander.ensured
        if inline or self._stream.in_preamble or self._hidden == sign[1:3]:
            return
        if not any(map(_HAS_FORMULAS.fullmatch, self._others)):
            self._count(sign, sign.text, "it stands in a display that pacproof does not know")

    def _count(self, token: SourceToken, shown: str, trouble: str) -> None:
        """A link for what cannot be read at all. A cite or skip on its line goes to it."""
        note = None
        comment = self._stream.annotation_beside(token)
        if comment and (found := directive(comment, self.expander)).word in OF_A_ROW:
            note = found
            self._stream.spent.add(comment)
        block = self._open[-1]
        block.links.append(DisplayLink(shown, "", "", token.place, True, note, trouble))
        block.tail = None

    def end_preamble(self) -> None:
        self._stream.in_preamble = False
        self._global += self._early
        self._early = []
        self._file.directives.clear()
        self._transcript = Transcript(self._open[-1], self.expander.conditionals.branches)

    def document(self) -> Document:
        for block in self._open:
            if block.environment:
                cause = f"\\begin{{{block.environment}}} is never closed"
                self._stream.warnings.append((block.place, cause))
        files, warnings = tuple(self._stream.files), tuple(dict.fromkeys(self._stream.warnings))
        chapters, unread = tuple(self._stream.chapters), tuple(dict.fromkeys(self._stream.unread))
        directives = tuple(self._preamble())
        parts, found = outline(self._blocks)
        scopes = tuple(s for s in found if s.links or s.stated or s.directives)
        others = tuple(s for s in found if not (s.links or s.stated or s.directives))
        passages = self._transcript.passages()
        return Document(
            directives, scopes, files, warnings, chapters, unread, parts, passages, others,
            self._transcript.footnotes(),
        )  # fmt: skip

    def _preamble(self) -> list[Directive]:
        """Expanded late, since an annotation may stand above the macros that it uses."""
        if self._directives is None:
            self._directives = [directive(comment, self.expander) for comment in self._global]
        return self._directives

    def _annotate(self, comment: SourceToken) -> None:
        if comment in self._stream.spent:
            return
        note = directive(comment, self.expander)
        if note.word in OF_A_ROW:
            if not self._transcript.silence(comment):
                raise stray(note)
            return
        self._open[-1].directives.append(note)
        if self._open[-1] is self._file:
            self._early.append(comment)

    def _text(self, tokens: list[SourceToken] | None) -> str:
        return written(self.expander.expanded(tokens)) if tokens else ""

    def _label(self) -> None:
        self._stream.optional()
        label, block = self._text(self._stream.argument()), self._open[-1]
        if block.label or self._others or block.kind == "proof":
            block.labels.append(label)
        else:
            block.label = label

    def _section(self, token: SourceToken) -> None:
        if not self._stream.take("*"):
            self.expander.environments.step(token.text[1:])
        self._stream.optional()
        given = self._stream.argument()
        self._stream.push([each for each in given if each.text[0] == "%"])
        if self._open[-1].environment:  # a heading within a long proof does not end it
            self._transcript.mark("item", token, self._text(given))
            return
        level = SECTIONS[token.text]
        self._open = [block for block in self._open if block.level < level]
        title = f"{'Chapter' if level == 1 else 'Section'}: {plain(self._text(given))}"
        self._enter(Division("section", title, token.place, self._open[:], level=level))
        self._statements = []

    def _enter(self, block: Division) -> None:
        if len(self._open) > MAX_NESTING:
            raise TheoremError(f"over {MAX_NESTING} statements and proofs are open", block.place)
        for outer in self._open[-1:]:
            outer.tail = None
        block.number = len(self._blocks)
        self._transcript.enter(block)
        self._blocks.append(block)
        self._open.append(block)
        self._others = []
        self._inline = False

    def _begin(self, token: SourceToken, name: str) -> None:
        environments, stream = self.expander.environments, self._stream
        if name == "empheq":
            stream.optional()
            self._display(token, re.sub("=.*", "", stream.name()), f"{_END}{name}}}")
        elif name in DISPLAYS:
            self._display(token, name, f"{_END}{name}}}")
        elif token in self.expander.hiding and not environments.is_native(name):
            self._display(token, name, f"{_END}{name}}}", f"pacproof cannot expand {token.text}")
        elif name == "document":
            if not self._documents and len(self._blocks) == 1:
                self.end_preamble()
                self._preamble()
            self._documents.append(len(stream.sources))
        elif environments.is_proof(name):
            macro = self.expander.meanings.macros.get(f"begin{{{name}}}", UNKNOWN)
            given = arguments(macro, token, stream) or [stream.optional() or []]
            heading = " ".join(map(self._text, given))
            title = plain(heading)
            if not title.lower().startswith("proof"):
                title = f"Proof ({title})" if title else "Proof"
            proof = Division("proof", title, token.place, self._open[:], name, heading=heading)
            proof.before = self._statements[-5:]
            self._enter(proof)
            self._statements = []
        elif name in ("restatable", "restatable*"):
            note, inner, _ = stream.optional(), stream.name(), stream.argument()
            self._statement(token, name, inner, note)
        elif environments.statement(name):
            self._statement(token, name, name, stream.optional())
        elif is_other_display(name) and not self._formulas and self._opens_formula():
            self._display(token, name, f"{_END}{name}}}", f"pacproof does not know {token.text}")
        else:
            self._others.append(name)
            if len(self._others) > MAX_ENVIRONMENTS:
                raise TheoremError(f"over {MAX_ENVIRONMENTS:,} environments are open", token.place)
            self._transcript.environment(token, name, opening=True)

    def _opens_formula(self) -> bool:
        """An environment with a display's name may only hold displays, or text with formulas."""
        first = _TELLING.search(written(self._stream.ahead()))
        return bool(first and first["formula"])

    def _statement(
        self, token: SourceToken, name: str, inner: str, note: list[SourceToken] | None
    ) -> None:
        kind = self.expander.environments.statement(inner)
        title = kind.title if kind else inner.capitalize()
        if kind and kind.counter:
            title += " " + self.expander.environments.step(kind.counter)
        if remark := plain(self._text(note)):
            title += f" ({remark})"
        self._enter(Division("statement", title, token.place, self._open[:], name))

    def _end(self, token: SourceToken, name: str) -> None:
        if name == "document":
            depth = self._documents.pop() if self._documents else 0
            for source in self._stream.sources[depth - 1 if self._documents else 0 :]:
                source.stop()
            self._stream.pending.clear()
        elif self._others[-1:] == [name]:
            self._others.pop()
            self._transcript.environment(token, name, opening=False)
        elif name and any(block.environment == name for block in self._open):
            while (block := self._open.pop()).environment != name:
                cause = f"\\begin{{{block.environment}}} is never closed"
                self._stream.warnings.append((block.place, cause))
            self._transcript.leave(block, token, self._open[-1])
            self._statements = [] if block.kind == "proof" else [*self._statements[-5:], block]
            self._others = []

    def _display(self, opener: SourceToken, name: str, closer: str, trouble: str = "") -> None:
        self.expander.in_math, self._inline, self._formulas = True, False, []
        branches = self.expander.conditionals.branches()
        tokens, end = self._collect(name, closer)
        self.expander.in_math = False
        if end:
            tokens += self._notes_after(end)
        block = self._open[-1]
        notes = {each: directive(each, self.expander) for each in tokens if each.text[0] == "%"}
        block.directives += [note for note in notes.values() if note.word not in OF_A_ROW]
        for index, token in enumerate(tokens):
            if token.text == r"\label":
                block.labels.append(written(argument(tokens, index + 1)[0]))
        marks = {comment: note for comment, note in notes.items() if note.word in OF_A_ROW}
        found = split(
            Display(name.rstrip("*"), opener, tokens, marks, bool(end), trouble), block.tail
        )
        if found.signless:
            cause = "this display gives no link: its rows have no relation sign"
            self._stream.warnings.append((opener.place, cause))
        if found.unsettles and block.tail and block.links:
            block.links[-1] = replace(block.links[-1], trouble=found.unsettles, qualified=False)
        self._transcript.display(opener, tokens, len(found.links), found.asides, branches)
        block.links += found.links
        block.tail = found.tail

    def _collect(self, name: str, closer: str) -> tuple[list[SourceToken], SourceToken | None]:
        """The tokens of a display, and its closer unless something else ends it first."""
        tokens: list[SourceToken] = []
        inner: list[str] = []
        while token := self.expander.next():
            text = token.text
            if text == closer and (name != "$$" or self._stream.take("$", spaces=False)):
                return tokens, token
            if len(text) > 1:
                # A pair of macros may open a display in one way and close it in another.
                if text.startswith(_END) and inner:
                    inner.pop()
                elif self._interrupts(text) or (name == "$$" and text == PARAGRAPH):
                    self._ahead = token
                    break
                elif text.startswith(_BEGIN):
                    inner.append(text)
            tokens.append(token)
        return tokens, None

    def _interrupts(self, text: str) -> bool:
        if text.startswith(_BEGIN):
            return self.expander.environments.is_native(text[len(_BEGIN) : -1]) and (
                text[len(_BEGIN) : -1] not in ("cases", "split", "aligned")
            )
        return text.startswith(_END) or text in SECTIONS or text == r"\["

    def _notes_after(self, end: SourceToken) -> list[SourceToken]:
        """The annotation on the line of a display's closer."""
        last = end  # a closer from a macro has the line on which the macro's use began
        while token := self.expander.next():
            if token.text[0] == "%" and (last is end or token[1:3] == last[1:3]):
                return [token]
            last = token
            if token.text not in (" ", ".", ",", "}", r"\qed", r"\\", r"\end{subequations}"):
                self._ahead = token
                break
            if token.text.startswith(_END):
                self._end(token, "subequations")
        return []
