"""Links that have a vector and also go through its coordinates."""

import pytest

CONVENTION = "the sum goes through all coordinates of its vectors"


@pytest.mark.parametrize(
    "link",
    [
        r"\|x\|_2^2 = \sum_{i=1}^d x_i^2",
        r"\langle g_t, p_t \rangle = \sum_{i=1}^K g_{t,i} p_{t,i}",
        r"\sum_{t=1}^T \langle g_t, u - p_t \rangle"
        r" = \sum_{t=1}^T \sum_{i=1}^K g_{t,i} (u_i - p_{t,i})",
        r"\|p - q\|_\infty = \max_{i \in [k]} |p(i) - q(i)|",
        r"\mathbb{E}[\|p - \hat p\|_1] = \sum_{i=1}^k \mathbb{E}[|p(i) - \hat p(i)|]",
        r"\sum_{a \in A} p(a) \ell(a) = \langle p, \ell \rangle",
    ],
)
def test_a_sum_goes_through_all_coordinates_by_a_convention_that_is_shown(text, link):
    [result] = text(rf"\[ {link} \]")
    assert result.verdict == "proved"
    assert CONVENTION in [taken.statement for taken in result.taking]


def test_a_dimension_that_the_text_gives_takes_the_place_of_the_convention(text):
    [result] = text(r"Let $g_t \in \mathbb{R}^d$. Then \[ \|g_t\|_2^2 = \sum_{i=1}^d g_{t,i}^2. \]")
    assert result.verdict == "proved"
    assert CONVENTION not in [taken.statement for taken in result.taking]
    assert "text" in {taken.origin for taken in result.taking}


def test_an_annotated_link_does_not_have_the_convention(links):
    [result] = links(r"assume d \ge 2", r"\|x\|_2^2 = \sum_{i=1}^d x_i^2")
    assert result.fact is None


@pytest.mark.parametrize(
    "link",
    [
        r"\|x\|_2 = \sum_{i=1}^d x_i^2",
        r"\|x\|_1 = \sum_{i=1}^d x_i",
        r"\langle g_t, p_t \rangle = \sum_{i=1}^K g_{t,i} p_{t+1,i}",
        r"\langle u, v - w \rangle = \sum_{i=1}^d u_i (v_i + w_i)",
    ],
)
def test_a_false_link_about_coordinates_is_not_proved(text, link):
    assert text(rf"\[ {link} \]")[0].fact is None
