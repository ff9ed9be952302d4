"""That a random term has a mean: from bounds, laws, independence, and other terms that have one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from math import factorial

from pacproof.kernel import Fact, Refused, conjoin, detach, parts, require
from pacproof.kernel.axioms import axiom
from pacproof.kernel.normal_form import monomial_term, normal
from pacproof.logic import ops
from pacproof.logic.domain import between
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import (
    INF,
    ONE,
    Term,
    add,
    conjuncts,
    converges,
    implies,
    is_fixed,
    mul,
    num,
    variable,
)
from pacproof.search.algebra import canonical, grouped, inverses
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.abstraction import scalars
from pacproof.search.prove.stochastic.abstraction.plain import general
from pacproof.search.prove.stochastic.means import derived
from pacproof.search.prove.stochastic.means.expansion import as_one_sum, expanded
from pacproof.search.prove.stochastic.means.sizes import bounded, is_bounded, size_of
from pacproof.search.prove.stochastic.stated.limits import picks
from pacproof.search.prove.stochastic.stated.patterns import families, put, random_parts, tidy
from pacproof.search.prove.stochastic.stated.statements import (
    as_stated,
    easily,
    remembered,
    statements,
    sure,
    surely_holds,
)
from pacproof.search.prove.structured.quantifiers import inside, new_variable
from pacproof.theories.binomial.rules import finitely_many_values
from pacproof.theories.elementary.symbols import absolute, exp, maximum, minimum
from pacproof.theories.functions.tactics.folds import of_one_term
from pacproof.theories.probability.outcomes import pushed_in
from pacproof.theories.probability.rules import dominated, linear_mean, pathwise, unfolded
from pacproof.theories.probability.symbols import MEAN, SURELY, mean
from pacproof.theories.sums.symbols import SUM, summation
from pacproof.theories.sums.tactics.linearity import OTHER, is_finite
from pacproof.theories.vectors.rules import euclidean
from pacproof.theories.vectors.symbols import (
    DOT,
    NORM,
    PLUS,
    SCALED,
    TWO,
    VECTOR_SUM,
    combination,
    compared_vectors,
    norm,
)

_Way = Callable[[Context, Term], Fact]
_X, _Y, _SIZE = (variable(f"{name}#") for name in ("one", "other", "size"))
_U, _V = (variable(f"{name}#", "vector") for name in ("one", "other"))


def has_mean(context: Context, body: Term) -> Fact:
    """That the mean of the number `body` converges."""
    return remembered(context, ("has mean", body), partial(_has_mean, context, body))


def is_integrable(context: Context, body: Term) -> bool:
    with suppress(Refused):
        return not body.random or bool(has_mean(context, body))
    return False


def _has_mean(context: Context, body: Term) -> Fact:
    from pacproof.theories.conditioning.tactics import bounds
    from pacproof.theories.independence.tactics import products, same_laws, sums_of_laws

    claim, session = converges(mean(body)), context.session
    session.tick()
    ways: tuple[_Way, ...] = (
        lambda context, body: as_stated(context, claim),
        lambda context, body: finitely_many_values(body),
        bounds.has_mean,
        _by_stated_lengths,
        _if_between,
        _if_bounded,
        _by_its_parts,
        _by_a_multiple,
        products.has_mean,
        same_laws.has_mean,
        scalars.has_mean,
        sums_of_laws.has_mean,
        _by_stated_bounds,
        _by_squares,
        _by_generating_function,
        _by_each_choice,
        _by_definition,
    )
    marks = len(session.methods), len(session.trail)
    try:
        for way in ways:
            with suppress(Refused):
                return context.conclude(claim, parts(way(context, body))[0])
    finally:
        del session.methods[marks[0] :], session.trail[marks[1] :]
    raise Refused("it is not known to have a mean")


def combined(context: Context, rule: Fact, *known: Fact) -> Fact:
    """The conclusion of a rule about means. The `known` facts give what it needs at an outcome."""
    if rule.claim.op is not ops.IMPLIES:
        return rule
    proofs = []
    for need in conjuncts(rule.claim.args[0]):
        if need.op is SURELY and known:
            sure_part = need.args[0]
            opaque = inverses(sure_part, *(fact.claim for fact in known))
            proofs.append(surely_holds(context.conclude(sure_part, *known, opaque=opaque)))
        else:
            proofs.append(context.prove(need))
    return detach(rule, conjoin(*proofs))


def _below(context: Context, body: Term, bounds: list[tuple[Term, Term]], *known: Fact) -> Fact:
    """By a sum of multiples of sizes of integrable terms, which `known` shows to bound it."""
    return combined(context, dominated(body, bounds), *known)


def _if_between(context: Context, body: Term) -> Fact:
    """It is stated to lie between two terms that have means, or to equal a conditional mean."""
    require("between" not in context.within, "one step along a chain of bounds is enough")
    ends: dict[bool, tuple[Term, Fact]] = {}
    for statement in (each for each in sure(context) if each.body.op is ops.REL):
        for fact in statement.about(context, body) if statement.body.value != "!=" else ():
            symbol, sides = fact.claim.value, fact.claim.args
            for place in (k for k in (0, 1) if tidy(sides[k]) is tidy(body)):
                other = sides[1 - place]
                if symbol != "==":
                    ends.setdefault((symbol in ("<", "<=")) == (place == 0), (other, fact))
                elif other.op.conditional:
                    ends = dict.fromkeys((False, True), (other, fact))
    require(len(ends) == 2 and any(end.random for end, _ in ends.values()), "it is not stated")
    bounds = [(ONE, end) for end, _ in ends.values()]
    known = [fact for _, fact in ends.values()]
    known += (axiom("abs", term) for term in (body, *(end for _, end in bounds)))
    return _below(context.entering("between"), body, bounds, *known)


def _if_bounded(context: Context, body: Term) -> Fact:
    fact = bounded(context, body)
    return _below(context, body, [(fact.claim.args[1], ONE)], fact)


def pieces(context: Context, body: Term, known: Callable[[Term], bool]) -> list[tuple[Term, Term]]:
    """`body` as a sum of multiples of integrable terms, which are monomials if they can be."""
    groups = grouped(body, lambda atom: atom.random and not known(atom))
    whole = [(c, monomial_term(monomial)) for monomial, c in groups.items()]
    if all(known(c) for c, _ in whole) and (len(whole) == 1 or _all_integrable(context, whole)):
        return whole
    for x in sorted(random_variables(body), key=lambda x: x.size):
        groups = grouped(body, lambda atom, x=x: x in random_variables(atom))  # type: ignore[misc]
        partly = [(ONE, canonical(c * monomial_term(m))) for m, c in groups.items()]
        if 1 < len(partly) < len(whole) and _all_integrable(context, partly):
            return partly
    form = normal(body)
    fixed = tuple(factor for factor in form.factors if known(factor[0]))
    rest = tuple(factor for factor in form.factors if factor not in fixed)
    return [(monomial_term(fixed, form.coefficient), monomial_term(rest))]


def _all_integrable(context: Context, found: list[tuple[Term, Term]]) -> bool:
    return all(is_integrable(context, body) for _, body in found)


def _by_its_parts(context: Context, body: Term) -> Fact:
    if body.op is ops.ADD and _all_integrable(context, [(ONE, arg) for arg in body.args]):
        return context.use(linear_mean(body, [(ONE, arg) for arg in body.args]))
    if body.op is SUM and is_finite(body):
        return context.use(derived.linearity(body))
    if body.op is SUM and body.args[2] is INF:
        from pacproof.search.prove.stochastic.means.series import exchanged

        return exchanged(context, body)[2]
    if equation := expanded(context, body):
        with suppress(Refused):
            return combined(context, linear_mean(body, [(ONE, equation.claim.args[1])]), equation)
    found = pieces(context, body, lambda part: not part.random)
    if found != [(ONE, tidy(body))]:
        return context.use(linear_mean(body, found))
    if (equation := as_one_sum(context, body)) and equation.claim.args[1] is not body:
        return combined(context, linear_mean(body, [(ONE, equation.claim.args[1])]), equation)
    return _by_its_arguments(context, tidy(body))


def _by_its_arguments(context: Context, body: Term) -> Fact:
    op, args = body.op, body.args
    if op in (absolute, maximum, minimum):
        return context.use(dominated(body, [(ONE, arg) for arg in args]))
    if largest := derived.at_the_largest(absolute(body)):
        sizes = largest.claim.args[1].args[1]
        has_mean(context, sizes)
        at = inside(context, sizes)
        signs = at.everywhere(at.context.conclude(at.body >= 0, axiom("abs", *at.body.args)))
        fact = detach(largest, signs, easily(context, sizes.args[1] <= sizes.args[2]))
        return _below(context, body, [(ONE, sizes)], fact, axiom("abs", sizes))
    if op is NORM and args[1] is TWO and args[0].op is VECTOR_SUM and is_finite(args[0]):
        rule = derived.triangle(args[0])
        return _below(
            context,
            body,
            [(ONE, rule.claim.args[1])],
            rule,
            euclidean(args[0]),
            axiom("abs", body),
            axiom("abs", rule.claim.args[1]),
        )
    if op is NORM and args[1] is TWO and len(found := combination(args[0])) > (found[0][0] is ONE):
        require(not any(c.random for c, _ in found), "a random coefficient")
        return context.use(dominated(body, [(absolute(c), norm(part)) for c, part in found]), 1)
    raise Refused("it has no parts")


def _general(claim: Term, *values: tuple[Term, Term]) -> Fact:
    return pathwise(general(claim), [(x, (), value) for x, value in values])


def _by_a_multiple(context: Context, body: Term) -> Fact:
    """A bounded factor does no harm."""
    if body.op is DOT:
        splits, (x, y) = [body.args, body.args[::-1]], (_U, _V)
    else:
        found = [base**k for base, k in normal(body).factors]
        small = [factor for factor in found if is_bounded(context, factor)]
        rest = mul(*(factor for factor in found if factor not in small))
        require(bool(small) and normal(body).coefficient == 1, "no factor is bounded")
        splits, (x, y) = [(mul(*small), rest)], (_X, _Y)
    for one, other in splits:
        size = norm(other) if body.op is DOT else other
        if is_bounded(context, one) and is_integrable(context, size):
            fact, whole = bounded(context, one), body.rebuilt([x, y]) if body.op is DOT else x * y
            bound = _SIZE * absolute(norm(y) if body.op is DOT else y)
            claim = implies(size_of(x) <= _SIZE, absolute(whole) <= bound)
            rule = _general(claim, (x, one), (y, other), (_SIZE, fact.claim.args[1]))
            return _below(context, body, [(fact.claim.args[1], size)], detach(rule, fact))
    raise Refused("no factor is bounded")


def _stated(context: Context, body: Term) -> Iterator[Term]:
    """What is stated to have a mean, and is made of the same random terms."""
    for statement in statements(context, ops.CONVERGES):
        if statement.body.args[0].op is MEAN:
            for fact in statement.about(context, body):
                yield fact.claim.args[0].args[0]


def _by_stated_bounds(context: Context, body: Term) -> Fact:
    """A lower power, or what a hypothesis bounds by something integrable."""
    own = {*map(tidy, random_variables(body))}
    found = [g for g in _stated(context, body) if {*map(tidy, random_variables(g))} <= own]
    for g in found if len(found) < 5 else ():
        for scale in dict.fromkeys([ONE, _scale(g)]):
            with suppress(Refused):
                return context.use(dominated(body, [(scale, ONE), (scale, g)]))
    sides = (
        side
        for statement in sure(context)
        if statement.body.op is ops.REL and not any(op.conditional for op in statement.body.ops)
        for fact in statement.about(context, body)
        if any(tidy(part) is tidy(body) for part in random_parts(fact.claim))
        for side in fact.claim.args
        if tidy(side) not in (tidy(body), absolute(tidy(body)))
    )
    others = [side for side in dict.fromkeys(sides) if is_integrable(context, side)]
    require(len(found) > 1 or any(side.random for side in others), "nothing bounds it")
    return context.use(dominated(body, [(ONE, g) for g in (ONE, *found, *others)]))


def _scale(term: Term) -> Term:
    """How much may be lost in undoing the shifts and the multiples in it."""
    inner = (arg for part in random_parts(term) if part.op is not ops.RANDOM for arg in part.args)
    fixed = [arg for arg in dict.fromkeys(inner) if is_fixed(arg)]
    numerals = [abs(x.value) for x in fixed if x.op is ops.NUM and x.value != 0]
    if not any(part.op in (ops.ADD, ops.MUL, PLUS, SCALED) for part in random_parts(term)):
        return ONE
    factor = 4 * max([1, *numerals, *(1 / x for x in numerals)]) ** 4
    return num(factor) * add(1, *(x**2 for x in fixed if x.op is not ops.NUM))


def _by_squares(context: Context, body: Term) -> Fact:
    """A product is at most the sum of the squares, and a number at most 1 more than its square."""
    if body.op is DOT:
        one, other = body.args
        require(one is not other, "it is a square itself")
        squares = [norm(one) ** 2, norm(other) ** 2]
        claim = absolute(body.rebuilt([_U, _V])) <= add(*(absolute(norm(x) ** 2) for x in (_U, _V)))
        values = (_U, one), (_V, other)
    else:
        found = normal(body).factors
        require(any(k % 2 for _, k in found) and len(found) > 1, "it is no product of two")
        one, other = monomial_term(found[:1]), monomial_term(found[1:], normal(body).coefficient)
        squares = [canonical(one**2), canonical(other**2)]
        claim = absolute(_X * _Y) <= absolute(_X**2) + absolute(_Y**2)
        values = (_X, one), (_Y, other)
    require(body.size < 200 and max(k for s in squares for _, k in normal(s).factors) <= 4, "long")
    require(_all_integrable(context, [(ONE, square) for square in squares]), "no second moments")
    return _below(context, body, [(ONE, square) for square in squares], _general(claim, *values))


def _by_stated_lengths(context: Context, body: Term) -> Fact:
    """A length, its square or an inner product, of vectors that stay at a fixed distance from ones
    whose squared lengths are stated to have means.
    """
    length = body.args[0] if body.op is ops.POW and body.args[1] is TWO else body
    require(body.op is DOT or (length.op is NORM and length.args[1] is TWO), "not of vectors")
    vectors = body.args if body.op is DOT else length.args[:1]
    stated = [
        g.args[0].args[0]
        for g in _stated(context, body)
        if g.op is ops.POW and g.args[0].op is NORM and g.args[1] is g.args[0].args[1] is TWO
    ]
    near = [next((w for w in stated if _drawn(w) == _drawn(v)), None) for v in vectors]
    pairs = zip(vectors, near, strict=True)
    require(all(w is not None or not v.random for v, w in pairs), "it is not stated")
    squares = [norm(v) ** 2 for v in vectors]
    if body is not squares[0]:
        whole = body.rebuilt([_U, _V if body.op is DOT else TWO])
        names = (_U, _V)[: len(vectors)]
        claim = absolute(whole) <= add(absolute(ONE), *(absolute(norm(x) ** 2) for x in names))
        rule = _general(claim, *zip(names, vectors, strict=True))
        return _below(context, body, [(ONE, g) for g in (ONE, *squares)], rule)
    (vector,), (other,) = vectors, near
    if other is None:
        raise Refused("it is not random")
    shifts = (pair for v in (vector, other) for pair in combination(v))
    distance = add(*(absolute(c) * norm(x) for c, x in shifts if not (c.random or x.random)))
    # No hypothesis can help with the triangle inequality.
    close = Context(context.session).prove(norm(vector) <= norm(other) + distance, 1)
    claim = implies(
        norm(_U) <= norm(_V) + _SIZE,
        absolute(norm(_U) ** 2) <= 2 * absolute(norm(_V) ** 2) + 2 * _SIZE**2 * absolute(ONE),
    )
    rule = _general(claim, (_U, vector), (_V, other), (_SIZE, distance))
    return _below(
        context, body, [(TWO, norm(other) ** 2), (2 * distance**2, ONE)], detach(rule, close)
    )


def _drawn(vector: Term) -> set[tuple[Term, Term]]:
    return {(tidy(c), tidy(x)) for c, x in combination(vector) if c.random or x.random}


def _by_generating_function(context: Context, body: Term) -> Fact:
    """A power is at most a multiple of the exponentials of its base and of minus that."""
    stated = statements(context, ops.CONVERGES)
    require(exp not in body.ops and any(exp in each.body.ops for each in stated), "none is stated")
    [(base, k), *others] = normal(body).factors
    require(not others and 0 < k <= 8 and body is base**k, "it is no power")
    both = [(num(factorial(k)), exp(sign * base)) for sign in (1, -1)]
    require(_all_integrable(context, both), "it has no generating function")
    claim = absolute(_X**k) <= add(*(factorial(k) * absolute(exp(sign * _X)) for sign in (1, -1)))
    return _below(context, body, both, _general(claim, (_X, base)))


def _by_each_choice(context: Context, body: Term) -> Fact:
    """Whichever of finitely many integers is picked, the body is then one of as many terms."""
    for picked, lower, upper in picks(context, body):
        index = new_variable(context, "int", body, lower, upper)
        sizes = summation(index, absolute(pushed_in(put(body, picked, index))), lower, upper)
        has_mean(context, sizes)
        at, rule = inside(context, sizes), derived.along(sizes, of_one_term(sizes), (OTHER, picked))
        signs = at.everywhere(at.context.conclude(at.body >= 0, axiom("abs", *at.body.args)))
        facts = [detach(rule, signs), context.prove(between(lower, picked, upper))]
        facts += [axiom("abs", sizes), *([unfolded(absolute(body))] * (ops.AT in body.ops))]
        return _below(context, body, [(ONE, sizes)], *facts)
    raise Refused("no integer is picked")


def definitions(context: Context, body: Term) -> Iterator[Term]:
    """`body` with the other side of a sure equation for one of its parts."""
    inside = {tidy(part): part for part in random_parts(body)}
    for statement in (each for each in sure(context) if each.body.value == "=="):
        for fact in statement.about(context, body):
            left, right = compared_vectors(fact.claim) or fact.claim.args
            for old, new in ((left, right), (right, left)):
                # A recursion is followed only backwards.
                forwards = old is right and not families(old).isdisjoint(families(new))
                if tidy(old) in inside and not (forwards and not new.op.conditional):
                    yield put(body, old, new)


def _by_definition(context: Context, body: Term) -> Fact:
    require("definition" not in context.within, "one step of a recursion is enough")
    inner = context.entering("definition")
    for other in definitions(context, body):
        if is_integrable(inner, other):
            return inner.use(linear_mean(body, [(ONE, other)]), 1)
    raise Refused("it is not defined by something that has a mean")
