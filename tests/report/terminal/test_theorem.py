import sys

from pacproof import Theorem, exhaustion
from pacproof.report.terminal.styles import plain, show
from pacproof.report.terminal.theorem import theorem_lines


def text(theorem, **options):
    return "\n".join(map(plain, theorem_lines(theorem.check(), **options)))


def test_a_failure_has_its_place_its_point_and_both_sides():
    t = Theorem("Test")
    t.let(n="int")
    t.given("n >= 1")
    step = t.have("n^2 > n")
    report = text(t)
    assert f"test_theorem.py:{step.place.line}: refuted: n^2 > n" in report
    assert "at n = 1\n    the left side is 1, and the right side is 1" in report
    assert report.endswith("test_theorem fails (1 step: 1 refuted)")


def test_a_checked_step_states_its_range():
    t = Theorem("Test")
    t.let(n="int")
    t.given("2 <= n <= 9")
    t.conclude("2^n <= n^3", by=exhaustion("n"))
    assert "8 cases, only for 2 <= n <= 9" in text(t)


def test_the_summary_counts_assumptions_and_tells_a_gap_from_an_error():
    t = Theorem("Test")
    t.unspecified("c")
    t.argued("c > 0", why="It counts something.")
    t.erratum("c > 1", where="page 2", fix="Write c > 0.", affects="statement")
    report = text(t)
    assert "holds, given 1 assumption " in report
    assert "It counts something." in report
    assert report.endswith("As printed it has 1 gap: its statement needs the fix")
    assert "As printed it fails, with 1 gap" in text(t, as_printed=True)


def test_an_erratum_that_is_true_is_called_out():
    t = Theorem("Test")
    t.erratum("1 < 2", where="page 2", fix="None.")
    report = text(t)
    assert "listed as an error, but it is proved" in report
    assert "As printed" not in report


def test_a_users_text_stays_text_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    show([[("proved", "green"), " [red]P[/A] :smile: \x1b[2J"]])
    printed = capsys.readouterr().out
    assert "\x1b[32mproved" in printed
    assert "[red]P[/A] :smile:  [2J" in printed
