import json

from pacproof import Theorem, prove
from pacproof.report.json_data import dumps, finding_data, theorems_data

STEP = {"id", "statement", "verdict", "method", "file", "line", "cached", "rests_on"}


def test_a_theorem_has_the_promised_fields():
    t = Theorem("Test")
    t.let(x="real", n="int")
    t.unspecified("c")
    t.argued("c > 1", why="a reason", name="large")
    t.erratum("x > 0", where="page 1", fix="a fix")
    t.conclude("c > 0")
    data = json.loads(dumps(theorems_data([t.check()])))
    [theorem] = data["theorems"]
    rests_on = [{"id": "test_json_data:large", "statement": "c > 1", "source": "a reason"}]
    assert (data["format"], theorem["name"], theorem["verdict"]) == (1, "test_json_data", "holds")
    assert theorem["rests_on"] == theorem["steps"][1]["rests_on"] == rests_on
    assert all(set(step) >= STEP for step in theorem["steps"] + theorem["errata"])
    [erratum] = theorem["errata"]
    assert (erratum["fix"], set(erratum["counterexample"])) == ("a fix", {"x", "n"})


def test_a_refutation_without_variables_has_an_empty_counterexample():
    assert finding_data(prove("1 > 2"))["counterexample"] == {}


def test_an_undefined_claim_names_the_term():
    data = finding_data(prove("1/x != 0"))
    assert (data["verdict"], data["counterexample"], data["term"]) == (
        "undefined",
        {"x": "0"},
        "1/x",
    )
