"""Every deck of slides, opened from a folder with no network."""

import subprocess
import sys

import pytest
from page_checks import check_maths, check_sliders, open_page

from publishing.lessons import LESSONS, ROOT, read

SHOW = "e => Reveal.slide(Reveal.getIndices(e.closest('section')).h)"
# Show each slide with its folds open, and describe those that are not fit to project.
FAULTS = """() => Reveal.getSlides().flatMap((slide, index) => {
  Reveal.slide(index);
  const [heading, body] = slide.children;
  const folds = [...slide.querySelectorAll("details")];
  // The account of an explorer may be open, if it has the slide to itself.
  const exposed = folds.some(fold => fold.open && !fold.matches(".tip:only-child > *"));
  folds.forEach(fold => fold.open = true);
  const frame = slide.getBoundingClientRect();
  const parts = body.querySelectorAll(":not(svg *, mjx-assistive-mml *)");
  const outside = [...parts].some(e => {
    const box = e.getBoundingClientRect();
    return box.width && (box.right > frame.right || box.bottom > frame.bottom);
  });
  const faults = {
    exposed,
    empty: !body.children.length,
    overflowing: outside || [heading, body].some(e => e.scrollWidth > e.clientWidth),
    small: parseFloat(getComputedStyle(body).fontSize) < 20,
    spoilt: body.querySelector(".tip:has(+ *)"),
  };
  folds.forEach(fold => fold.open = false);
  return Object.keys(faults).filter(name => faults[name])
    .map(name => `slide ${index + 1} is ${name}`);
})"""


@pytest.fixture(scope="module", params=LESSONS, ids=lambda path: path.stem)
def lesson(request):
    return request.param


@pytest.fixture(scope="module")
def folder():
    subprocess.run([sys.executable, "-m", "publishing.slides"], cwd=ROOT, check=True)
    return ROOT / "_build/slides"


@pytest.fixture(scope="module")
def deck(browser, folder, lesson):
    with open_page(browser, folder / f"{lesson.stem}.html") as page:
        page.locator(".reveal.ready").wait_for()
        yield page


def count(lesson, text):
    return sum(cell.source.count(text) for cell in read(lesson).cells)


def test_every_slide_is_fit_to_project(deck):
    assert deck.evaluate(FAULTS) == []


def test_slides_render_their_maths(deck):
    check_maths(deck.locator(".slides"))


def test_slides_keep_every_equation_box_and_fold(deck, lesson):
    assert deck.locator(".body .amsmath").count() == count(lesson, r"\begin{equation*}")
    assert deck.locator(".body .admonition").count() >= count(lesson, '"admonition ')
    assert deck.locator(".body details").count() >= count(lesson, "<details>")


def test_slides_have_live_sliders(deck, lesson):
    explorers = deck.locator(".explorer").all()
    assert len(explorers) == count(lesson, "explore(")
    for explorer in explorers:
        explorer.evaluate(SHOW)
        check_sliders(explorer)


def test_arrow_keys_turn_the_slides(deck):
    deck.evaluate("Reveal.slide(0)")
    deck.locator(".present h1").click()
    deck.keyboard.press("ArrowRight")
    assert deck.evaluate("Reveal.getIndices().h") == 1


def test_the_speaker_sees_the_notes(browser, folder):
    with open_page(browser, folder / f"{LESSONS[1].stem}.html") as page:
        page.locator(".reveal.ready").wait_for()
        note = page.locator(".notes p").first
        note.evaluate(SHOW)
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        shown = popup.value.locator(".speaker-controls-notes p").first
        assert shown.text_content() == note.text_content()
