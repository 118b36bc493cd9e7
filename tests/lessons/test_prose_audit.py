"""The audit of the prose accepts what is right, and nothing near it."""

import pytest
import sympy as sp
from prose_audit import Reading, about, agrees, audit, over, reader, under

n, p = sp.symbols("n p")


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (0.2236, "22\\%", "23\\%"),
        (2934.2, "2{,}934", "2,935"),
        (-936.4, "-936", "936"),
        (1 / 7.5, "1/7.5", "1/7"),
        (2.1, "twice", "three"),
        (about(7.3e6), "seven million", "five million"),
        (about(0.17), "a sixth", "a fifth"),
        (over(0.425), "40%", "45%"),
        (under(792), "800", "790"),
        (n * (n + 2) / p**2, r"\frac{n(n+2)}{p^2}", r"\frac{n^2}{p^2}"),
        (lambda n, p: n / (p - n - 1), "n/(p-n-1)", "n/(p-n+1)"),
        (sp.sqrt(2 * n) * p, r"p\sqrt{2n}", r"p\sqrt2n"),
        (
            sp.sympify("X1**2 + alpha"),
            r"X_1^\top X_1 + \alpha I",
            r"X_1^\top X_1 - \alpha I",
        ),
        (Reading(57, {r"\operatorname{tr}P": 3}), r"p\operatorname{tr}P", "p"),
    ],
)
def test_a_near_miss_is_wrong(value, right, wrong):
    assert agrees(right, value) and not agrees(wrong, value)


@pytest.mark.parametrize(
    ("prose", "fault"),
    [
        ("Of 200 rows, 85 train (Result 1.2, $p^2$).", None),
        ("Of 200 rows, 86 train.", "has '86', but should have 85"),
        ("Of 200 rows, 85 test.", "occurs 0 times"),
        ("Of 200 rows, 85 train. ## Now 300", None),
        ("Of 300 rows, 85 train.", "no claim covers the 300"),
        ("Of 200 rows, 85 train, or 43%.", "no claim covers the 43%"),
    ],
)
def test_each_number_needs_a_source(prose, fault):
    faults = audit(prose, [("rows, # train", 85)], ["m = 200", "m = 300"])
    assert fault in faults[0] if fault else not faults


def test_reads_numbers_from_output():
    assert reader("best:  1,397\nIM -2.5e-03")("best: # IM #") == [1397, -0.0025]
