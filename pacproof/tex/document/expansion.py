"""The document's tokens with macros expanded, conditionals decided and files included.

Replacement is textual, as in TeX. Nothing is run.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from pacproof.proofs.model.errors import TheoremError
from pacproof.tex.document import inclusion, overlays, packages
from pacproof.tex.document.comparisons import STRING_TESTS, condition, string_test
from pacproof.tex.document.conditionals import FALSE, TRUE, UNDECIDED, Conditionals
from pacproof.tex.document.definitions import DEFINERS
from pacproof.tex.document.environments import VERBATIM, Environments, has_display
from pacproof.tex.document.lexer import Source, SourceToken, written
from pacproof.tex.document.macros import (
    UNEXPANDED,
    UNKNOWN,
    Macro,
    Meanings,
    arguments,
    replacement,
)
from pacproof.tex.document.parameters import NO_VALUE, as_tex_has_them, matched
from pacproof.tex.document.sources import Stream
from pacproof.tex.document.vocabulary import (
    ARITIES,
    FONT_SWITCHES,
    SILENT,
    SIZES,
    STANDARD,
    STRUCTURAL,
)

MAX_EXPANSION = 50_000  # tokens from one use of a macro
_SPARE, _PER_CHARACTER = 500_000, 20  # and from all uses together

# For each: how many arguments come before the two branches.
_UNDECIDED_CHOICES = {
    r"\ifthenelse": 1,
    r"\iftoggle": 1,
    r"\ifbool": 1,
    r"\ifdef": 1,
    r"\ifundef": 1,
    r"\@ifundefined": 1,
    r"\@ifpackageloaded": 1,
    r"\@ifclassloaded": 1,
}
_TEST = re.compile(r"\\If(Boolean|NoValue|Value)(TF|T|F)")
_VERB = re.compile(r"\*?(\[[^\]\n]*\])?(\{[^}\n]*\}|([^\n])[^\n]*?\3)")
_ADDRESS = re.compile(r"\{[^}\n]*\}")
# Classes rebuild these from internals, and they still open and close a display.
_KEPT = (r"\[", r"\]")
_AROUND_BRACKETS = {r"\mathclose": r"\bgroup", r"\aftergroup": r"\egroup"}
"""The group with which many preambles take the space off a ``\\left`` and its ``\\right``."""
_ENDS = r"\@ends "
_UNDEFINED = (r"\relax", r"\undefined", r"\@undefined")
_PICKS = {r"\@firstoftwo": 0, r"\@secondoftwo": 1}
_DEEPEST = 8  # expansions inside each other, as for a name or a test
# The body of the macro with which \mathpalette sets a sign over itself, a little to the right.
_DOUBLED = re.compile(r"\\mathrel\{\\rlap\{\$#1#2\$\}\\mkern[\d.]+mu\{#1#2\}\}")


class Expander:
    """Gives `\\begin{x}` and `\\end{x}` as one token each."""

    def __init__(self, meanings: Meanings | None = None) -> None:
        self.stream = Stream()
        self.meanings = meanings or Meanings()
        self.environments = Environments()
        self.conditionals = Conditionals(self.stream, self.meanings)
        self.overlays = overlays.Overlays(self.stream)
        self.in_math = False
        self.hiding: set[SourceToken] = (
            set()
        )  # the uses of macros with a display that is beyond reach
        self.ensured: set[tuple[str, int]] = set()  # the lines that have an \ensuremath
        self.total = self._reread = self._nesting = 0
        self._open: list[tuple[str, int]] = []
        self._global = False
        self._of_packages: set[str] = set()  # the names that a package or class defined
        self._progress, self._spent = -1, 0
        self._uses: list[SourceToken] = []  # since a token last came from a file

    def expanded(self, tokens: list[SourceToken]) -> list[SourceToken]:
        """Tokens from outside the stream, as a formula with the macros now in force."""
        if self._nesting > _DEEPEST:
            return [token._replace(text=_unexpanded(token.text)) for token in tokens[:1]]
        inner = Expander(self.meanings)
        inner._nesting, inner.overlays.in_beamer = self._nesting + 1, self.overlays.in_beamer
        inner.in_math, inner.total = True, self.total
        inner.stream.characters = self.stream.characters
        inner.stream.push(tokens)
        depth = self.meanings.depth
        self.meanings.open()
        result = list(iter(inner.next, None))
        self.meanings.close(depth)
        self.total = inner.total
        return result

    def formula(self, latex: str, file: str, line: int) -> str:
        return written(self.expanded(list(iter(Source(latex, file, line).next, None))))

    def next(self, hear: Callable[[SourceToken], None] | None = None) -> SourceToken | None:
        stream, macros = self.stream, self.meanings.macros
        while True:
            if hear and (source := stream.source):  # plain text goes to it a stretch at a time
                hear(source.prose())
            token = stream.next()
            if token is None:
                if stream.in_package and not any(s.package for s in stream.sources[:-1]):
                    self._leave_package()
                if not stream.leave():
                    return None
                continue
            if token.text[0] == "\\":
                if macro := macros.get(token.text):
                    if macro.body is not None:
                        if self._expand(macro, token):
                            continue
                        macro = Macro(hidden=macro.body)
                    if not macro.standard:
                        return self._pass_on(macro, token, _unexpanded(token.text))
                    token = token._replace(text=macro.standard)
                if not (token := self._command(token)):
                    continue
            if token.text == "{":
                self.meanings.open()
            elif token.text == "}" and self.meanings.depth > self._floor:
                self.meanings.close()
            self._global &= token.text == " "
            return token

    def _pass_on(self, macro: Macro, use: SourceToken, text: str) -> SourceToken:
        """A use that is not expanded, after taking note of what it hides."""
        token = use._replace(text=text)
        self.overlays.pass_over()
        if self.stream.in_package or self.in_math:
            return token
        behind = self.meanings.behind(macro)
        # Through the internals of a class, nearly any command leads to some display.
        of_package = use.text in self._of_packages
        if has_display(macro.hidden if of_package else behind):
            self.hiding.add(token)
        reads_files = not inclusion.OF_TEXT.isdisjoint(behind)
        # A class reads files of its own in this way, as for the bibliography.
        if reads_files and not of_package:
            cause = f"pacproof cannot expand {use.text}, so the file in it is not read"
            inclusion.miss(use, use.text, cause, self.stream)
        else:
            inclusion.suspect(use, self.stream, reads_files)
        return token

    @property
    def _floor(self) -> int:
        """A stray brace must not close the group of an environment."""
        return self._open[-1][1] + 1 if self._open else 0

    def _leave_package(self) -> None:
        """Internals that we misjudged must not leave a conditional open over the paper."""
        if len(self.stream.sources) > 1:
            del self.conditionals.open[self.stream.sources[-1].conditionals :]

    def _expand(self, macro: Macro, use: SourceToken) -> bool:
        """False if the use does not fit the delimiters of a \\def."""
        stream = self.stream
        if not macro.pattern:
            self._replace(macro, use, arguments(macro, use, stream))
        elif not stream.in_package and (given := matched(macro.pattern, use, stream)) is not None:
            self._replace(macro, use, given)
        else:
            return False
        return True

    def _replace(self, macro: Macro, use: SourceToken, given: list[list[SourceToken]]) -> None:
        stream = self.stream
        if stream.progress != self._progress:
            self._progress, self._spent, self._uses = stream.progress, 0, []
        limit = MAX_EXPANSION + sum(map(len, given))
        tokens = replacement(macro, use, given, limit)
        # What the author typed as an argument is free, however long.
        cost = 1 + max(len(tokens) - sum(map(len, given)), len(tokens) // 20)
        self._uses.append(use)
        self._spent += cost
        self.total += cost
        endless = self._spent > MAX_EXPANSION or len(tokens) > limit
        if not endless and self.total <= _SPARE + _PER_CHARACTER * stream.characters:
            stream.push(tokens)
            return
        # What a use produces has its place, so these are the uses that led here.
        uses = [token for token in self._uses if token[1:] == use[1:]]
        first, names = uses[0], list(dict.fromkeys(token.text for token in uses))
        if endless and (stream.in_package or any("@" in name for name in names)):
            self.meanings.define(first.text, UNKNOWN, everywhere=True)
            stream.pending[:] = first.spelled(_unexpanded(first.text))
            self._progress = -1
            return
        others = [name for name in names if name != first.text][:5]
        through = f" (through {', '.join(others)})" if others else ""
        cause = f"the macro {first.text} expands without end, or to far too much{through}"
        raise TheoremError(cause, first.place)

    def _command(self, token: SourceToken) -> SourceToken | None:
        """Carry out a command that acts on the reading itself, or give the token to pass on."""
        name, stream = token.text, self.stream
        if name in _AROUND_BRACKETS and stream.take(_AROUND_BRACKETS[name]):
            return None
        if name in ARITIES:
            self._brace(ARITIES[name])
            return token
        if name in STANDARD:
            return token
        if name in SILENT:
            pass
        elif name in (r"\begin", r"\end"):
            return self._environment(token)
        elif name.startswith(_ENDS):
            return self._end(token, name.removeprefix(_ENDS))
        elif name in DEFINERS:
            self._define(token)
        elif name in inclusion.COMMANDS and stream.sources:
            depth = len(stream.sources)
            inclusion.include(token, stream, self.expanded)
            for source in stream.sources[depth:]:
                source.conditionals = len(self.conditionals.open)
            while stream.installed:
                package, options = stream.installed.pop(0)
                packages.supply(package, options, self.meanings)
                self.overlays.in_beamer |= package in ("beamer", "beamerarticle", "ctexbeamer")
        elif name in overlays.COMMANDS:
            return self.overlays.read(token)
        elif name in (r"\bgroup", r"\egroup"):
            return token._replace(text="{" if name == r"\bgroup" else "}")
        elif self.conditionals.begins(name):
            if not self.conditionals.begin(token, self.in_math):
                return token._replace(text=_unexpanded(name))
        elif not (self._choose(token) or self._act(token)):
            self.overlays.pass_over()
            if not self.in_math:
                inclusion.suspect(token, stream)
            return token
        return None

    def _act(self, token: SourceToken) -> bool:
        name, stream = token.text, self.stream
        if name == r"\else":
            self.conditionals.otherwise(token)
        elif name == r"\fi":
            self.conditionals.end()
        elif name == r"\or" and self.conditionals.in_doubt:
            self.conditionals.next_branch()
        elif name == r"\unless":
            stream.argument()
            stream.push(token.spelled(UNDECIDED))
        elif name == r"\newif":
            switch = stream.name()
            self.meanings.define(switch, Macro(standard=FALSE))
            for suffix, value in ("true", TRUE), ("false", FALSE):
                self.meanings.define(f"\\{switch[3:]}{suffix}", Macro((r"\let", switch, value)))
        elif name == r"\global":
            self._global = True
        elif name == r"\begingroup":
            self.meanings.open()
        elif name == r"\endgroup":
            self.meanings.close(max(self.meanings.depth - 1, self._floor))
        elif name in (r"\ensuremath", r"\AtBeginDocument", r"\AtEndOfPackage"):
            self.ensured.add((token.file, token.line))
            stream.push(stream.argument())
        elif name == r"\mathchoice":
            styles = [stream.argument(braces=True) for _ in range(4)]
            stream.push(styles[0])
        elif name in (r"\string", r"\noexpand", r"\meaning", r"\show"):
            stream.next()
        elif name == r"\expandafter":
            self._expand_after()
        elif name == r"\csname":
            given = stream.until(r"\endcsname")
            inner = as_tex_has_them(given, name)[-1:] == (" ",)  # of a robust command
            stream.push(token.spelled(_unexpanded(name) if inner else self._built_name(given)))
        elif name == r"\mathpalette":
            self._palette(token)
        elif name in (r"\makeatletter", r"\makeatother"):
            for source in stream.sources[-1:]:
                source.at_is_letter = source.package or name == r"\makeatletter"
        elif name == r"\endinput":
            if stream.sources and not self.conditionals.in_doubt:
                stream.sources[-1].stop_after_line()
        elif name in (r"\verb", r"\lstinline", r"\mintinline", r"\url", r"\href"):
            if name == r"\mintinline":
                stream.optional(), stream.argument()
            if here := stream.source:
                here.skip(_ADDRESS if name in (r"\url", r"\href") else _VERB)
        else:
            return self.environments.declare(name, stream)
        return True

    def _expand_after(self) -> None:
        """Only the idioms that build a name, or that end a conditional before going on."""
        stream = self.stream
        held: list[SourceToken] = []
        while not held or stream.take(r"\expandafter"):
            stream.take(" ", spaces=False)
            if not (token := stream.next()):
                break
            held.append(token)
        if held and stream.take(r"\csname"):
            name = self._built_name(stream.until(r"\endcsname"))
            # For \ifx, a name that nobody has defined is now \relax.
            unknown = held[-1].text == r"\ifx" and name not in self.meanings.macros
            stream.push(held[0].spelled(_unexpanded(name) if unknown else name))
        elif held and not self.conditionals.in_doubt:
            if stream.take(r"\else"):
                self.conditionals.otherwise(held[0])
            elif stream.take(r"\fi"):
                self.conditionals.end()
        stream.push(held)

    def _built_name(self, tokens: list[SourceToken]) -> str:
        name = written(self.expanded(tokens)) or "relax"
        return _unexpanded("csname") if "\\" in name else f"\\{name}"

    def _palette(self, token: SourceToken) -> None:
        drawer, sign = self.stream.argument(), self.stream.argument(braces=True)
        macro = self.meanings.macros.get(written(drawer[-1:]), UNKNOWN)
        doubled = _DOUBLED.fullmatch("".join(macro.body or ()).replace(" ", ""))
        if doubled and written(sign).strip("{}") == r"\perp":
            self.stream.push(token.spelled(r"\perp", *[r"\!"] * 3, r"\perp"))
        else:
            self.stream.push([*drawer, *token.spelled(r"\displaystyle"), *sign])

    def _choose(self, token: SourceToken) -> bool:
        """A command that takes its two branches as arguments."""
        name, stream = token.text, self.stream
        if name in _UNDECIDED_CHOICES or name == r"\DeclareOption":
            stream.take("*")
            test, yes = stream.argument(), stream.argument()
            no = stream.argument() if name in _UNDECIDED_CHOICES else []
            holds = condition(test, self.expanded) if name == r"\ifthenelse" else None
            both = [*token.spelled(UNDECIDED), *yes, *token.spelled(r"\else"), *no]
            both += token.spelled(r"\fi")
            stream.push(both if holds is None else yes if holds else no)
        elif name in STRING_TESTS:
            *given, yes, no = (stream.argument() for _ in range(STRING_TESTS[name] + 2))
            stream.push(yes if string_test(name, given) else no)
        elif name in _PICKS:
            stream.push([stream.argument(), stream.argument()][_PICKS[name]])
        elif name in (r"\@ifstar", r"\@ifnextchar"):
            sought = "*" if name == r"\@ifstar" else stream.name()
            sought = {r"\bgroup": "{", r"\egroup": "}", r"\sb": "_", r"\sp": "^"}.get(
                sought, sought
            )
            yes, no = stream.argument(), stream.argument()
            found = stream.take(sought)
            stream.push(yes + token.spelled(sought) * (name != r"\@ifstar") if found else no)
        elif kind := _TEST.fullmatch(name):
            value = stream.name()
            tests = {"Boolean": value == r"\BooleanTrue", "NoValue": value == NO_VALUE}
            branches = {letter: stream.argument() for letter in kind[2]}
            stream.push(branches.get("T" if tests.get(kind[1], value != NO_VALUE) else "F", []))
        else:
            return False
        return True

    def _brace(self, count: int) -> None:
        """In \\frac\\a\\b each macro is a whole argument, however many tokens it stands for."""
        tokens: list[SourceToken] = []
        for _ in range(count):
            given = self.stream.argument(braces=True)
            if len(given) == 1 and given[0].text in self.meanings.macros:
                given = [*given[0].spelled("{"), *given, *given[0].spelled("}")]
            tokens += given
        self._reread += len(tokens)
        if tokens and self._reread > _SPARE + _PER_CHARACTER * self.stream.characters:
            raise TheoremError("this formula is nested too deeply", tokens[0].place)
        self.stream.push(tokens)

    def _define(self, token: SourceToken) -> None:
        command = token.text.lower()
        everywhere, self._global = self._global or command in (r"\gdef", r"\xdef"), False
        for name, macro in DEFINERS[token.text](self.stream, self.meanings):
            old = self.meanings.macros.get(name)
            if old and (old.standard in _UNDEFINED or old.supplied == name):
                old = None
            taken = old is not None or name in STANDARD or name in ARITIES
            if name in STRUCTURAL or name in DEFINERS:
                continue
            # A class does so to warn that a switch is obsolete, or to set a size in points.
            if name in FONT_SWITCHES | SIZES and self.stream.in_package:
                continue
            if name in inclusion.COMMANDS and self._only_restyles(name, macro, command):
                continue
            if self.stream.in_package:
                self._of_packages.add(name if name.startswith("\\") else f"\\{name}")
            if (command.startswith(r"\provide") and taken) or (name in _KEPT and macro == UNKNOWN):
                continue
            if command in (r"\edef", r"\xdef") and macro.body is not None:
                macro = self._frozen(macro, token)
            # LaTeX refuses a second \newcommand, so which one the author means is unknown.
            twice = command == r"\newcommand" and old is not None
            if taken and macro != old and (twice or self.conditionals.in_doubt):
                macro = (
                    Macro(standard=UNDECIDED)
                    if macro.standard in (TRUE, FALSE)
                    else self._either(macro, old)
                )
            self.meanings.define(name, macro, everywhere)

    def _only_restyles(self, name: str, macro: Macro, definer: str) -> bool:
        """An author who does not load the import package may have an \\import of their own."""
        fresh = definer == r"\newcommand" and name not in (r"\input", r"\include")
        return not fresh or macro.body is None or self.stream.in_package

    def _either(self, *macros: Macro | None) -> Macro:
        return Macro(hidden=tuple(x for m in macros if m for x in m.body or m.hidden))

    def _frozen(self, macro: Macro, token: SourceToken) -> Macro:
        if self.stream.in_package or {r"\edef", r"\xdef", r"\noexpand"} & {*(macro.body or ())}:
            return UNKNOWN
        if not self.stream.sources:  # within another \edef, where it could recur
            return UNKNOWN
        body = self.expanded(token.spelled(*macro.body or ()))
        return replace(macro, body=tuple(each.text for each in body))

    def _environment(self, token: SourceToken) -> SourceToken | None:
        given = self.stream.argument()
        if self.stream.sources and any(each.text[0] == "\\" for each in given):
            given = self.expanded(given)
        name = written(given)
        begin = self.meanings.macros.get(f"begin{{{name}}}", UNKNOWN)
        own = begin.body is not None and not self.environments.is_native(name, begin.body)
        if token.text == r"\end":
            self.stream.push(token.spelled(_ENDS + name))
            if own:
                self._expand(self.meanings.macros[f"end{{{name}}}"], token)
            return None
        hidden = name in VERBATIM or name in self.environments.hidden
        if hidden or (own and {r"\comment", r"\verbatim"} & {*(begin.body or ())}):
            self._pass_over(token, name)
            return None
        if name != "document":
            self._open.append((name, self.meanings.depth))
            self.meanings.open()
        if own:
            self._expand(begin, token._replace(text=f"\\begin{{{name}}}"))
            return None
        token = token._replace(text=f"\\begin{{{name}}}")
        self.stream.in_preamble &= name != "document"
        if not (self.in_math or has_display([token.text])):
            self.overlays.begin(token, name)
        if begin.hidden and not self.environments.is_native(name, begin.hidden):
            return self._pass_on(begin, token, token.text)
        return token

    def _end(self, token: SourceToken, name: str) -> SourceToken | None:
        begin = self.meanings.macros.get(f"begin{{{name}}}", UNKNOWN)
        for index in reversed(range(max(len(self._open) - 20, 0), len(self._open))):
            if self._open[index][0] == name:
                self.meanings.close(self._open[index][1])
                del self._open[index:]
                break
        if begin.body is not None and not self.environments.is_native(name, begin.body):
            return None
        return token._replace(text=f"\\end{{{name}}}")

    def _pass_over(self, token: SourceToken, name: str) -> None:
        while self.stream.pending:
            if self.stream.pending.pop().text == r"\end" and self.stream.name() == name:
                return
        end = re.compile(r"\\end\s*\{" + re.escape(name) + r"\}")
        if (source := self.stream.source) and not source.skip_past(end):
            cause = f"\\begin{{{name}}} is never closed, so the rest of the file is not read"
            self.stream.miss(token, f"\\begin{{{name}}}", cause)


def _unexpanded(name: str) -> str:
    return "\\" + re.sub("[^A-Za-z]", "", name) + UNEXPANDED
