"""The annotations of one scope as declarations and hypotheses, and formulas read among them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from pacproof.logic.binding import forall
from pacproof.proofs.authoring.recording import Recording
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Declaration, Doubt, Sign, Statement
from pacproof.syntax.formula import Formula
from pacproof.syntax.scope import Scope
from pacproof.syntax.tree import FUNCTIONS, HIDEABLE, Syntax, call, free_names, name
from pacproof.tex.annotations import guards
from pacproof.tex.annotations.doubts import doubt_about
from pacproof.tex.annotations.glossary import AVERAGES, Glossary, blamed_on
from pacproof.tex.annotations.roots import as_powers
from pacproof.tex.document import Directive
from pacproof.theories.asymptotics.symbols import ORDERS
from pacproof.theories.probability.symbols import surely


class Setting:
    """The arguments after `owner` are those of its `Glossary`."""

    def __init__(
        self,
        owner: str,
        directives: Sequence[Directive],
        formulas: Iterable[str],
        kinds: Mapping[str, str] | None = None,
    ) -> None:
        self.glossary = glossary = Glossary(directives, formulas, kinds or {})
        self.notation = glossary.notation
        self.recording = Recording(Scope(owner, implicit=True))
        self.signs: dict[str, Sign] = {}
        self._indices = glossary.indices - glossary.lets.keys()
        self._define()
        conditions = []
        for directive in directives:
            with blamed_on(directive):
                for syntax in self.glossary.conditions(directive):
                    guards.check_constants(syntax)
                    self._admit(syntax)
                    conditions.append((directive, syntax))
                    # After "n < i", a condition on x_i is about that i alone.
                    self._indices -= set(free_names(syntax)) - _in_indices(syntax, self.signs)
        for directive, syntax in conditions:
            with blamed_on(directive):
                hypothesis = self._hypothesis(syntax, directive.place)
                assumed = directive in glossary.assumptions
                self.recording.add_hypothesis(replace(hypothesis, assumed=assumed))

    def claim(self, syntax: Syntax) -> Statement:
        """The statement of a step, from what `notation` has read."""
        self._admit(syntax)
        given = (h.term for h in self.recording.hypotheses if not h.assumed)
        return self.recording.claim(as_powers(syntax, given))

    def speaks_of(self, syntax: Syntax) -> bool:
        """Whether it has letters, and an annotation mentions each of them."""
        known = {*self.glossary.declared, *self.glossary.lets}
        known.update(n for h in self.recording.hypotheses for n in free_names(h.formula.syntax))
        letters = set(free_names(syntax)) & {*self.notation.spellings, *self.signs}
        return bool(letters) and letters <= known

    def doubt(self, statement: Statement) -> Doubt:
        return doubt_about(self.glossary, statement, self.recording.hypotheses)

    def is_given(self, head: Syntax) -> bool:
        """Whether a ``let`` has this on its left."""
        assumed = (h.formula.syntax for h in self.recording.hypotheses if h.assumed)
        return head.text in self.glossary.lets or any(head in s.walk() for s in assumed)

    def _define(self) -> None:
        """Declare all in the scope, each name after those that it uses."""
        self.recording.scope.declare_all(self.glossary.kinds)
        for letter, kind in self.glossary.kinds.items():
            self._note("let", letter, kind, self.glossary.places.get(letter))
        try:
            order = list(
                TopologicalSorter({n: x.uses for n, x in self.glossary.lets.items()}).static_order()
            )
        except CycleError as error:
            circle = error.args[1]
            cause = f"these are defined by each other in a circle: {' -> '.join(circle)}"
            raise TheoremError(cause, self.glossary.lets[circle[0]].directive.place) from None
        for let in (self.glossary.lets[letter] for letter in order if letter in self.glossary.lets):
            with blamed_on(let.directive):
                for part in let.body.args if let.is_law else [let.body]:
                    self._admit(part)
                scope = self.recording.scope
                (scope.declare if let.is_law else scope.define)(let.head, let.body)
                head, body, place = str(let.head), str(let.body), let.directive.place
                self._note("let" if let.is_law else "define", head, body, place)

    def _note(
        self, kind: Literal["let", "define"], head: str, body: str, place: Place | None
    ) -> None:
        if place is not None:
            self.recording.entries.append(Declaration(kind, head, body, place, ()))

    def _hypothesis(self, syntax: Syntax, place: Place) -> Statement:
        r"""``x_i \ge 0`` is said of every i, if the scope sums over i and declares no i."""
        general = sorted(self._indices & _in_indices(syntax, self.signs) - self.glossary.declared)
        if not general:
            return replace(self.recording.statement(syntax), place=place)
        scope = self.recording.scope.child()
        variables = [scope.number(name(letter)) for letter in general]
        term = surely(scope.claim(syntax))
        for variable in reversed(variables):
            term = forall(variable, term)
            syntax = Syntax("forall", "real", (syntax, name(variable.name)))
        return Statement(str(syntax), Formula(syntax), term, place=place)

    def _admit(self, syntax: Syntax) -> None:
        """Declare the unspecified quantities in it, unless it would mislead."""
        scope, opaque = self.recording.scope, self.notation.opaque
        guards.check_attached(self.glossary, syntax)
        for node in syntax.walk():
            if node.kind in ("sum", "integral"):
                guards.check_unhidden(self.glossary, node)
            if node.kind == "call" and node.text in AVERAGES:
                guards.check_determined(self.glossary, node)
            if node == name("e") and "e" not in scope and "e" not in opaque:
                scope.declare(node, "real")  # Euler's number has been read as E
            is_function = node.kind == "call" and node.text not in FUNCTIONS
            built_in = node.text in ORDERS or (node.text in HIDEABLE and node.text not in opaque)
            if node.text in scope or (built_in and node.text not in self.glossary.declared):
                continue
            if node.text in opaque or is_function:
                sign: Sign = opaque[node.text].kind if node.text in opaque else "real"
                parameters = [name(f"i'{number}") for number in range(len(node.args))]
                head = call(node.text, *parameters) if parameters else node
                scope.unspecified(head, "int" if sign == "indicator" else "real")
                self.signs[node.text] = sign


def _in_indices(syntax: Syntax, quantities: Mapping[str, Sign]) -> set[str]:
    calls = (node for node in syntax.walk() if node.kind == "call" and node.text in quantities)
    return {n for node in calls for arg in node.args for n in free_names(arg)} & {
        *free_names(syntax)
    }
