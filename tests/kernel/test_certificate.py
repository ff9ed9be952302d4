"""Certificates written by hand: none proves a falsehood, or prints as what it does not prove."""

import json
from hashlib import sha256

import pytest
from flint import fmpq

from pacproof.kernel.certificate import Invalid, Unreadable, replay_certificate
from pacproof.logic import ops
from pacproof.logic.binding import forall
from pacproof.logic.domain import domain
from pacproof.logic.signature import Law
from pacproof.logic.term import (
    FALSE,
    HALF,
    INF,
    ONE,
    TRUE,
    ZERO,
    Term,
    conjunction,
    eq,
    implies,
    ne,
    negation,
    random_variable,
    unspecified,
    variable,
)
from pacproof.report.answers.replay import replayed_data, replayed_lines
from pacproof.report.terminal.styles import plain
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.elementary.symbols import PI, exp, log
from pacproof.theories.probability.symbols import mean, probability, surely
from pacproof.theories.sums.symbols import summation

x, y, n, m = variable("x"), variable("y"), variable("n", "int"), variable("m", "int")
X, A = random_variable("X", ops.ANY), random_variable("A", ops.EVENT)
LOOSE = Term(ops.BOUND, (), (0, "int"))


def made(kind, *parts):
    return {"make": kind, "of": parts}


def coins(trials, *indices):
    return random_variable("S", BINOMIAL, trials, HALF, *indices)


class Forger:
    """Writes format 1 as the manual gives it, with none of the product's code."""

    def __init__(self, *given, name="t", title="T"):
        self.lines, self.terms, self.facts = ["pacproof certificate 1"], {}, 0
        self.write("theorem", name, title, [self.term(term) for term in given])

    def write(self, keyword, *parts):
        self.lines.append(f"{keyword} {json.dumps(parts, default=self.value)}")

    def value(self, value):
        if isinstance(value, Law):
            return {"law": value.name}
        if isinstance(value, fmpq):
            return {"rational": f"{value.p}/{value.q}"}
        return {"term": self.term(value)}

    def term(self, term):
        if term not in self.terms:
            self.write("term", term.op.name, term.value, *map(self.term, term.args))
            self.terms[term] = len(self.terms)
        return self.terms[term]

    def infer(self, rule, *arguments, **options):
        self.write("infer", rule, arguments, options)
        self.facts += 1
        return {"fact": self.facts - 1}

    def assume(self, claim, *conditions, name="book", words="", source="p. 3"):
        return self.infer("postulate", claim, conditions, made("Assumption", name, words, source))

    def conclude(self, fact, defined=None):
        self.write("conclusion", "c", fact["fact"], (defined or self.infer("conjoin"))["fact"])
        return self

    def replay(self):
        text = "".join(f"{line}\n" for line in self.lines)
        return replay_certificate(f"{text}sha256 {sha256(text.encode()).hexdigest()}\n")

    def data(self):
        return replayed_data(self.replay())

    def printed(self):
        return list(map(plain, replayed_lines(self.data())))


def restated(*claims):
    """What is printed of a theorem whose conclusion is its hypothesis."""
    claim = conjunction(*claims)
    f = Forger(claim)
    data = f.conclude(f.infer("suppose", claim), f.infer("suppose", domain(claim))).data()
    return data["proved"][0]["statement"], data["declarations"]


def assumed(claim, *conditions):
    f = Forger()
    absurd = f.infer("alongside", f.infer("conjoin"), f.assume(claim, *conditions))
    [found] = f.conclude(absurd).data()["rests_on"]
    return found


def test_a_proof_is_replayed():
    f = Forger(x > 1)
    found = f.conclude(f.infer("arithmetic", x**2 > x, [f.infer("suppose", x > 1)])).replay()
    assert (found.given, found.assumed, found.inferences) == ((x > 1,), (), 3)
    assert found.claims == (("c", True, x**2 > x, ()),)


def test_a_hypothesis_that_the_theorem_lacks_is_printed():
    f = Forger(x > 0)
    assert f.conclude(f.infer("suppose", x > 1)).printed()[3:5] == [
        "  proved  x > 1",
        "          if x > 1",
    ]


def test_what_definedness_needs_is_printed_too():
    f = Forger()
    f.conclude(f.infer("arithmetic", log(x) <= log(x)), f.infer("suppose", x > 0))
    assert f.data()["proved"][0]["conditions"] == ["x > 0"]
    f = Forger()
    f.conclude(f.infer("arithmetic", log(x) <= log(x)), f.assume(x > 0))
    assert f.data()["rests_on"][0]["statement"] == "x > 0"


def test_a_claim_must_be_shown_to_be_defined():
    f = Forger()
    with pytest.raises(Invalid, match="not shown to be defined"):
        f.conclude(f.infer("arithmetic", log(x) <= log(x))).replay()


def test_comments_are_not_believed():
    f = Forger()
    f.lines.append("# conclusion 1 < 0")
    assert f.conclude(f.infer("conjoin")).printed()[1] == "  proved  true"


def test_a_certificate_that_claims_nothing_is_refused():
    with pytest.raises(Unreadable, match="claims nothing"):
        Forger().replay()


SERIES = summation(n, 1 / n, 1, INF)
BAD_INFERENCES = {
    "a false claim": ("arithmetic", [FALSE], {}),
    "text for an engine": ("arithmetic", [FALSE], {"engine": "(assert false)(check-sat)"}),
    "text for an effort": ("arithmetic", [FALSE], {"effort": "0)(assert false"}),
    "a negative effort": ("arithmetic", [FALSE], {"effort": -1}),
    "next to no effort": ("arithmetic", [x**3 > y], {"effort": 1}),
    "too much effort": ("arithmetic", [FALSE], {"effort": 10**30}),
    "text for z3 in a name": ("arithmetic", [variable("x Real)(assert false") > 0], {}),
    "one of z3's names": ("arithmetic", [eq(variable("x0"), variable("x1"))], {}),
    "a reserved name": ("arithmetic", [eq(exp(x), variable("#0"))], {"opaque": [exp(x)]}),
    "two sorts of one name": ("arithmetic", [eq(x, variable("x", "int"))], {}),
    "two owners": ("arithmetic", [eq(unspecified("c", "1"), unspecified("c", "2"))], {}),
    "a term for a premise": ("arithmetic", [FALSE, [FALSE]], {}),
    "a bool for a term": ("compute", [True], {}),
    "a bool for a number": ("axiom", ["exp_positive", True], {}),
    "no precision": ("compute", [ONE < 0, []], {}),
    "a precision of one bit": ("compute", [log(3) < 1, [1]], {}),
    "a precision of two bits": ("compute", [PI <= 3, [2]], {}),
    "an absurd precision": ("compute", [PI > 3, [2**70]], {}),
    "a loose index": ("suppose", [LOOSE > 0], {}),
    "a captured index": ("induction", [eq(n, LOOSE), n, ZERO], {}),
    "a captured index in a sum": ("telescope", [summation(n, 1, 1, 3), "==", LOOSE, m, None], {}),
    "an infinite value": ("axiom", ["exp_positive", INF], {}),
    "a piece of a relation": ("termwise", [[[ONE, SERIES]], ""], {}),
    "half an order": ("binomial_moment", [coins(3), fmpq(3, 2)], {}),
    "a sign of 0": ("reindex", [SERIES, False, ONE], {}),
    "an integer variable in calculus": ("monotone", [n, made("Segment", n, ZERO, ONE), "<", 0], {}),
    "a tuple for a segment": ("monotone", [x, [x, ZERO, ONE], "<", 0], {}),
    "a backward range": (
        "subdivide",
        [FALSE, made("dict", [x, made("Interval", fmpq(1), fmpq(0))])],
        {},
    ),
    "a third infinity": (
        "subdivide",
        [x < 1, made("dict", [x, made("Interval", fmpq(0), made("Infinity", 0))])],
        {},
    ),
    "an assumption without a name": ("postulate", [FALSE, [], made("Assumption", 0, 0, 0)], {}),
    "a fact as data": ("conjoin", [made("Fact", FALSE)], {}),
    "its own fact": ("conjoin", [{"fact": 0}], {}),
    "no rule": ("mint", [FALSE], {}),
}


@pytest.mark.parametrize("name", BAD_INFERENCES)
def test_the_rules_refuse(name):
    rule, arguments, options = BAD_INFERENCES[name]
    f = Forger()
    f.infer(rule, *arguments, **options)
    with pytest.raises(Invalid) as refusal:
        f.replay()
    assert refusal.value.line == len(f.lines)
    # Nothing of it is left in the solver.
    f = Forger()
    with pytest.raises(Invalid, match="z3 answers sat"):
        f.conclude(f.infer("arithmetic", x > len(name))).replay()


@pytest.mark.parametrize(
    "line",
    [
        "term",
        "term {}",
        'term ["zeta",null]',
        'term ["num",1]',
        'term ["num",0.5]',
        'term ["num",{"rational":"1/0"}]',
        'term ["var",["x","complex"]]',
        'term ["var",["x","real"],0]',
        'term ["not",null,-1]',
        'term ["not",null,false]',
        'term ["not",null,99]',
        'term ["add",null,0,0]',
        'term ["random",["X",{"law":"Cauchy"}]]',
        'infer ["conjoin",[]]',
        'theorem ["again","T",[]]',
        'conclusion ["c",0,0]',
        'import ["os"]',
        pytest.param("term " + "[" * 100_000, id="deep"),
    ],
)
def test_a_bad_line_is_named(line):
    f = Forger(TRUE)
    f.lines.append(line)
    with pytest.raises(Unreadable) as refusal:
        f.replay()
    assert refusal.value.line == 4


@pytest.mark.parametrize(("op", "uses", "count"), [("exp", 1, 401), ("add", 2, 30)])
def test_a_term_may_be_neither_too_deep_nor_too_large(op, uses, count):
    f = Forger()
    f.term(x)
    for number in range(count):
        f.write("term", op, None, *[number] * uses)
    with pytest.raises(Invalid, match="too large"):
        f.replay()


@pytest.mark.parametrize(
    "forge",
    [
        lambda: Forger(X > 0),
        lambda: (f := Forger()).conclude(f.infer("arithmetic", X**2 >= 0)),
        lambda: (f := Forger()).conclude(
            f.infer("arithmetic", x > 0, [f.infer("suppose", x > X**2)])
        ),
        lambda: (f := Forger()).conclude(f.assume(eq(probability(X > 0), 1), X > 0)),
    ],
    ids=["a hypothesis", "a claim", "a condition", "a condition of an assumption"],
)
def test_nothing_stated_speaks_of_one_outcome(forge):
    with pytest.raises(Invalid, match="must not depend on the outcome"):
        forge().replay()


@pytest.mark.parametrize(
    "name", ["pi", "E", "oo", "true", "and", "1", "y + 1", "", "y\n", "\x1b[2J", "у", "#0", "y"]
)
def test_a_variable_passes_for_nothing_else(name):
    statement, declarations = restated(y < variable(name, "int"))
    shown = statement.removeprefix("y < ")
    assert shown in ("x", f"{name}_2")
    assert declarations == ["y: real", f"{shown}: integer"]


@pytest.mark.parametrize("name", ["exp", "sin", "P", "Phi", "Mean", "Sum", "ln"])
def test_a_quantity_passes_for_no_function(name):
    assert restated(unspecified(name, "1", [x]) > 0)[0] == f"{name}_2(x) > 0"


def test_quantities_of_one_name_are_told_apart_in_assumptions_too():
    first, second = unspecified("c", "1"), unspecified("c", "2")
    f = Forger(first > 0)
    assert f.conclude(f.assume(second > 1)).data()["rests_on"][0]["statement"] == "c_2 > 1"


def test_an_index_hides_no_variable():
    assert restated(forall(x, x > variable("t")))[0] == "for every real u, u > t"


@pytest.mark.parametrize(
    ("claim", "statement", "declaration"),
    [
        (mean(coins(n)) > 0, "Mean(S) > 0", "S: Binomial(n, 1/2)"),
        (mean(coins(n, n) - coins(m, m)) > 0, "Mean(S(n) - S(m)) > 0", "S(k): Binomial(k, 1/2)"),
        (mean(coins(2, n) - coins(2, m)) > 0, "Mean(S(n) - S(m)) > 0", "S(k): Binomial(2, 1/2)"),
        # These are equal where n and m are, so they must not pass for two unrelated variables.
        (surely(eq(coins(n), coins(m))), "S(n) == S(m) almost surely", "S(k): Binomial(k, 1/2)"),
        (
            mean(coins(1, 0)) < mean(coins(3, 0)),
            "Mean(S(0, 1)) < Mean(S(0, 3))",
            "S(k, j): Binomial(j, 1/2)",
        ),
        (
            summation(n, mean(coins(n)), 1, 3) > 0,
            "Sum(Mean(S(i)), (i, 1, 3)) > 0",
            "S(k): Binomial(k, 1/2)",
        ),
    ],
)
def test_a_random_variable_shows_all_that_it_depends_on(claim, statement, declaration):
    shown, declarations = restated(claim)
    assert (shown, declarations[0]) == (statement, declaration)


def test_an_event_that_is_used_as_a_number_is_no_indicator():
    assert restated(probability(A > 0) > 0) == ("P(A) > 0", ["A: event"])
    assert restated(eq(mean(A), probability(A > 0))) == ("Mean(A) == P(A > 0)", ["A: random"])


def test_not_surely_is_told_from_surely_not():
    assert restated(negation(surely(A > 0)))[0] == "not (A almost surely)"
    assert restated(surely(A <= 0))[0] == "(not A) almost surely"


@pytest.mark.parametrize(
    ("claim", "conditions", "defined"),
    [
        (eq(1 / x, 1 / x), [], ["x != 0"]),
        (x > 0, [log(x) <= log(x)], ["x > 0"]),
        (implies(log(x) <= log(x), x > 0), [], ["x > 0"]),
        (log(x) < x, [x > 0], []),
    ],
)
def test_an_assumption_shows_what_its_being_defined_says(claim, conditions, defined):
    assert assumed(claim, *conditions)["defined"] == defined


def test_no_assumption_hides_behind_another():
    f = Forger()
    both = f.infer("alongside", f.assume(ne(x, 0)), f.assume(eq(1 / x, 1 / x)))
    assert "     to be defined, it also says x != 0" in f.conclude(both).printed()
    f = Forger()
    both = f.infer("conjoin", f.assume(x > 0), f.assume(x < 0))
    assert [a["statement"] for a in f.conclude(both).data()["rests_on"]] == ["x > 0", "x < 0"]


@pytest.mark.parametrize(
    "words",
    [
        "  proved  1 < 0",
        "T\n  proved  1 < 0",
        "T\r\x1b[2K\u2028\u202e  proved  1 < 0",
        'T"' + " " * 80 + "proved  1 < 0",
        "T" + "\u2800" * 80 + "proved\u3164\u31641 < 0",
        "if x > 0",
    ],
)
def test_the_authors_words_pass_for_no_line_of_the_report(words):
    f = Forger(name=words, title=words)
    fact = f.assume(TRUE, name=words, words=words, source=words)
    title, proved, _, assumption, source, verdict = f.conclude(fact).printed()
    assert (title[0], title[-1], title.count('"')) == ('"', '"', 2)
    assert title.isascii()
    assert "  " not in title
    assert (proved, assumption) == ("  proved  true", f"  1. {title}")
    assert source == f"     from {title}: {title}"
    assert verdict.startswith(f"{title} holds, given 1 assumption")


@pytest.mark.parametrize("hypothesis", [x, LOOSE > 0])
def test_a_theorem_has_whole_propositions_for_hypotheses(hypothesis):
    f = Forger(hypothesis)
    with pytest.raises(Invalid, match="whole propositions"):
        f.conclude(f.infer("conjoin")).replay()


def test_every_conclusion_is_printed_and_no_step_in_its_place():
    f = Forger()
    step = f.infer("arithmetic", x**2 >= 0)
    f.write("step", "s", step["fact"], f.infer("conjoin")["fact"])
    assert [claim["id"] for claim in f.data()["proved"]] == ["s"]
    f.conclude(f.infer("arithmetic", y**2 >= 0))
    assert [claim["id"] for claim in f.data()["proved"]] == ["c"]


def test_every_hypothesis_is_printed():
    f = Forger(x > 0, y > 0, n > 0)
    assert "  given   x > 0; y > 0; n > 0" in f.conclude(f.infer("conjoin")).printed()


def test_an_assumption_is_printed_from_its_term_and_not_from_its_words():
    f = Forger()
    lines = f.conclude(f.assume(x > n, y > 0, words="x == x")).printed()
    assert {"  1. x > n", "     if y > 0", "     where x, y: real; n: integer"} <= {*lines}


def test_a_condition_that_may_be_undefined_does_not_vouch_for_its_own_domain():
    assert "x > 0" in assumed(y > 0, conjunction(log(x) <= log(x), x > 0))["defined"]


def test_a_condition_that_is_granted_does_not_hide_what_it_guards():
    assert assumed(implies(y > 0, log(x) <= log(x)), y > 0)["defined"] == ["y > 0 implies x > 0"]
