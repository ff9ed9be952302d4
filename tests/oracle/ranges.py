"""How a term writes a range of integers."""

from pacproof.logic import ops
from pacproof.logic.term import Term


def limits(general: Term) -> tuple[Term, Term] | None:
    """Of a ``forall`` or a block whose guard begins by putting an integer between two limits."""
    body, guards = general.args[0], []
    if (
        general.value == "int"
        and body.op.name in ("implies", "only")
        and body.args[0].op.name == "and"
    ):
        guards = body.args[0].args[:2]
    if len(guards) == 2 and all(x.op.name == "rel" and x.value == "<=" for x in guards):
        (lower, i), (j, upper) = (guard.args for guard in guards)
        fixed = not (_mentions(lower, 0) or _mentions(upper, 0))
        if fixed and i is j and i.op.name == "bound" and i.value[0] == 0:
            return lower, upper
    return None


def _mentions(term: Term, depth: int) -> bool:
    if term.op.name == "bound":
        return term.value[0] == depth
    return any(_mentions(x, depth + (term.op.binds and k == 0)) for k, x in enumerate(term.args))


def nesting(term: Term) -> int:
    """How deeply the quantifiers that must be sampled are nested."""
    if ops.FORALL not in term.ops:
        return 0
    return (term.op is ops.FORALL and not limits(term)) + max(map(nesting, term.args))
