"""The words in which a theorem file is written."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from typing import Any, Literal

from pacproof.controls import printable
from pacproof.proofs.authoring.chains import Earlier, Link, as_link, compose
from pacproof.proofs.authoring.evidence import Evidence, read_evidence
from pacproof.proofs.authoring.reasons import (
    Applied,
    Method,
    applied,
    as_own_lemma,
    narrowed,
    needs,
    resolve,
)
from pacproof.proofs.authoring.recording import Recording
from pacproof.proofs.model.errors import TheoremError, suggestion
from pacproof.proofs.model.place import Place, caller, strings_in_call, without_folders
from pacproof.proofs.model.proof import (
    RANKS,
    Declaration,
    Misprint,
    Note,
    Pointwise,
    Proof,
    Rank,
    Step,
    Trust,
)
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.formula import Formula
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.latex_names import check_symbol
from pacproof.syntax.scope import Scope
from pacproof.syntax.tree import compare
from pacproof.theories.finite.checks import OWNER, Check, Quantity

_CREATED: Counter[str] = Counter()


class Theorem:
    """A statement and its proof. Its methods only record; nothing is decided until it is checked.

    A formula is text, or a sympy or z3 expression. A method that adds a step takes ``by=``, a
    binding reason; ``using=``, earlier steps that the search must be shown; and ``name=``, its id.
    With `implicit`, a name that is not declared is a real variable.
    """

    def __init__(self, title: str, *, source: str = "", implicit: bool = False) -> None:
        self.title, self.source, self.place = str(title), str(source), caller()
        self.name = os.path.splitext(os.path.basename(self.place.file))[0]
        # No two theorems may share an owner, or one's constant c would be the other's.
        owner = f"{without_folders(self.place.file)}:{self.title}"
        _CREATED[owner] += 1
        self._recording = Recording(Scope(f"{owner}:{_CREATED[owner]}", implicit))
        self._proof: Proof | None = None
        self._symbols: dict[str, str] = {}
        self._lemmas: tuple[Proof, ...] = ()

    def let(self, signature: str | None = None, kind: str | None = None, /, **kinds: str) -> None:
        """Declare variables: ``let(n="int", S="Binomial(n, 1/2)")``, ``let("a(i)", "real")``."""
        kinds = _pairs("let", signature, kind, kinds)
        for name, given in kinds.items():
            if not isinstance(name, str) or not isinstance(given, str):
                raise TheoremError('a kind is text, as in let(n="int")')
        self._recording.scope.declare_all(kinds)
        for name, given in kinds.items():
            self._declared("let", name, given)

    def given(self, *hypotheses: object) -> None:
        """State the theorem's hypotheses, before its first step."""
        for hypothesis in hypotheses:
            self._recording.add_hypothesis(self._recording.hypothesis(hypothesis))

    def define(
        self, signature: str | None = None, body: object = None, /, **bodies: object
    ) -> None:
        """Name formulas: ``define(eps="2*eta + Delta")``, ``define("g(k)", "P(B(k) > k/2)")``."""
        for name, source in _pairs("define", signature, body, bodies).items():
            formula = self._recording.formula(source)
            self._recording.scope.define(name, formula.syntax)
            self._declared("define", name, str(formula))

    def unspecified(self, *signatures: str, kind: str = "real", about: str = "") -> None:
        """Declare fixed but unknown quantities, each with all that it may depend on.

        `about` says in words what they are. It is only shown.
        """
        for signature in signatures:
            self._recording.scope.unspecified(signature, kind)
            self._declared("unspecified", signature, kind, about=" ".join(str(about).split()))

    def quantity(self, *quantities: Quantity) -> None:
        """Declare quantities that finite checks speak of. Each is the same in every theorem."""
        for quantity in quantities:
            if not isinstance(quantity, Quantity):
                raise TheoremError("quantity takes one from pacproof.checks, such as metric_vc")
            home = Scope(OWNER)
            home.unspecified(quantity.signature, "int")
            self._recording.scope.adopt(quantity.name, home)
            self._declared("unspecified", quantity.signature, "int", quantity.meaning)

    def share(self, other: Theorem, *names: str) -> None:
        """Let each name mean here the very quantity that is unspecified in `other`."""
        if not isinstance(other, Theorem) or not names or not all(type(n) is str for n in names):
            raise TheoremError('write share(other, "c"), with a theorem and names from it')
        declared = {
            parse(entry.signature).text: entry
            for entry in other.proof.entries
            if isinstance(entry, Declaration) and entry.kind == "unspecified" and not entry.blocks
        }
        for name in names:
            if name not in declared:
                hint = suggestion(name, declared)
                raise TheoremError(f"{other.name} has no unspecified quantity {name}{hint}")
            self._recording.scope.adopt(name, other._recording.scope)
            entry = declared[name]
            self._declared("unspecified", entry.signature, entry.meaning, entry.words, entry.about)

    def lemmas(self, *theorems: Theorem) -> None:
        """Let the search apply these theorems of yours, wherever their conclusions fit a step."""
        if not theorems or not all(isinstance(other, Theorem) for other in theorems):
            raise TheoremError('lemmas takes theorems, as in lemmas(load("my_lemma"))')
        if self in theorems or needs([t.proof for t in theorems], self._recording.entries):
            raise TheoremError("a theorem cannot be a lemma in its own proof, even through another")
        offered = (as_own_lemma(other.proof) for other in theorems)
        self._lemmas = tuple(dict.fromkeys([*self._lemmas, *offered]))

    def symbols(self, /, **latex: str) -> None:
        r"""Set how names are typeset: ``symbols(risk=r"\widehat{R}")``. No verdict changes."""
        for name, symbol in latex.items():
            if not isinstance(symbol, str):
                raise TheoremError(f'a symbol is LaTeX, as in symbols({name}=r"\\hat{{x}}")')
            check_symbol(symbol)
        self._symbols = {**self._symbols, **latex}

    def note(self, text: str) -> None:
        """Add prose. It is shown, and proves nothing."""
        prose = " ".join(str(text).split())
        self._recording.entries.append(Note(prose, caller(), self._recording.blocks))

    def have(
        self, claim: object, *, by: object = None, using: Earlier = (), name: str | None = None
    ) -> Step:
        """A step to prove."""
        statement = self._recording.claim(claim)
        return self._recording.add("claim", statement, name, **self._grounds(by, using))

    def verify(self, check: Check, *, name: str | None = None) -> Step:
        """A finite check as a step. It is `checked` on its range, or `refuted` at a case."""
        if not isinstance(check, Check):
            raise TheoremError("verify takes a check from pacproof.checks; a formula goes in have")
        return self.have(check, name=name)

    def calc(self, first: object, *links: str | Link, name: str | None = None) -> Step:
        """A chain: ``calc("a", "<= b", "< c")``. Each link is a step, and ``a < c`` a fact."""
        if not links:
            raise TheoremError('a calc needs a first term and a link, as in calc("a", "<= b")')
        recording, here = self._recording, caller()
        written = list(strings_in_call(here))
        start = left = recording.formula(first).syntax
        recording.value(start)
        overall = "=="
        steps: list[Step] = []
        for link in map(as_link, links):
            relation, offset = link.split()
            combined = compose(overall, relation)
            if combined is None:
                cause = f"a chain cannot go on from {overall} with {relation}: start a new calc"
                raise FormulaError(cause, link.text, offset - 1)
            try:
                right = Formula(" " * offset + link.text[offset:]).syntax
                recording.value(right)
            except FormulaError as error:
                raise FormulaError(error.cause, link.text, error.position) from None
            numbered = name if name is None or len(links) == 1 else f"{name}.{len(steps) + 1}"
            steps.append(
                recording.add(
                    "link",
                    recording.statement(compare(left, relation, right)),
                    link.name or numbered,
                    _take_place(written, link.text) or here,
                    link=(str(left), relation, str(right)),
                    first_link=not steps,
                    **self._grounds(link.by, link.using),
                )
            )
            left, overall = right, combined
        if len(steps) == 1:
            return steps[0]
        ends = recording.statement(compare(start, overall, left))
        return recording.add("chain", ends, name, here, using=tuple(steps))

    def argued(
        self, claim: object, *, why: str, evidence: Evidence = None, name: str | None = None
    ) -> Step:
        """A step that is argued in prose. It is `assumed`, and what uses it rests on it."""
        return self._assumed(claim, "argued", why, evidence, name)

    def cite(
        self, claim: object, *, source: str, evidence: Evidence = None, name: str | None = None
    ) -> Step:
        """A step that is proved elsewhere. It is `assumed`, and what uses it rests on it."""
        return self._assumed(claim, "cited", source, evidence, name)

    def case(self, condition: object, *more: object) -> AbstractContextManager[None]:
        """One of several cases. If they all end in the same claim and cover, it becomes a fact."""
        return self._recording.block("case", (condition, *more))

    def otherwise(self) -> AbstractContextManager[None]:
        """The case in which none of those just before it holds."""
        return self._recording.block("otherwise", ())

    def suppose(self, condition: object, *more: object) -> AbstractContextManager[None]:
        """Steps under a further condition. Outside, each reads "condition implies claim"."""
        return self._recording.block("suppose", (condition, *more))

    def fix(
        self, name: str, *conditions: object, kind: str = "int"
    ) -> AbstractContextManager[None]:
        """Steps about a new variable. Outside, each holds for all values that meet `conditions`."""
        if kind not in ("int", "real", "vector") and not str(kind).startswith("Vector("):
            raise TheoremError(f"fix takes an int, a real or a vector, not {kind}")
        if parse(name).args:
            raise TheoremError(f"fix takes a plain name: declare the function {name} with let")
        return self._recording.block("fix", conditions, (name, kind))

    def erratum(
        self,
        claim: object,
        *,
        where: str,
        fix: str,
        affects: Literal["statement", "proof"] = "proof",
        given: Iterable[object] | None = None,
        by: object = None,
        name: str | None = None,
        error: str = "",
        rank: Rank | None = None,
        printed: str = "",
        construction: str = "",
        fixed: Earlier = (),
    ) -> Step:
        """What the source prints, which every run must find at fault. It is never a fact.

        With `given`, those hypotheses stand in place of the theorem's and of the blocks'. If the
        claim is not printed as it stands, `construction` says how it comes from what is `printed`.
        Errata with one `error` count once, and `fixed` names the steps that check the fix.
        """
        if rank is not None and rank not in RANKS:
            raise TheoremError(f"rank is one of {', '.join(map(repr, RANKS))}")
        if printed and not construction:
            raise TheoremError("with printed=, say in construction= how the claim comes from it")
        checks = self._recording.earlier(fixed)
        if any(step.trust for step in checks):
            raise TheoremError("an assumed step checks nothing, so it cannot stand in fixed=")
        if affects not in ("statement", "proof"):
            raise TheoremError('affects is "statement" or "proof"')
        if isinstance(claim, Check) and given is not None:
            raise TheoremError("a finite check has its own range, and takes no given=")
        read = self._recording.statement
        own = None if given is None else tuple(map(read, listed(given)))
        grounds = self._grounds(by, ())
        if own is not None and grounds["using"]:
            raise TheoremError("an erratum with hypotheses of its own cannot use earlier steps")
        statement = self._recording.claim(claim)
        if own is not None:
            # What a sympy symbol assumes is part of the formula, under any hypotheses.
            assumed = (h for found in (*own, statement) for h in found.formula.hypotheses)
            own += tuple(map(read, dict.fromkeys(assumed)))
        misprint = Misprint(
            str(where),
            str(fix),
            affects,
            own,
            str(error),
            rank,
            str(printed),
            str(construction),
            checks,
        )
        return self._recording.add("erratum", statement, name, misprint=misprint, **grounds)

    def conclude(
        self,
        claim: object,
        *,
        by: object = None,
        using: Earlier = (),
        name: str | None = None,
        asymptotic: str = "",
    ) -> Step:
        """A step that other theorems may use. `asymptotic` is only shown beside the bound."""
        if self._recording.blocks:
            raise TheoremError('conclude after the block, as "condition implies claim"')
        statement = self._recording.claim(claim)
        grounds = self._grounds(by, using)
        return self._recording.add("conclusion", statement, name, asymptotic=asymptotic, **grounds)

    def __call__(self, /, *values: object, **bindings: object) -> Applied:
        """This theorem as a reason, with formulas for its random variables, then its variables."""
        return applied(self.proof, values, bindings)

    @property
    def proof(self) -> Proof:
        """All that has been recorded so far."""
        recording = self._recording
        if recording.blocks:
            raise TheoremError(f"{self.name} cannot be used or checked inside one of its blocks")
        recording.join_cases()
        hypotheses, entries = tuple(recording.hypotheses), tuple(recording.entries)
        names = narrowed(recording.scope.names, hypotheses, entries)
        parts = names, hypotheses, entries, self._symbols, None, self._lemmas
        known = self._proof
        if known is None or parts != (
            (known.names, known.hypotheses, known.entries, known.symbols, None, known.lemmas)
        ):
            known = self._proof = Proof(self.name, self.title, self.source, self.place, *parts)
        return known

    def to_sympy(self) -> Any:
        """That the hypotheses imply the conclusions, as a sympy expression."""
        return self.proof.to_sympy()

    def to_z3(self) -> Any:
        """That the hypotheses imply the conclusions, as a z3 expression, where z3 can say it."""
        return self.proof.to_z3()

    def __repr__(self) -> str:
        return printable(f"<theorem {self.name}: {self.title}>")

    def _repr_markdown_(self) -> str:
        from pacproof.report.notebook import theorem_markdown

        return theorem_markdown(self.proof)

    def _declared(
        self,
        kind: Literal["let", "define", "unspecified"],
        head: str,
        body: str,
        words: str = "",
        about: str = "",
    ) -> None:
        entries, blocks = self._recording.entries, self._recording.blocks
        entries.append(Declaration(kind, head, body, caller(), blocks, words, about))

    def _assumed(
        self,
        claim: object,
        kind: Literal["argued", "cited"],
        source: str,
        evidence: Evidence,
        name: str | None,
    ) -> Step:
        if not isinstance(source, str) or not source.strip():
            raise TheoremError("an assumed step must say why it is believed")
        recording = self._recording
        statement = recording.claim(claim)
        claimed = [statement.term, *(c.term for b in recording.blocks for c in b.conditions)]
        hypotheses = [hypothesis.term for hypothesis in recording.hypotheses]
        support = read_evidence(evidence, claimed, hypotheses, recording.number)
        trust = Trust(kind, " ".join(source.split()), support)
        return recording.add("assumption", statement, name, trust=trust)

    def _grounds(self, by: object, using: Earlier) -> dict[str, Any]:
        recording = self._recording
        earlier = recording.earlier(using)
        if by is None:
            return {"using": earlier}
        reason = by() if isinstance(by, Theorem) else by
        if isinstance(reason, Step):
            raise TheoremError("an earlier step goes in using=, or in by=pointwise(step)")
        if not isinstance(reason, Applied | Method | Pointwise):
            raise TheoremError(
                'by= takes a lemma, a theorem such as load("claim_2_5"), pointwise(step), '
                'induction("n") or exhaustion("n"); prose goes in note(...)'
            )
        if isinstance(reason, Pointwise):
            earlier += recording.earlier(reason.step)
        return {
            "using": earlier,
            "reason": resolve(reason, recording),
        }


def listed(formulas: object) -> list[object]:
    """One formula or several: text must not be taken for a list of letters."""
    several = isinstance(formulas, Iterable) and not isinstance(formulas, str)
    return list(formulas) if several else [formulas]  # type: ignore[call-overload]


def _pairs(method: str, name: str | None, value: Any, named: Mapping[str, Any]) -> dict[str, Any]:
    if (name is None) != (value is None) or (name is None and not named):
        raise TheoremError(f'write {method}(name="...") or {method}("name(k)", "...")')
    return dict(named) if name is None else {name: value, **named}


def _take_place(written: list[tuple[str, Place]], text: str) -> Place | None:
    for position, (literal, place) in enumerate(written):
        if literal == text:
            del written[: position + 1]
            return Place(place.file, place.line)
    return None
