"""What nbval cannot see: figures, solutions, prose, and sliders after "Run All"."""

import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from lesson_parts import code, figures, picture, solutions
from nbformat.v4 import new_code_cell
from PIL import ImageChops

from publishing.lessons import LESSONS, ROOT, execute, read

WATCH = f"""
import sys
sys.path[:0] = {[str(Path(__file__).parent), str(ROOT)]!r}
import lesson_probe
lesson_probe.watch()
"""


@pytest.fixture(scope="module", params=LESSONS, ids=lambda path: path.stem)
def run(request):
    """Run the lesson, then its printed solutions, then every slider position."""
    stored, fresh = read(request.param), read(request.param)
    after = []
    for number, solution in solutions(stored).items():
        after += [solution, f"lesson_probe.mark({number!r}, {code(stored)!r}, vars())"]
    after.append(f"lesson_probe.audit_prose({str(request.param)!r}, vars())")
    fresh.cells.insert(0, new_code_cell(WATCH))
    fresh.cells += map(new_code_cell, [*after, "lesson_probe.report()"])
    report = json.loads(execute(fresh).cells[-1].outputs[-1].text)
    fresh.cells = fresh.cells[1 : len(stored.cells) + 1]
    return SimpleNamespace(
        stored=stored, fresh=fresh, number=request.param.name[:2], **report
    )


def test_stored_figures_are_what_the_code_draws(run):
    for stored, fresh in zip(figures(run.stored), figures(run.fresh), strict=True):
        old, new = picture(stored), picture(fresh)
        assert (stored.metadata, old.size) == (fresh.metadata, new.size)
        changed = np.asarray(ImageChops.difference(old, new)).max(axis=-1) > 64
        assert changed.sum() < 4, stored.data["text/plain"]


def test_printed_solutions_pass_their_checks(run):
    assert run.verdicts == dict.fromkeys(solutions(run.stored), ["right", ""])


def test_the_prose_has_the_right_numbers_and_formulas(run):
    if run.faults:
        where = f"The claims are in tests/lessons/claims/lesson{run.number}.py."
        pytest.fail("\n".join([*run.faults, where]), pytrace=False)


def test_every_slider_redraws_and_no_position_fails(run):
    assert len(run.explorers) == code(run.stored).count("\nexplore(")
    for explorer in run.explorers:
        assert not explorer["dead sliders"], explorer
        assert explorer["share of distinct pictures"] > 0.7, explorer


def test_no_label_runs_off_the_picture(run):
    """An explorer is laid out once, at its start, and must fit everywhere else."""
    assert {e["name"]: e["clipped at"] for e in run.explorers if e["clipped at"]} == {}


def test_a_picture_depends_on_its_sliders_alone(run):
    """Not on earlier positions, nor on a name that a later cell reuses."""
    assert [e["name"] for e in run.explorers if not e["repeatable"]] == []


def test_reusing_the_axes_changes_no_pixel(run):
    assert [e["name"] for e in run.explorers if not e["as a plain drawing"]] == []
