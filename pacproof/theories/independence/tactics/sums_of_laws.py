"""A sum of independent normal, binomial or Poisson variables has that law too."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproof.kernel import Fact, Refused, detach, parts, require
from pacproof.kernel.arithmetic import rewrite
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.domain import own_condition
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import ONE, ZERO, Term, conjuncts, eq, indicator, random_variable
from pacproof.search.algebra import canonical, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.moves import Move
from pacproof.search.prove.stochastic.means.estimates import plainest
from pacproof.search.prove.stochastic.stated.patterns import put, random_parts, tidy
from pacproof.search.prove.stochastic.stated.statements import statements
from pacproof.search.prove.structured.expansion import result_of
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.counts.symbols import POISSON
from pacproof.theories.elementary.symbols import sqrt
from pacproof.theories.gaussian.symbols import NORMAL
from pacproof.theories.independence.rules import same_generating_function, same_law
from pacproof.theories.independence.symbols import INDEPENDENT
from pacproof.theories.probability.rules import linear_mean
from pacproof.theories.probability.symbols import MEAN, mean, variance
from pacproof.theories.sums.symbols import SUM


def moves(context: Context, claim: Term) -> Iterator[Move]:
    for average in (atom for atom in top_atoms(claim) if atom.op is MEAN):
        if (total := _total_in(context, average.args[0])) is not None:
            yield Move("the law of a sum", partial(_by_its_law, context, claim, average, total))
        elif (body := _one_sided(average.args[0])) is not None and _total_in(
            context, body
        ) is not None:
            yield Move("", partial(_through, context, claim, average, body))


def _one_sided(body: Term) -> Term | None:
    """The indicator of a comparison, with all that is random on one side."""
    event = body.args[0] if body.op is ops.IND else body
    if event.op is ops.REL and all(side.random for side in event.args):
        return indicator(event.rebuilt([event.args[0] - event.args[1], ZERO]))
    return None


def _through(context: Context, claim: Term, average: Term, body: Term, depth: int) -> Fact:
    same = parts(context.use(linear_mean(average.args[0], [(ONE, body)]), 1))[-1]
    proof = context.prove(substitute(tidy(claim), {average: mean(body)}), depth)
    return context.conclude(claim, proof, same)


def has_mean(context: Context, body: Term) -> Fact:
    """If the same function of a variable with the law of the sum has one."""
    if (total := _total_in(context, body)) is None:
        raise Refused("it is no function of such a sum")
    context, _, found = _with_twin(context, mean(body), total, 1)
    return context.use(found[-1], 1)


def _total_in(context: Context, body: Term) -> Term | None:
    if "law of a sum" in context.within:  # its generating function is what shows the law
        return None
    members = random_variables(body) if statements(context, INDEPENDENT) else []
    laws = {member.law for member in members}
    if laws in ({NORMAL}, {BINOMIAL}, {POISSON}) and (members[1:] or members[0].loose):
        return next(_totals(body), None)
    return None


def _totals(body: Term) -> Iterator[Term]:
    """The linear combinations through which alone `body` depends on the outcome."""
    x = fresh("real", body)
    for part in reversed(random_parts(body)):
        if part.op in (SUM, ops.ADD) and not put(body, part, x).random:
            atoms = (atom for atom in top_atoms(part) if atom.random)
            yield from [part] * all(atom.op in (SUM, ops.RANDOM) for atom in atoms)


def _with_twin(
    context: Context, average: Term, total: Term, depth: int
) -> tuple[Context, Term, list[Fact]]:
    """A variable with the law of `total`, and what `same_law` says of the mean and that."""
    twin = _twin(context, total)
    valid = context.prove(own_condition(twin), 1)
    context = context.knowing(valid)
    alike = context.entering("law of a sum").use(
        same_generating_function(total, twin), max(depth, 2)
    )
    x = fresh("int" if total.sort == twin.sort == "int" else "real", average, twin, stem="x")
    function = put(average.args[0], total, x)
    return context, twin, parts(detach(same_law(total, twin, x, function), alike))


def _by_its_law(context: Context, claim: Term, average: Term, total: Term, depth: int) -> Fact:
    context, twin, found = _with_twin(context, average, total, depth)
    equal = next(f for f in found if ops.REL in (p.op for p in _conclusions(f.claim)))
    equal = parts(context.use(equal))[-1]
    step = rewrite(tidy(claim), [context.conclude(eq(average, equal.claim.args[0]), equal)])
    mark = len(context.session.trail)
    proof = detach(parts(step)[0], context.prove(result_of(step), depth))
    context.session.remark(mark, lambda: ("The sum ", total, " has the law of ", twin, "."))
    return context.conclude(claim, proof)


def _conclusions(claim: Term) -> tuple[Term, ...]:
    return conjuncts(claim.args[1] if claim.op is ops.IMPLIES else claim)


def _twin(context: Context, total: Term) -> Term:
    """A new variable with the law that `total` should have, by its mean and its variance."""
    member, centre = random_variables(total)[0], plainest(context, mean(total))
    if member.law is NORMAL:
        parameters = [centre, sqrt(plainest(context, variance(total)))]
    elif member.law is POISSON:
        parameters = [centre]
    else:
        require(not member.args[1].loose, "the coins differ")
        parameters = [canonical(centre / member.args[1]), member.args[1]]
    return random_variable("total'", member.value[1], *parameters)
