"""Every stored lesson has the parts that a lesson should have."""

import importlib
import itertools
import re

import pytest
from lesson_parts import code, exercises, figures, folds, outputs, prose, section

from publishing.lessons import LESSONS, WIDGET_VIEW, draws, read

KEY = [
    "bac",
    "bcb",
    "cab",
    "cab",
    "aca",
    "bca",
    "bab",
    "bca",
    "ccb",
    "bca",
    "bac",
    "aab",
    "cbb",
]


@pytest.fixture(params=LESSONS, ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def lesson(path):
    return read(path)


@pytest.fixture
def number(path):
    return int(path.name[:2])


def test_the_lessons_run_from_0_to_12():
    assert [int(path.name[:2]) for path in LESSONS] == list(range(13))


def test_opens_with_aims_and_closes_with_a_reckoning(lesson, number):
    opening = lesson.cells[0].source
    assert opening.startswith(f"# Lesson {number}: ")
    for part in ["?", "**You will be able to**", "**You need**", "**Time:**"]:
        assert part in opening
    titles = re.findall(r"^## (.*)", prose(lesson), re.M)
    assert titles.index("Exercises") < titles.index("Quick questions")
    assert titles[-1] == "What we showed, and what we did not"


def test_is_stored_freshly_executed(lesson):
    counts = [c.execution_count for c in lesson.cells if c.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert "widgets" not in lesson.metadata
    for output in outputs(lesson):
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert WIDGET_VIEW not in output.get("data", {})


def test_every_figure_has_alt_text(lesson):
    assert figures(lesson)
    for figure in figures(lesson):
        assert len(figure.metadata["image/png"]["alt"].split()) >= 8


def test_asks_for_a_prediction_before_each_explorer(lesson):
    events = re.findall(
        r"^\*\*Predict\.\*\*|^explore\(",
        "\n".join(cell.source for cell in lesson.cells),
        re.M,
    )
    order = "".join("e" if event.startswith("explore") else "p" for event in events)
    assert re.fullmatch(r"(p+e)+p*", order)


def test_folds_the_answer_under_each_explorer(lesson):
    for cell, after in itertools.pairwise(lesson.cells):
        if re.search(r"^explore\(", cell.source, re.M):
            assert re.match(r'<div class="admonition tip.*>\s*<details>', after.source)
            assert folds(after.source)[0][0] == "Compare with your prediction"


def test_folds_the_code_that_draws_and_no_other(lesson):
    for cell in lesson.cells:
        folded = cell.metadata.get("jupyter", {}).get("source_hidden", False)
        assert folded == draws(cell)
        assert not (folded and re.search(r"^ *assert ", cell.source, re.M))


def test_has_numerical_checks(lesson):
    assert re.search(r"^\s*(assert |np\.testing\.assert)", code(lesson), re.M)


def test_exercises_have_a_hint_a_solution_and_a_check(lesson, number):
    found = exercises(lesson)
    assert len(found) == prose(lesson).count("### Exercise") >= 4
    assert [e[0] for e in found] == [f"{number}.{k + 1}" for k in range(len(found))]
    assert {kind for _, kind, _ in found} == {"pencil", "computer"}
    for _, _, text in found:
        assert [title for title, _ in folds(text)] == ["Hint", "Solution"]

    computer = [e[0] for e in found if e[1] == "computer"]
    cells = [c for c in lesson.cells if "exercise" in c.metadata.get("tags", [])]
    assert [re.search(r'check\("(.*?)"', c.source)[1] for c in cells] == computer
    assert all("is not answered yet" in cell.outputs[-1].text for cell in cells)
    checks = importlib.import_module(f"ridgelearn.teach.exercises.lesson{number:02d}")
    assert list(checks.EXERCISES) == computer


def test_three_quick_questions_explain_every_choice(lesson):
    questions = re.split(r"\*\*\d\.\*\*", section(lesson, "Quick questions"))[1:]
    assert len(questions) == 3
    for question in questions:
        choices = re.findall(r"^- (\(.\))", question, re.M)
        assert [t for t, _ in folds(question)] == [f"I choose {c}" for c in choices]
        replies = [reply.split() for _, reply in folds(question)]
        assert sorted(words[0] for words in replies) == ["No.", "No.", "Right."]
        assert all(len(words) > 4 for words in replies)


def test_the_right_choices_are_those_of_the_key(lesson, number):
    replies = folds(section(lesson, "Quick questions"))
    right = [title[-2] for title, reply in replies if reply.split()[0] == "Right."]
    assert "".join(right) == KEY[number]


def test_own_equations_are_numbered_in_order(lesson, number):
    tags = re.findall(r"\\tag\{(\d+\.\d+)\}", prose(lesson))
    assert tags == [f"{number}.{k + 1}" for k in range(len(tags))]


def test_is_markdown_that_every_renderer_reads(lesson):
    text = prose(lesson)
    assert not re.search(r"```\{|^:::|\\newcommand|\\mathbbm", text, re.M)
    assert not re.search(r"<summary>[^<]*\$", text)
    assert not any(r"\tag" in display for display in text.split("$$")[1::2])
    assert not re.search(r"\b(well.known|clearly|obviously)\b", text, re.I)
