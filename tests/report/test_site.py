import os
import re
import shutil
import subprocess
import sys
from itertools import combinations
from urllib.parse import unquote

import pytest

from pacproof import Theorem, prove
from pacproof.cli import run
from pacproof.report.site import site
from pacproof.report.site.curves import curves
from pacproof.report.site.layout import arrange

MARKUP = '<script>alert("x")</script> & <img src=x>'
FILES = {
    "base": f"""
t = Theorem({MARKUP!r}, source={MARKUP!r})
t.let(x="real")
t.given("x >= 1")
t.note({MARKUP!r})
t.argued("x^3 >= x", why={MARKUP!r}, name="cube")
t.erratum("x^2 >= x", given=["x > 0"], where={MARKUP!r}, fix={MARKUP!r})
t.have("{" + ".join(f"x/{k}" for k in range(1, 30))} > 0")
t.conclude("x^3 >= x", using="cube")
""",
    "index": """
t = Theorem("Wrong")
t.let(y="real")
t.given("y >= 1")
t.have("y^3 >= y", by=load("base")("y"))
t.conclude("y^2 <= 3*y", name="false")
""",
    "finite": """
from pacproof.checks import FormsForest
t = Theorem("Stars")
t.conclude(FormsForest(lambda N: [(0, 1, j) for j in range(2, N)], N=range(3, 5)))
""",
}


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    sources, folder = tmp_path_factory.mktemp("theorems"), tmp_path_factory.mktemp("site")
    for name, body in FILES.items():
        (sources / f"{name}.py").write_text(f"from pacproof import Theorem, load\n{body}")
    (folder / "mine.txt").write_text("kept")
    assert run(["report", str(sources), "-o", str(folder), "--jobs", "1"]) == 1
    return folder


def read(path):
    return path.read_text(encoding="utf-8")


def test_other_files_stay_and_no_theorem_takes_the_index(written):
    names = {"index.html", "index-2.html", "base.html", "finite.html", "errata.html", "mine.txt"}
    assert {path.name for path in written.iterdir()} == names
    assert read(written / "mine.txt") == "kept"


def test_every_link_resolves_inside_the_site(written):
    links = [(p, to) for p in written.glob("*.html") for to in re.findall('href="(.*?)"', read(p))]
    assert any(to == "base.html#step-cube" for _, to in links)
    for path, to in links:
        if to != "data:,":
            name, _, anchor = to.partition("#")
            target = read(written / name if name else path)
            assert not anchor or f'id="{unquote(anchor)}"' in target


def test_a_failure_never_looks_proved(written):
    page = read(written / "index-2.html")
    assert "does not establish" in page
    assert "Therefore" not in page
    assert '<div class="step refuted" id="step-false">' in page
    assert 'class="curve left"' in page
    assert '<a class="node fails" href="index-2.html">' in read(written / "index.html")


def test_a_finite_check_is_given_in_words_with_its_range(written):
    page = read(written / "finite.html")
    assert "only for 3 &lt;= N &lt;= 4" in page
    assert "<mn>0</mn>" not in page


def test_an_erratum_that_is_true_is_no_accusation():
    t = Theorem("Fine")
    t.let(x="real")
    t.erratum("x^2 >= 0", where="Lemma 1", fix="None.")
    t.conclude("x^2 + 1 > 0")
    page = site([t.check(jobs=1)])["errata.html"]
    assert "listed as an error, but it is proved" in page
    assert "needs the fix" not in page


def test_exit_codes_are_those_of_check(tmp_path, capsys):
    assert run(["report", "markov", "-o", str(tmp_path / "a" / "b")]) == 0
    assert run(["report", "no_such_theorem", "-o", str(tmp_path / "c")]) == 2
    assert not (tmp_path / "c").exists()
    assert run(["report", "markov", "-o", str(tmp_path / "a/b/index.html/d")]) == 2
    assert "cannot make the folder" in capsys.readouterr().err


def test_curves_are_the_two_sides_and_respect_the_conditions():
    result = prove("x <= 5 implies x^2 <= 3*x", assume="x >= 1")
    found = curves(result)
    assert found.through in found.samples
    assert {sample.fails for sample in found.samples if sample.allowed} == {True, False}
    for sample in found.samples:
        assert (sample.left, sample.right) == pytest.approx((sample.x**2, 3 * sample.x))
        assert sample.allowed == (1 <= sample.x <= 5)
        assert sample.fails == (3 < sample.x <= 5)


@pytest.mark.parametrize(
    ("claim", "drawn"),
    [("pi < 3", "mark left"), ("n < n", "curve left"), ("n^2 = O(n)", "curve left")],
)
def test_constants_ties_and_families_are_drawn(claim, drawn):
    t = Theorem("Drawn")
    t.let(n="int")
    t.given("n >= 1")
    t.conclude(claim)
    assert drawn in "".join(site([t.check(jobs=1)]).values())


def test_edges_run_rightwards_between_nodes_that_do_not_overlap():
    edges = [(a, b) for a, b in combinations(range(12), 2) if (3 * a + b) % 4 == 0]
    layout = arrange(dict.fromkeys(range(12), 30), edges)
    assert all(layout.column[a] < layout.column[b] for a, b in edges)
    for a, b in combinations(range(12), 2):
        assert layout.column[a] != layout.column[b] or abs(layout.middle[a] - layout.middle[b]) > 30


def test_chromium_shows_it_offline_in_light_and_dark_on_a_phone(written):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not os.environ.get("CI"):
        if chromium is None:
            pytest.skip("Chromium is not on the PATH")
        pytest.importorskip("playwright", reason="Playwright, which drives Chromium, is missing")
    assert chromium, "CI must install Chromium"
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 390, "height": 800}, offline=True)
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        pages = [path.as_uri() for path in written.glob("*.html")]
        for address in pages:
            page.goto(address)
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
            assert page.locator("script, img, code").count() == 0
        assert requested == pages

        page.goto((written / "index.html").as_uri())
        page.locator("a.node.holds[href='base.html'] text").first.click()
        assert page.locator("h1").inner_text() == MARKUP
        above, below = (page.locator("mfrac > *").nth(n).bounding_box() for n in (0, 1))
        assert above["y"] + above["height"] <= below["y"]
        brightness = {}
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
            brightness[scheme] = int(re.search(r"\d+", colour)[0])
        assert brightness["dark"] < 60 < 200 < brightness["light"]
        browser.close()


def test_the_site_and_the_latex_cite_a_step_by_the_same_number(tmp_path, capsys):
    (tmp_path / "numbers.py").write_text("""from pacproof import Theorem
t = Theorem("Numbers")
t.let(x="real")
t.unspecified("c", "d")
t.calc("x^2 + 2", ">= 2", "> 1")
t.argued("d >= 0", why="Unused.")
t.argued("c >= 3", why="A model.")
t.conclude("c + x^2 > 2")
""")
    assert run(["report", str(tmp_path), "-o", str(tmp_path / "site")]) == 0
    page = re.sub("<[^>]*>", "", read(tmp_path / "site" / "numbers.html"))
    assert re.findall(r"by \((\d+)\)", page) == ["4"]
    assert run(["latex", str(tmp_path)]) == 0
    source = capsys.readouterr().out
    [cited] = re.findall(r"\\(?:eq)?ref\{([^}]*)\}", source)
    assert cited.endswith("4")


def test_a_new_function_is_typeset_from_its_record_alone():
    # In a process of its own, since a record cannot leave the signature.
    script = r"""
from dataclasses import replace
from pacproof.theories.elementary.symbols import exp
replace(exp, name="sinc", latex=r"\operatorname{sinc}")
from pacproof import Theorem
from pacproof.report.latex.notation import ProofNotation
from pacproof.report.site.mathml import Typesetter
t = Theorem("New")
t.let(x="real")
t.conclude("x == x")
print(Typesetter({})("x/(2*sinc(x) + 1)"), ProofNotation(t.proof).mixed("Use sinc(x) here."))
"""
    out = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert '<mspace width="0.17em"></mspace><mi>sinc</mi>' in out
    assert r"Use \(\operatorname{sinc}(x)\) here." in out
