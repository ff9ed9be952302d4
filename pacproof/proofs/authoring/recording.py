"""The state of a proof while its file runs: open blocks, names in scope, entries so far."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Literal

from pacproof.logic.term import (
    NEGATED,
    Term,
    conjunction,
    disjunction,
    is_integer,
    negation,
    unspecified,
)
from pacproof.proofs.authoring.chains import Earlier
from pacproof.proofs.model.errors import TheoremError, suggestion
from pacproof.proofs.model.place import Place, caller
from pacproof.proofs.model.proof import Block, ProofEntry, Statement, Step, StepKind
from pacproof.syntax.formula import Formula
from pacproof.syntax.hypotheses import as_hypothesis
from pacproof.syntax.scope import Scope
from pacproof.syntax.tree import UNRESERVED, Syntax
from pacproof.theories.asymptotics.symbols import ORDERS, Constants
from pacproof.theories.finite.checks import Check, is_genuine
from pacproof.theories.probability.symbols import surely

_WORDS = {"<=": "le", ">=": "ge", "==": "eq", "!=": "ne", "<": "lt", ">": "gt"}
_ID_LENGTH = 40


class Recording:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.hypotheses: list[Statement] = []
        self.entries: list[ProofEntry] = []
        self.blocks: tuple[Block, ...] = ()
        self._steps: dict[str, Step] = {}
        self._stems: Counter[str] = Counter()
        self._begun = False
        self._asymptotics = 0
        self._last: Step | None = None
        # The cases that have just closed, each with the step in which it ends.
        self._split: list[tuple[Block, Step | None]] = []

    def formula(self, source: object) -> Formula:
        """Read a formula, and honour what a sympy or z3 expression assumes about its symbols."""
        formula = Formula(source)
        for name, kind in formula.kinds.items():
            declared = self.scope.names.get(name)
            if self.scope.implicit and name not in self.scope:
                self.scope.declare(name, kind)
            elif kind == "int" and declared is not None and not is_integer(declared):
                raise TheoremError(f"the symbol {name} is an integer, but {name} is declared real")
        for signature, kind in formula.functions.items():
            self._honour(signature, kind)
        for hypothesis in formula.hypotheses:
            statement = self.statement(hypothesis)
            if all(statement.term is not known.term for known in self.hypotheses):
                self.add_hypothesis(statement)
        return formula

    def _honour(self, signature: str, kind: str) -> None:
        """An uninterpreted function is the one declared under its name, or else any function."""
        name = signature.partition("(")[0]
        declared = self.scope.names.get(name)
        if name not in self.scope and name not in ORDERS and self.scope.implicit:
            self.scope.declare(signature, kind)
        elif name not in self.scope and name in UNRESERVED:
            raise TheoremError(f"declare the function {name}, or it would be read as the built-in")
        elif kind == "int" and declared is not None and not declared.sort.endswith("int"):
            raise TheoremError(f"the values of {name} are integers, but {name} is declared real")

    def number(self, source: object) -> Term:
        return self.scope.number(self.formula(source).syntax)

    def value(self, source: object) -> Term:
        return self.scope.value(self.formula(source).syntax)

    def standing_for(self, declared: Term, source: object) -> Term:
        return self.scope.standing_for(declared, self.formula(source).syntax)

    def statement(self, source: object, meant: Callable[[Term], Term] = surely) -> Statement:
        formula = self.formula(source)
        term = meant(self.scope.claim(formula.syntax))
        return Statement(str(formula), formula, term, hiding=self.scope.hiding)

    def hypothesis(self, source: object) -> Statement:
        return self.statement(source, as_hypothesis)

    def claim(self, source: object) -> Statement:
        """The statement of a step, which unlike any other may be asymptotic, or a finite check."""
        if isinstance(source, Check):
            if not is_genuine(source):
                raise TheoremError("a finite check must be one of those in pacproof.checks")
            return Statement(source.statement, Formula("0 == 0"), source.claim, check=source)
        formula = self.formula(source)
        found = self.scope.asymptotic(formula.syntax)
        if found is None:
            return self.statement(formula)
        self._asymptotics += 1
        # No declaration has this owner, so nothing else says anything of these constants.
        owner = f"{self.scope.owner}:asymptotic"
        lower, upper = (unspecified(f"{c}'{self._asymptotics}", owner) for c in "cC")
        term = found.explicit(Constants(lower, upper))
        return Statement(str(formula), formula, term, found, hiding=self.scope.hiding)

    def add_hypothesis(self, hypothesis: Statement) -> None:
        if self._begun:
            raise TheoremError(
                f"{hypothesis.text} comes too late to be a hypothesis: give it before the first "
                "step, or put the steps that need it in a suppose block"
            )
        self.hypotheses.append(replace(hypothesis, place=hypothesis.place or caller()))

    def earlier(self, steps: Earlier) -> tuple[Step, ...]:
        found = []
        for wanted in [steps] if isinstance(steps, Step | str) else steps:
            if not isinstance(wanted, Step | str):
                raise TheoremError("using= takes earlier steps; a lemma goes in by=")
            step = self._steps.get(wanted if isinstance(wanted, str) else wanted.id)
            if step is None and isinstance(wanted, str):
                raise TheoremError(f"no step is named {wanted}{suggestion(wanted, self._steps)}")
            if step is None or (isinstance(wanted, Step) and step is not wanted):
                raise TheoremError("this step belongs to another theorem: use that one with by=")
            if step.kind == "erratum":
                raise TheoremError("an erratum is not a fact, so no step can use it")
            found.append(step)
        return tuple(found)

    def add(
        self,
        kind: StepKind,
        statement: Statement,
        name: str | None = None,
        place: Place | None = None,
        **details: Any,
    ) -> Step:
        self.join_cases()
        if statement.check and any(map(details.get, ("reason", "using", "trust"))):
            raise TheoremError("a finite check stands alone: write verify(check)")
        identifier = self._identifier(kind, statement, name)
        place = place or caller()
        details["arbitrary"] = self.scope.arbitrary
        step = Step(
            identifier, kind, statement, place, self.blocks, self.scope.variables, **details
        )
        self._begun = True
        self._steps[step.id] = step
        self._last = self._last if kind == "erratum" or statement.check else step
        self.entries.append(step)
        return step

    @contextmanager
    def block(
        self,
        kind: Literal["case", "otherwise", "suppose", "fix"],
        conditions: Sequence[object],
        variable: tuple[str, str] | None = None,
    ) -> Iterator[None]:
        if kind in ("suppose", "fix"):
            self.join_cases()
        if kind == "otherwise" and not self._split:
            raise TheoremError("otherwise must come straight after a case")
        outer, split = self.scope, self._split
        self.scope, self._split = outer.child(), []
        try:
            index = self.scope.declare(*variable) if variable else None
            self._begun = True
            stated = [_negated(_joint(case)) for case, _ in split if kind == "otherwise"]
            stated += map(self._condition, conditions)
            first = split[0][0] if split else None
            sort = variable[1] if variable else ""
            block = Block(kind, tuple(stated), caller(), self.blocks, index, first, sort)
            self.entries.append(block)
            self.blocks += (block,)
            try:
                yield
                self.join_cases()
            finally:
                self.blocks = block.blocks
        finally:
            self.scope, self._split = outer, split
        if kind in ("case", "otherwise"):
            ends = self._last is not None and self._last.blocks[-1:] == (block,)
            self._split.append((block, self._last if ends else None))
        if kind == "otherwise":
            self.join_cases()

    def join_cases(self) -> None:
        """If the cases that just closed all end in one claim, it holds provided that they cover."""
        split, self._split = self._split, []
        ends = [end for _, end in split if end is not None]
        claims = {end.statement.asymptotic or end.claim for end in ends}
        if len(split) < 2 or len(ends) < len(split) or len(claims) > 1:
            return
        cases = [_joint(block) for block, _ in split]
        either = Formula(Syntax("or", "", tuple(case.formula.syntax for case in cases)))
        term = disjunction(*(case.term for case in cases))
        covered = Statement(str(either), either, term, hiding=cases[0].hiding)
        place = split[-1][0].place
        cover = self.add("cover", covered, place=place)
        self.add("cases", ends[0].statement, place=place, using=(*ends, cover))

    def _condition(self, source: object) -> Statement:
        condition = self.statement(source)
        if self.scope.claim(condition.formula.syntax).random:
            raise TheoremError(
                f"{condition.text} depends on the outcome, so it cannot open a block: "
                "put it inside P(...) or Mean(...), as in P(A and B)"
            )
        return condition

    def _identifier(self, kind: StepKind, statement: Statement, name: str | None) -> str:
        """Made of the step's own words, so that it outlasts moving lines and adding steps."""
        if name is not None:
            if not isinstance(name, str) or not re.fullmatch(r"[\w.-]+", name):
                raise TheoremError("a step's name is made of letters, digits, '_', '-' and '.'")
            if name in self._steps:
                raise TheoremError(f"there is already a step named {name}")
            return name
        words = [_WORDS.get(word, word) for word in re.findall(r"\w+|[<>=!]+", statement.text)]
        stem = "_".join(words if kind in ("claim", "link") else [kind, *words])
        stem = "conclusion" if kind == "conclusion" else stem[:_ID_LENGTH].rstrip("_")
        while True:
            self._stems[stem] += 1
            name = stem if self._stems[stem] == 1 else f"{stem}-{self._stems[stem]}"
            if name not in self._steps:
                return name


def _joint(block: Block) -> Statement:
    if len(block.conditions) == 1:
        return block.conditions[0]
    formula = Formula(Syntax("and", "", tuple(c.formula.syntax for c in block.conditions)))
    hiding = block.conditions[0].hiding
    return Statement(str(formula), formula, conjunction(*block.terms), hiding=hiding)


def _negated(condition: Statement) -> Statement:
    syntax = condition.formula.syntax
    if syntax.kind == "chain" and len(syntax.operators) == 1:
        syntax = replace(syntax, operators=(NEGATED[syntax.operators[0]],))
    else:
        syntax = Syntax("not", "", (syntax,))
    return Statement(
        str(syntax), Formula(syntax), negation(condition.term), hiding=condition.hiding
    )
