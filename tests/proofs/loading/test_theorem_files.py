import pytest

from pacproof import TheoremError, load
from pacproof.proofs.loading.finding import find
from pacproof.proofs.loading.theorem_files import load_file

HEAD = 'from pacproof import Theorem, load\nt = Theorem("Mine")\nt.let(x="real")\n'


def write(folder, name, body=""):
    path = folder / f"{name}.py"
    path.write_text(HEAD + body, encoding="utf-8")
    return str(path)


@pytest.mark.parametrize(
    ("body", "line", "column", "cause"),
    [
        ('t.have("x + y > 0")', 4, 13, "y is not declared"),
        ('t.calc(\n    "x",\n    "<= 2x",\n)', 6, 10, "2*x"),
        ("def helper():\n    return 1 / 0\nhelper()", 5, 12, "ZeroDivisionError"),
        ('t.hav("x > 0")', 4, 1, "did you mean have?"),
        ("t.have(", 4, 7, "SyntaxError"),
        ("from pacproof.lemmas import markof", 4, 1, "did you mean markov?"),
        ('t.have("x > 0")\nt.given("x > 1")', 5, 1, "too late"),
        ("raise SystemExit(0)", 4, 1, "must not exit"),
        ('other = Theorem("Other")', 4, None, "one theorem"),
    ],
)
def test_an_error_names_the_users_line(tmp_path, body, line, column, cause):
    path = write(tmp_path, "mine", body)
    with pytest.raises(TheoremError) as caught:
        load_file(path)
    place = caught.value.place
    assert (place.file, place.line, place.column) == (path, line, column)
    assert cause in caught.value.cause


def test_a_theorem_is_named_after_its_file_and_reloaded_when_it_changes(tmp_path):
    first = load_file(write(tmp_path, "mine"))
    assert first.name == "mine"
    assert load_file(write(tmp_path, "mine")) is first
    assert load_file(write(tmp_path, "mine", 't.have("x == x")')) is not first


@pytest.mark.parametrize(
    "borrow", ['square = load("square_fact")', "from square_fact import t as square"]
)
def test_a_theorem_can_use_the_one_beside_it(tmp_path, borrow):
    write(tmp_path, "square_fact", 't.conclude("x^2 >= 0")')
    path = write(tmp_path, "mine", f'{borrow}\nt.conclude("(x + 1)^2 >= 0", by=square("x + 1"))')
    assert load_file(path).proof.steps[0].reason.proof.name == "square_fact"


def test_a_circle_of_theorems_is_named(tmp_path):
    write(tmp_path, "b", 'load("a")')
    with pytest.raises(TheoremError, match=r"a\.py -> b\.py -> a\.py"):
        load_file(write(tmp_path, "a", 'load("b")'))


def test_a_bundled_theorem_is_found_by_name():
    assert load("claim_2_5").title == "Claim 2.5"
    with pytest.raises(TheoremError, match="did you mean claim_2_5"):
        load("claim_25")


def test_other_python_files_in_a_folder_are_left_alone(tmp_path):
    (tmp_path / "setup.py").write_text("raise SystemExit")
    assert find(str(tmp_path), {}) == []
    (tmp_path / "chapter").mkdir()
    path = write(tmp_path / "chapter", "mine")
    assert find(str(tmp_path), {}) == [path]


def test_what_a_file_prints_stays_out_of_the_results(tmp_path, capsys):
    load_file(write(tmp_path, "mine", 'print("debugging")'))
    assert tuple(capsys.readouterr()) == ("", "debugging\n")
