from pathlib import Path

import pytest

from pacproof.vc.reading import TripletError, read_triplets

FILES = Path(__file__).with_name("files")
ROWS = [
    ("café", "thé", "Zoë"),
    ("thé", "Zoë", "café"),
    ("Zoë", "café", "thé"),
    ("café", "thé", "milk"),
    ("milk", "thé", "Zoë"),
]


@pytest.mark.parametrize("path", sorted(FILES.glob("*.csv")), ids=lambda path: path.stem)
def test_a_sheet_reads_the_same_however_it_was_saved(path):
    assert read_triplets(path.read_bytes()).triplets == ROWS


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("delimiter", ",;\t ")
def test_encodings_and_delimiters_are_recognised_without_a_header(encoding, delimiter):
    text = "\r\n".join(map(delimiter.join, ROWS))
    assert read_triplets(text.encode(encoding)).triplets == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("names", [("é", "è", "ê"), ("x²", "½", "±"), ("œuf", "€5", "Šárka")])
@pytest.mark.parametrize("plain_rows", [0, 3000])
def test_a_few_accents_are_read_in_a_short_file_and_a_long_one(encoding, names, plain_rows):
    text = "".join(f"a{i},b{i},c{i}\n" for i in range(plain_rows)) + ",".join(names)
    assert read_triplets(text.encode(encoding)).triplets[-1] == names


def test_rows_above_a_repeated_header_are_kept():
    sheet = read_triplets(b"Survey\n\na,b,c\nanchor,y,z\nb,c,d\n")
    assert (sheet.triplets, sheet.lines) == ([("a", "b", "c"), ("b", "c", "d")], [3, 5])
    assert sheet.notes == ["line 1: passed over as a title", "line 4: passed over as a header"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (b"Anchorage,b,c\nanchor1,b,c", ("Anchorage", "b", "c")),
        (b"positive,negative,anchor\nb,c,a", ("a", "b", "c")),
        (b",anchor,y,z\n0,a,b,c", ("a", "b", "c")),
        (b"anchor;y;z\nLee, A;Roy, B;c", ("Lee, A", "Roy, B", "c")),
        (b"#1,#2,#3", ("#1", "#2", "#3")),
    ],
)
def test_names_are_told_from_headers_and_comments(text, first):
    assert read_triplets(text).triplets[0] == first


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (b"a,b,c\n\nb,c\n", 3, "this has 2"),
        (b"a,b\nb,c,d\n", 1, "this has 2"),
        (b"a;b;c\nb,c,d\nc,d,a\n", 1, "this has 1"),
        (b"anchor,y,z\na,b,c,1\n", 2, "this has 4"),
        (b"anchor,y,z\na,,c\n", 2, "y cell is empty"),
        (b"a,b,c\nb,c,b\n", 2, "b is repeated"),
        (b'a,b,c\nb,c,"d\nc,d,a\n', 2, "quotation mark"),
        (b"near,far,anchor\na,b,c\n", 1, "put anchor first"),
        (b"\xc3\xa9,b,c\nb,\xe9,c\n", 2, "not UTF-8"),
        (b"PK\x03\x04", None, "workbook"),
        (b"anchor,y,z\n", None, "no triplets"),
        (b"", None, "no triplets"),
    ],
)
def test_a_row_that_cannot_be_read_is_named(content, line, cause):
    with pytest.raises(TripletError, match=cause) as error:
        read_triplets(content)
    assert error.value.line == line


MIRRORED = [("a", "b", "c"), ("a", "c", "b")]


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{left}a,b,c{right}\n{left}a,c,b{right}"
            for left, right in ("()", "[]", "{}", "<>", "⟨⟩")
        ),
        "(a, b, c),\na,c,b",
        "(a; b; c); # first\n(a; c; b); // second, mirrored",
        "[('a', 'b', 'c'),\n ('a', \"c\", 'b')]",
        'triplets = [\n    ["a", "b", "c"],  # one\n    ["a", "c", "b"],\n]',
        "[['a' 'b' 'c']\n ['a' 'c' 'b']]",
        "(anchor, y, z)\n(a, b, c)\n(a, c, b)",
        "a,b,c;\na,c,b;",
        "a,b,c ;;\na,c,b",
        '"a","b","c";\n"a","c","b";',
        "a;b;c,\na;c;b,",
        "a b c;\na c b;",
        "y,z,anchor;\nb,c,a;\nc,b,a;",
        "  # one, two, three\na,b,c\n## four, five, six\n// a, b, c\n#\na,c,b",
    ],
)
def test_punctuation_around_a_row_is_no_part_of_its_names(text):
    assert read_triplets(text.encode()).triplets == MIRRORED


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a,b,c # first\na,c,b # second", 1, "comment"),
        ("a,b,c\na,c,b #mirrored", 2, "comment"),
        ("a,b,c\na,c,b // mirrored", 2, "comment"),
        ("a,b,c\na,c,b % mirrored", 2, "comment"),
        ("a,b,c\n#a,c,b\n#a,b,c", 2, "comment"),
        ("a,b,c\n% a,c,b", 2, "comment"),
        ("a,b,c#x\na,b,c#y", 1, "looks like c"),
        ("a,b,c #1\na,c,b #2", 1, "looks like c"),
        ("a,b,c\na,c,b (mirrored)", 2, "looks like b"),
        ("a,b,c;1\na,b,c;0", 1, "looks like c"),
        ("a,b,c -> 1\na,c,b -> 0", 1, "looks like c"),
        ("a,b,c \\\\\na,c,b \\\\", 1, "looks like c"),
        ("a,\tb,\tc\na,\tc,\tb", 1, "looks like b"),
        ("1. a,b,c\n2. a,c,b", 1, "looks like a"),
        ("- a,b,c\n- b,a,c\n- c,a,b", 1, "looks like a"),
        ("a,b,c\n'a','c','b'", 2, "looks like a"),
        ("a,b,c\na,c,b)", 2, "looks like b"),
        ("'a,b,c'\n'a,c,b'", 1, "quotes"),
        ("Triplet(a,b,c)\nTriplet(a,c,b)", 1, "brackets"),
        ("(a,b,c): 1\n(a,c,b): 0", 1, "brackets"),
        ('"(a","b","c)"\n"(a","c","b)"', 1, "brackets"),
        ("[(a,b,c), (a,c,b)]", 1, "this has 6"),
    ],
)
def test_text_that_would_split_or_invent_a_point_is_refused(text, line, cause):
    with pytest.raises(TripletError, match=cause) as error:
        read_triplets(text.encode())
    assert error.value.line == line


@pytest.mark.parametrize(
    "rows",
    [
        [("C", "C++", "C#"), ("C#", "C", "F#")],
        [("a", "a'", "-a"), ("a'", "a", "f(a)")],
        [("hall", "door", "Room #3"), ("door", "hall", "Room #4")],
        [("Paris", "Lyon", "Paris (TX)"), ("Paris (TX)", "Lyon", "Paris")],
        [("sun", "moon", "Mercury (planet)"), ("moon", "sun", "Mercury (god)")],
        [("(a)", "b", "(c)"), ("b", "(a)", "(c)")],
        [("&lt;", "x", "&gt;"), ("&gt;", "x", "&lt;")],
        [("x", "y", "http://a"), ("y", "x", "http://b")],
        [("1", "-1", "10"), ("10", "1", "0.1")],
    ],
)
def test_punctuation_that_belongs_to_a_name_is_kept_in_silence(rows):
    sheet = read_triplets("\n".join(map(",".join, rows)).encode())
    assert (sheet.triplets, sheet.notes) == (rows, [])


def test_quotes_make_a_name_of_what_looks_like_a_comment():
    sheet = read_triplets(b'"#a",b,"c # d"\nb,c,"e;"')
    assert sheet.triplets == [("#a", "b", "c # d"), ("b", "c", "e;")]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("dog", "Dog"),
        ("É", "é"),
        ("1", "1.0"),
        ("7", "007"),
        ("1000", "1e3"),
        ("c", "c."),
        ("A", "Ａ"),
    ],
)
def test_names_that_are_nearly_one_stay_two_with_a_warning(one, other):
    sheet = read_triplets(f"x,y,{one}\nx,{other},y".encode())
    assert sheet.triplets[1][1] == other
    [note] = sheet.notes
    assert note.startswith(
        f"line 2: warning: {other} is read as another point than {one} on line 1"
    )


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("0,1,2\n1,2,3", True),
        ("1,2,3\n1,2,3\n2,3,4", True),
        ("V1,V2,V3\n4,5,6\n5,6,7", True),
        ("i,j,k\na,b,c\ni,j,k\nb,c,d", True),
        ("anchor,y,z\n0,1,2\n1,2,3", False),
        ("a,b,c\nb,c,d", False),
        ("a,b,c\nd,e,f\ng,h,i", False),
    ],
)
def test_a_first_row_that_may_be_a_header_is_read_with_a_warning(text, warned):
    sheet = read_triplets(text.encode())
    assert any("header" in note for note in sheet.notes) == warned
    assert len(sheet.triplets) == len(text.splitlines()) - text.count("anchor")


def test_a_missing_value_is_a_point_with_a_warning():
    [note] = read_triplets(b"anchor,y,z\na,b,c\na,b,NaN").notes
    assert note.startswith("line 3: warning: NaN is read as a point")
