import json

import pytest


def test_json_has_both_ends_and_the_counterexample(pacproof):
    run = pacproof("tighten", "x <= C", "--assume", "0 <= x <= 2", "--minimize", "C", "--json")
    data = json.loads(run.out)
    assert (run.code, data["format"]) == (0, 1)
    assert (data["proved"], data["refuted"], data["exact"]) == ("2", "1.999", "2")
    assert data["counterexample"] == {"x": "2"}


def test_text_warns_when_the_claim_may_not_be_monotone(pacproof):
    run = pacproof("tighten", "C^2 <= 2", "--minimize", "C")
    assert "not shown to be monotone in C: a larger C may fail" in run.out


def test_a_claim_that_no_constant_saves_fails(pacproof):
    run = pacproof("tighten", "x <= C", "--minimize", "C")
    assert (run.code, run.out.splitlines()[0]) == (1, "the claim fails for every allowed C")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "either --minimize or --maximize"),
        (["--minimize", "C", "--maximize", "C"], "either --minimize or --maximize"),
        (["--minimize", "K"], "K is not a real or integer variable of the claim"),
    ],
)
def test_bad_usage_gets_one_message(pacproof, options, message):
    run = pacproof("tighten", "x <= C", *options)
    assert (run.code, run.out) == (2, "")
    assert message in run.err
