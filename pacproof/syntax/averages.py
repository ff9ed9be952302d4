"""``P``, ``Mean``, ``Var`` and ``Cov``: plain, given an event, or given some random terms."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from pacproof.logic.binding import fresh
from pacproof.logic.domain import domain
from pacproof.logic.term import Term, conjunction, converges, indicator
from pacproof.syntax import blocks, vectors
from pacproof.syntax.errors import refusal
from pacproof.syntax.tree import Syntax
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.independence.symbols import together
from pacproof.theories.probability.symbols import mean, probability
from pacproof.theories.sums.symbols import summation
from pacproof.theories.vectors.symbols import norm, scaled, vector_sum

if TYPE_CHECKING:
    from pacproof.syntax.meaning import Reader


def averaged(reader: Reader, node: Syntax) -> Term:
    """A call of one of the four."""
    *subjects, last = node.args
    last, *conditions = last.args if last.kind == "given" else (last,)
    subjects.append(last)
    if node.text == "Cov" and len(subjects) != 2:
        raise refusal("write Cov(X, Y), with two numbers", node)
    values = [_subject(reader, node.text, subject) for subject in subjects]
    given = _condition(reader, conditions) if conditions else None
    average: Callable[[Term], Term] = mean
    if given is not None:
        if given.is_proposition and node.text == "P":
            return probability(conjunction(given, values[0])) / probability(given)
        average = partial(given_event if given.is_proposition else conditional, given=given)
    if node.text in ("P", "Mean"):
        return average(indicator(values[0]) if node.text == "P" else values[0])
    centred = [value - average(value) for value in values]
    return average(centred[0] ** 2 if node.text == "Var" else centred[0] * centred[1])


def integrable(reader: Reader, node: Syntax) -> Term:
    value = reader.value(node.args[0])
    return converges(mean(norm(value) if value.sort == "vector" else value))


def given_event(body: Term, given: Term) -> Term:
    """The mean of `body` where an event holds. It need be defined only there."""
    is_vector, inside = body.sort == "vector", indicator(given)
    if domain(body).random:
        # A sum of one term or of none, since a product with 0 would still need its other factor.
        index = fresh("int", body, stem="j")
        part = (vector_sum if is_vector else summation)(index, body, 1, inside)
    else:
        part = scaled(inside, body) if is_vector else inside * body
    if is_vector:
        return scaled(probability(given) ** -1, mean(part))
    return mean(part) / probability(given)


def _subject(reader: Reader, function: str, node: Syntax) -> Term:
    if function == "P":
        return reader.claim(node)
    value = reader.value(node)
    if function == "Mean" or value.sort != "vector":
        return value
    if node.kind == "list":
        return vectors.as_number(value, node)
    meant = "norm(v - Mean(v))^2" if function == "Var" else "dot(u - Mean(u), v - Mean(v))"
    raise refusal(f"{function} is for numbers, and {node} is a vector: write Mean({meant})", node)


def _condition(reader: Reader, nodes: Sequence[Syntax]) -> Term:
    """What follows the bar: one event, or else a block."""
    if len(nodes) == 1 and nodes[0].kind != "each":
        one = blocks.member(reader, nodes[0])
        return one if one.is_proposition else together(blocks.meant_random(reader, one, nodes[0]))
    items = blocks.items(reader, nodes)
    events = [item.written for item in items if item.member.is_proposition]
    if not events:
        return together(*(item.term for item in items))
    event = events[0]
    if any(item.written is event and item.term is not item.member for item in items):
        meant = f"write forall({event}, ...) if all of them happen"
    elif len(events) < len(items):
        raise refusal(
            "a condition is one event, or some random terms, and not both: "
            f"write Ind({event}) if it is known whether this happens",
            event,
        )
    else:
        event, meant = events[1], "join them with 'and' if all of them happen"
    cause = f"a condition has one event at most: {meant}"
    raise refusal(f"{cause}, or write Ind({event}) if it is known whether each does", event)
