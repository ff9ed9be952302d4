"""Variables and sequences in place of the means in a question, or of its values at one outcome."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from pacproof.kernel import require
from pacproof.logic import ops
from pacproof.logic.binding import bind, body_at, fresh, substitute
from pacproof.logic.signature import ENCLOSING
from pacproof.logic.term import Term, is_integer, ordered, subterms
from pacproof.search.prove.stochastic.stated.patterns import indices_of, match
from pacproof.theories.functions.symbols import applied, function_of
from pacproof.theories.probability.symbols import MEAN, VECTOR_MEAN
from pacproof.theories.vectors.symbols import SIZED, UNNAMED, dimension, sized


class StandIn(NamedTuple):
    variable: Term
    parameters: tuple[Term, ...]
    value: Term


def is_mean(term: Term) -> bool:
    return term.op in (MEAN, VECTOR_MEAN)


def is_drawn(term: Term) -> bool:
    """Whether its value at an outcome does not follow from those of its parts."""
    return term.random and (term.op is ops.RANDOM or term.op.conditional)


class StandIns:
    """One for each `chosen` atom of some terms, or for all that differ only in their indices."""

    def __init__(self, chosen: Callable[[Term], bool], terms: Iterable[Term], *avoid: Term) -> None:
        terms = tuple(terms)
        self._chosen, self._avoid = chosen, [UNNAMED, *terms, *avoid]
        self.all: list[StandIn] = []
        self._found: dict[Term, Term] = {}
        self._sizes: dict[Term, Term] = {}
        """Of the vectors at which a mean is taken, which must come back just as they were."""
        self._indices: dict[tuple[int, str], Term] = {}
        atoms = [pair for term in terms for pair in self._atoms(term, ())]
        self._indexed = any(not atom.free.isdisjoint(bound) for atom, bound in atoms)
        """Otherwise they are all numbers, which the scalar prover can sample."""
        for atom, bound in sorted(atoms, key=lambda pair: -len(_parameters(*pair))):
            if chosen is is_mean or all(map(is_integer, atom.free.intersection(bound))):
                self._stand_in(atom, bound)

    def _concerns(self, term: Term) -> bool:
        return ops.RANDOM in term.ops if self._chosen is is_mean else term.random

    def _index(self, binder: Term, bound: tuple[Term, ...]) -> Term:
        key = len(bound), binder.value
        if key not in self._indices:
            self._indices[key] = self._fresh(binder.value, "j")
        return self._indices[key]

    def _fresh(self, sort: str, stem: str) -> Term:
        self._avoid.append(fresh(sort, self._avoid, stem=stem))
        return self._avoid[-1]

    def _atoms(
        self, term: Term, bound: tuple[Term, ...]
    ) -> Iterator[tuple[Term, tuple[Term, ...]]]:
        if self._chosen(term):
            yield term, bound
        elif self._concerns(term) and term.op not in ENCLOSING:
            if term.op.binds:
                index = self._index(term, bound)
                yield from self._atoms(body_at(term, index), (*bound, index))
            for arg in term.args[term.op.binds :]:
                yield from self._atoms(arg, bound)

    def abstract(self, term: Term, bound: tuple[Term, ...] = ()) -> Term:
        """`term` with the stand-ins, or `Refused` if something random would be left in it."""
        if self._chosen(term):
            return self._stand_in(term, bound)
        if not self._concerns(term):
            return term
        require(term.op not in ENCLOSING and term.op is not ops.RANDOM, "it speaks of all outcomes")
        require(term.op is not ops.CONVERGES or not is_mean(term.args[0]), "it is no number")
        rest = [self.abstract(arg, bound) for arg in term.args[term.op.binds :]]
        if not term.op.binds:
            return term.rebuilt(rest)
        index = self._index(term, bound)
        body = self.abstract(body_at(term, index), (*bound, index))
        if term.op is ops.AT:
            if rest[0].op is SIZED and rest[0].args[0].op is ops.VAR:
                self._sizes[rest[0].args[0]] = rest[0].args[1]
            return substitute(body, {index: rest[0]})
        return bind(term.op, index, body, *rest)

    def _stand_in(self, atom: Term, bound: tuple[Term, ...]) -> Term:
        if atom not in self._found:
            known = (
                (each, values)
                for each in self.all
                if each.value.op is atom.op
                and (values := match(each.value, each.parameters, atom)) is not None
            )
            each, values = next(known, None) or self._new(atom, bound)
            term = applied(each.variable, *values.values()) if values else each.variable
            size = dimension(atom) if atom.sort == "vector" else None
            self._found[atom] = term if size is None else sized(term, size)
        return self._found[atom]

    def _new(self, atom: Term, bound: tuple[Term, ...]) -> tuple[StandIn, dict[Term, Term]]:
        arguments = _parameters(atom, bound) if self._indexed else []
        require(self._chosen is is_mean or all(map(is_integer, arguments)), "a real index")
        names = {argument: self._fresh(argument.sort, "k") for argument in arguments}
        sort = "->".join(term.sort for term in (*arguments, atom))
        stem = atom.name if atom.op is ops.RANDOM else "m"
        each = StandIn(self._fresh(sort, stem), tuple(names.values()), substitute(atom, names))
        self.all.append(each)
        return each, {name: argument for argument, name in names.items()}

    @property
    def values(self) -> list[tuple[Term, tuple[Term, ...], Term]]:
        """What `pathwise` takes, if the atoms are random."""
        return [
            (x, parameters, sized(value, self._sizes[x]) if x in self._sizes else value)
            for x, parameters, value in self.all
        ]

    @property
    def meanings(self) -> dict[Term, Term]:
        """What to instantiate a fact with, if the atoms are means."""
        return {each.variable: function_of(each.parameters, each.value) for each in self.all}


def _parameters(atom: Term, bound: tuple[Term, ...]) -> list[Term]:
    """The indices of its members that vary, and then any other bound variable in it."""
    members = (part for part in subterms(atom) if part.op is ops.RANDOM)
    indices = [i for member in members for i in indices_of(member) if is_integer(i) and not i.loose]
    found = [i for i in dict.fromkeys(indices) if i.op is ops.VAR or not i.free.isdisjoint(bound)]
    names = {index: fresh("int", atom, stem=f"#{k}") for k, index in enumerate(found)}
    return found + ordered(substitute(atom, names).free.intersection(bound))
