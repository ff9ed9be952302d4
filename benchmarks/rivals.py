"""z3, cvc5 and sympy, each asked a goal as its own documentation suggests, and nothing more.

The solvers get SMT-LIB with their own division, powers and (for cvc5) exp. A claim with anything
that a tool has no word for is `unknown` to it.
"""

from __future__ import annotations

import importlib

from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.syntax.bridges.sympy_bridge import term_to_sympy
from pacproof.theories.elementary.symbols import absolute, exp, log, maximum, minimum, pi

_SAME = {
    ops.ADD: "+",
    ops.MUL: "*",
    ops.AND: "and",
    ops.OR: "or",
    ops.NOT: "not",
    ops.IMPLIES: "=>",
}
_RELATIONS = {"==": "=", "!=": "distinct"}


def warm_up(tools):
    """Import before forking, so that no claim is charged for it."""
    for module in {"z3", *tools} - {"pacproof"}:
        importlib.import_module(module)


class _Script:
    def __init__(self, goal, transcendental):
        self.transcendental, self.names, self.lines = transcendental, {}, []
        for x in goal.unknowns:
            sort, name = x.value[1].title(), f"v{len(self.names)}"
            self.lines.append(f"(declare-const {name} {sort})")
            self.names[x] = f"(to_real {name})" if sort == "Int" else name
        claims = [*map(self.write, goal.given), f"(not {self.write(goal.claim)})"]
        self.text = "\n".join([*self.lines, *(f"(assert {claim})" for claim in claims)])

    def write(self, term):
        if term in self.names:
            return self.names[term]
        if term.op is ops.NUM:
            size = f"(/ {abs(term.value.p)}.0 {term.value.q}.0)"
            return size if term.value >= 0 else f"(- {size})"
        if term.op is pi:
            return "real.pi" if self.transcendental else "pi"
        args = [self.write(arg) for arg in term.args]
        if term.op in _SAME or term.op is ops.REL:
            return (
                f"({_SAME.get(term.op) or _RELATIONS.get(term.value, term.value)} {' '.join(args)})"
            )
        if term.op is ops.POW:
            return self.power(term, *args)
        if term.op is absolute:
            return f"(abs {args[0]})"
        if term.op is floor:
            return f"(to_real (to_int {args[0]}))"
        if term.op in (minimum, maximum):
            return f"(ite ({'<' if term.op is minimum else '>'} {' '.join(args)}) {' '.join(args)})"
        if term.op is exp and self.transcendental:
            return f"(exp {args[0]})"
        if term.op is log and self.transcendental:
            return self.logarithm(args[0])
        raise NotImplementedError(term.op)

    def power(self, term, base, exponent):
        k = term.args[1].value if term.args[1].op is ops.NUM else None
        if k is not None and k.q == 1 and 0 < abs(k) <= 64:
            product = f"(* 1.0 {' '.join([base] * abs(int(k.p)))})"
            return product if k > 0 else f"(/ 1.0 {product})"
        if not self.transcendental:
            return f"(^ {base} {exponent})"
        if k is not None and k.q == 2 and k.p == 1:
            return f"(sqrt {base})"
        return f"(exp (* {exponent} {self.logarithm(base)}))"

    def logarithm(self, argument):
        name = f"log{len(self.lines)}"
        self.lines.append(f"(declare-const {name} Real)")
        self.lines.append(f"(assert (=> (> {argument} 0.0) (= (exp {name}) {argument})))")
        return name


_VERDICTS = {"unsat": "proved", "sat": "refuted"}


def z3(goal, seconds):
    module = importlib.import_module("z3")
    solver = module.Solver()
    solver.set(timeout=int(1000 * seconds))
    solver.from_string(_Script(goal, transcendental=False).text)
    return _VERDICTS.get(str(solver.check()), "unknown")


def cvc5(goal, seconds):
    module = importlib.import_module("cvc5")
    solver = module.Solver(module.TermManager())
    solver.setOption("tlimit-per", str(int(1000 * seconds)))
    parser = module.InputParser(solver)
    text = f"(set-logic ALL)\n{_Script(goal, transcendental=True).text}"
    parser.setStringInput(module.InputLanguage.SMT_LIB_2_6, text, "claim")
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, parser.getSymbolManager())
    return _VERDICTS.get(str(solver.checkSat()), "unknown")


def sympy(goal, seconds):
    """Simplify the claim; failing that, in one variable, solve for where it is false."""
    module = importlib.import_module("sympy")
    claim, given = term_to_sympy(goal.claim).doit(), [term_to_sympy(h).doit() for h in goal.given]
    simple = module.simplify(claim)
    if simple in (module.true, module.false):
        return "proved" if simple else "refuted"
    (x,) = module.And(claim, *given).free_symbols
    failures = module.Intersection(*(c.as_set() for c in (module.Not(claim), *given)))
    empty = (failures & module.S.Integers if x.is_integer else failures).is_empty
    return "unknown" if empty is None else "proved" if empty else "refuted"
