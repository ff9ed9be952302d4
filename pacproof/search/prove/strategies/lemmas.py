"""Take an instance of a lemma as one more fact, where its conclusion has the shape of the goal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from pacproof.kernel import Fact, Refused, cut, suppose
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.term import ZERO, Term, conjuncts, negation, subterms
from pacproof.search import budgets
from pacproof.search.algebra import all_atoms, top_atoms
from pacproof.search.context import Context
from pacproof.search.explanation import lemma_instance
from pacproof.search.lemmas import index, matching
from pacproof.search.lemmas.applying import applied
from pacproof.search.lemmas.library import Lemma
from pacproof.search.prove.moves import Move, Task
from pacproof.theories.counting.symbols import binomial
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM


def own(task: Task) -> Iterator[Move]:
    library = task.context.session.library
    return _moves(task, library.own if library else ())


def bundled(task: Task) -> Iterator[Move]:
    """Those about means have been tried by now, as bounds on tails."""
    if any(atom.args for atom in top_atoms(task.f)):
        lemmas = task.context.session.bundled()
        yield from _moves(task, (it for it in lemmas if MEAN not in it.claim.ops))


def on_totals(task: Task) -> Iterator[Move]:
    """Lemmas about the goal's very sums and binomial coefficients, before those are rewritten."""
    shapes = [atom for atom in all_atoms(task.f) if _is_telling(atom)]
    splits: list[Term] = []
    for lemma in index.on_functions(task.context.session.bundled(), task.f) if shapes else ():
        if MEAN not in lemma.claim.ops:
            guesses = list(matching.of_whole(lemma, task.f, shapes))
            yield from _instances(task, lemma, guesses)
            for values in guesses:
                splits += _doubtful_sign(task.context, lemma, values)
    for sign in list(dict.fromkeys(splits))[:1]:
        yield Move("cases", partial(_in_cases, task, sign))


def _doubtful_sign(context: Context, lemma: Lemma, values: dict[Term, Term]) -> list[Term]:
    """The one hypothesis that holds at some samples only, if it is the sign of a variable."""
    stated = (part for h in lemma.hypotheses for part in conjuncts(substitute(h, values)))
    doubts = [claim for claim in stated if not context.plausible(claim)]
    is_sign = len(doubts) == 1 and doubts[0].args[0].op is ops.VAR and doubts[0].args[1] is ZERO
    return doubts if is_sign and {-1, 1} <= context.signs(doubts[0].args[0]) else []


def _in_cases(task: Task, sign: Term, depth: int) -> Fact:
    return task.context.by_cases(task.claim, [sign, negation(sign)], depth + 1)


def _is_telling(atom: Term) -> bool:
    """A binomial coefficient, or a power series."""
    powers = (part.args for part in subterms(atom) if part.op is ops.POW)
    is_series = atom.op is SUM and any(base.free and exponent.loose for base, exponent in powers)
    return is_series or (atom.op is binomial and bool(atom.free))


def _moves(task: Task, lemmas: Iterable[Lemma]) -> Iterator[Move]:
    for lemma in index.on_functions(lemmas, task.f):
        yield from _instances(task, lemma, matching.instances(lemma, task.f))


def _instances(task: Task, lemma: Lemma, guesses: Iterable[dict[Term, Term]]) -> Iterator[Move]:
    new = filter(partial(_is_new, task.context, lemma), islice(guesses, budgets.LEMMA_GUESSES))
    for values in islice(new, budgets.LEMMA_INSTANCES):
        yield Move(lemma.title, partial(_through, task, lemma, values))


def _is_new(context: Context, lemma: Lemma, values: dict[Term, Term]) -> bool:
    """Whether the instance seems to apply, and says what is not known yet."""
    if all(map(context.recall, conjuncts(substitute(lemma.claim, values)))):
        return False
    return all(context.plausible(substitute(h, values)) for h in lemma.hypotheses)


def _through(task: Task, lemma: Lemma, values: dict[Term, Term], depth: int) -> Fact:
    """The lemma itself is checked only once it has turned out to help."""
    context, claim = task.context, substitute(lemma.claim, values)
    proof = context.knowing(suppose(claim)).prove(task.claim, depth)
    if claim not in proof.hypotheses:
        raise Refused("the lemma played no part")
    mark = len(context.session.trail)
    instance = applied(context, lemma, values, depth)
    context.session.remark(mark, partial(lemma_instance, lemma.title, values, claim))
    return cut(proof, instance)
