import json

import pytest

THEOREM = """from pacproof import Theorem
t = Theorem("Mine")
t.let(x="real")
t.given("x > 1")
"""


@pytest.mark.parametrize(
    ("arguments", "code", "first_line"),
    [
        (["x^2 >= x", "--assume", "x >= 1"], 0, "proved: x^2 >= x"),
        (["n^2 >= n", "--var", "n:int"], 0, "proved: n^2 >= n"),
        (["-x <= 0", "--assume", "-x < 0"], 0, "proved: -x <= 0"),
        (["n^2 >= n"], 1, "refuted: n^2 >= n"),
        (["x/x == 1"], 1, "undefined: x/x == 1"),
        (["x > 0", "--assume", "x^2 < 0"], 1, "vacuous: x > 0"),
    ],
)
def test_prove_exits_by_its_verdict(pacproof, arguments, code, first_line):
    ran = pacproof("prove", *arguments)
    assert (ran.code, ran.out.splitlines()[0], ran.err) == (code, first_line, "")


def test_an_undecided_claim_exits_3(pacproof):
    fermat = ["a^n + b^n != c^n", "--assume", "a > 0 and b > 0 and c > 0 and n > 2"]
    integers = [f"--var={name}:int" for name in "abcn"]
    ran = pacproof("prove", *fermat, *integers, "--timeout", "0.2", "--json")
    assert (ran.code, json.loads(ran.out)["verdict"]) == (3, "unknown")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["prove", "2x > 1"], "2x > 1\n     ^"),
        (["prove"], "Give a claim"),
        (["prove", "n > 0", "--var", "n"], "NAME:KIND"),
        (["prove", "n > 0", "--var", "n:natural"], "a kind is real, int"),
        (["prove", "x > 0", "--timeout", "0"], "--timeout"),
        (["prove", "--batch", "missing.jsonl"], "missing.jsonl"),
        (["parse", "x +"], "column 4"),
        (["check"], "--all"),
        (["check", "theorem_24"], "did you mean theorem_2_4?"),
        (["check", "missing.py"], "no file missing.py"),
        (["chekc"], "check"),
    ],
)
def test_bad_input_gets_one_message_and_exit_2(pacproof, arguments, message):
    ran = pacproof(*arguments)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err
    assert "Traceback" not in ran.err


def test_a_batch_answers_each_line_in_order_past_bad_ones(pacproof, tmp_path):
    lines = [
        b'\xef\xbb\xbf{"id": "a", "vars": {"n": "int"}, "claim": "n^2 >= n", "other": 1}',
        b"not json",
        b'{"id": "b", "claim": "2x"}',
        b'{"id": "c", "claim": "x > 0", "assume": "x > 1"}',
        b"\xff",
        b"[]",
        b"",
        b'{"id": "d", "assume": ["x >= 0"], "claim": "x > 0"}',
    ]
    (tmp_path / "claims.jsonl").write_bytes(b"\r\n".join(lines))
    ran = pacproof("prove", "--batch", tmp_path / "claims.jsonl")
    answers = list(map(json.loads, ran.out.splitlines()))
    assert [answer["id"] for answer in answers] == ["a", 2, "b", "c", 5, 6, "d"]
    assert [answer["verdict"] for answer in answers] == ["proved", *["error"] * 5, "refuted"]
    assert all(answer["format"] == 1 for answer in answers)
    assert (ran.code, answers[-1]["counterexample"]) == (2, {"x": "0"})


@pytest.mark.parametrize(
    ("encoding", "tail", "verdicts"),
    [
        ("utf-16", b"", ["proved"]),
        ("utf-8", '{"claim": "2 × 2 = 4"}'.encode("cp1252"), ["proved", "error"]),
    ],
)
def test_a_batch_is_read_as_unicode_only(pacproof, tmp_path, encoding, tail, verdicts):
    line = '{"id": "é\u2028", "claim": "0 ≤ ε^2"}\r\n'
    (tmp_path / "claims.jsonl").write_bytes(line.encode(encoding) + tail)
    ran = pacproof("prove", "--batch", tmp_path / "claims.jsonl")
    answers = [json.loads(line) for line in ran.out.splitlines()]
    assert [answer["verdict"] for answer in answers] == verdicts
    assert answers[0]["id"] == "é\u2028"


def test_parse_prints_one_line_of_ascii(pacproof):
    assert pacproof("parse", "0 ≤ ε = x**2").out == "0 <= epsilon == x^2\n"


def test_the_version_is_shown_with_or_without_an_installation(pacproof):
    ran = pacproof("--version")
    assert (ran.code, ran.out[:8]) == (0, "pacproof")


def test_list_shows_theorems_and_lemmas(pacproof):
    listed = pacproof("list").out
    assert "theorem_2_4(M, eta, Delta, delta, n)" in listed
    assert "let n0 = 17*eta" in listed
    assert "A variable that is never negative is seldom far above its mean." in listed
    shelves = json.loads(pacproof("list", "--json").out)
    assert "markov" in [lemma["name"] for lemma in shelves["lemmas"]]


def test_check_takes_a_folder_and_exits_by_the_worst_theorem(pacproof, tmp_path):
    (tmp_path / "good.py").write_text(THEOREM + 't.conclude("x > 0")')
    assert pacproof("check", tmp_path).code == 0
    (tmp_path / "bad.py").write_text(THEOREM + 't.conclude("x > 2")')
    ran = pacproof("check", tmp_path)
    assert (ran.code, ran.out.splitlines()[-1]) == (1, "2 theorems: 1 holds, 1 fails")
    assert "bad.py:5: refuted: x > 2" in ran.out
    assert "\x1b" not in ran.out


def test_a_theorem_without_steps_is_nothing_to_check(pacproof, tmp_path):
    (tmp_path / "empty.py").write_text(THEOREM)
    ran = pacproof("check", tmp_path / "empty.py")
    assert (ran.code, "nothing to check" in ran.err) == (2, True)


def test_an_exception_in_a_theorem_file_shows_that_file_only(pacproof, tmp_path):
    (tmp_path / "mine.py").write_text(THEOREM + "t.have(undefined_name)")
    ran = pacproof("check", tmp_path / "mine.py")
    first, second = ran.err.splitlines()
    assert first.endswith("mine.py:5:8: error: NameError: name 'undefined_name' is not defined")
    assert (ran.code, second) == (2, "    t.have(undefined_name)")


def test_a_fault_of_our_own_exits_4(pacproof, monkeypatch):
    monkeypatch.setattr("pacproof.syntax.parser.parse", lambda text: 1 / 0)
    ran = pacproof("parse", "x")
    assert (ran.code, "fault in pacproof" in ran.err) == (4, True)
