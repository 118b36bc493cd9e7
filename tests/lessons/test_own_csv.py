"""The last cell of lesson 11, given files as readers save them."""

import re

import matplotlib.pyplot as plt
import pytest
from sklearn.datasets import load_diabetes

import ridgelearn as rl
from publishing.lessons import LESSONS, read

TABLE = load_diabetes(as_frame=True, scaled=False).frame


def run_cell(**settings):
    """Run the first cell and the last, as the lesson says that a reader may."""
    first, *_, source = [
        c.source for c in read(LESSONS[11]).cells if c.cell_type == "code"
    ]
    for name, value in settings.items():
        line = f"{name} = {value!r}"
        source = source.replace(re.search(rf"^{name} = .*", source, re.M)[0], line)
    steps, last = source.rsplit("\n", 1)
    names = {}
    with plt.rc_context():
        exec(f"{first}\n{steps}", names)
    return eval(last, names)


def test_unedited_it_plans_the_penguins():
    plan = run_cell()
    assert (plan.train + plan.test, plan.n) == (342, 3)


@pytest.mark.parametrize(
    ("saving", "settings"),
    [
        ({"index": False}, {}),
        ({"index": False, "encoding": "utf-8-sig", "lineterminator": "\r\n"}, {}),
        ({"index": True}, {"leave_out": ["Unnamed: 0"]}),
    ],
)
def test_a_file_gets_the_plan_of_its_table(tmp_path, saving, settings):
    TABLE.to_csv(tmp_path / "data.csv", **saving)
    plan = run_cell(file=str(tmp_path / "data.csv"), response="target", **settings)
    direct = rl.plan_split(TABLE.drop(columns="target"), TABLE["target"])
    assert (plan.train, plan.n) == (direct.train, direct.n)


@pytest.mark.parametrize(
    ("saving", "words"),
    [({"index": True}, "row numbers"), ({"index": False, "sep": ";"}, "separator")],
)
def test_a_misread_file_is_an_error(tmp_path, saving, words):
    TABLE.to_csv(tmp_path / "data.csv", **saving)
    with pytest.raises(ValueError, match=words):
        run_cell(file=str(tmp_path / "data.csv"), response="target")
