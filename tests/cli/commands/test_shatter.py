import json
from xml.etree import ElementTree

import pytest

FIVE = "a,b,c\na,c,d\nb,a,d\nc,b,d\nd,b,c\n"


@pytest.fixture
def shatter(pacproof, tmp_path):
    def command(text, *options):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        return pacproof("shatter", tmp_path / "t.csv", *options)

    return command


def test_the_embeddings_in_the_json_realise_their_labelings(shatter):
    result = shatter(FIVE, "--dim", 2, "--p", 3, "--json", "--timeout", 60)
    data = json.loads(result.out)
    assert (result.code, data["format"], data["shattered"]) == (0, 1, True)
    assert "labeling" not in data
    assert len({tuple(entry["labeling"]) for entry in data["embeddings"]}) == 32
    for entry in data["embeddings"]:
        x = [list(map(int, row)) for row in entry["coordinates"]]
        for (a, y, z), label in zip(data["triplets"], entry["labeling"], strict=True):
            gain = sum(abs(x[a][i] - x[z][i]) ** 3 - abs(x[a][i] - x[y][i]) ** 3 for i in (0, 1))
            assert gain > 0 if label else gain < 0


@pytest.mark.parametrize(
    ("row", "word", "same"), [("a,b,c", "repeats", 0), ("a,c,b", "mirrors", 1)]
)
def test_a_triplet_given_twice_is_not_shattered(shatter, row, word, same):
    result = shatter(f"a,b,c\n\n{row}\n")
    assert result.code == 0
    assert f"line 3 {word} line 1" in result.out
    first, second = json.loads(shatter(f"a,b,c\n{row}\n", "--json").out)["labeling"]
    assert (first == second) == same


def test_running_out_of_time_is_unknown(shatter):
    result = shatter(FIVE, "--dim", 2, "--timeout", 1e-9, "--json")
    assert (result.code, json.loads(result.out)["shattered"]) == (3, None)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a,b,c\nb,c\n", [], "t.csv:2: error: a row has three names"),
        (FIVE, ["--p", 1], "needs a dimension"),
        (FIVE, ["--dim", 2, "--p", 0], "p must be"),
        (FIVE, ["--dim", 2, "--p", "inf"], "p must be"),
        (FIVE, ["--plot", "picture.bmp"], ".png"),
    ],
)
def test_bad_input_is_explained(shatter, text, options, message):
    result = shatter(text, *options)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(("extra", "dim"), [("", 0), ("b,a,c\n", 0), ("", 1)])
def test_a_picture_shows_names_as_text(shatter, tmp_path, extra, dim):
    matplotlib = pytest.importorskip("matplotlib")
    text = f"a,b,c\nc,a,b\n{extra}".replace("a", "$\\x{<$")
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        result = shatter(text, "--plot", tmp_path / "c.svg", *(["--dim", dim] if dim else []))
    assert result.code == 0
    assert "$\\x{<$" in "".join(ElementTree.parse(tmp_path / "c.svg").getroot().itertext())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["c.svg", "t.csv"]
