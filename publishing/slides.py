"""Make a deck of slides from each lesson: ``python -m publishing.slides``.

This module chooses what is shown and what is left to the speaker. The browser, which
alone knows how tall things are, deals it out into slides: see deck/deck.js.
"""

import html
import json
import re
import shutil
from pathlib import Path
from string import Template

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from publishing.executed import BUILD, executed
from publishing.lessons import LESSONS, draws
from publishing.vendor import MATHJAX, MATHJAX_CONFIG, REVEAL

SLIDES = BUILD / "slides"
DECK = Path(__file__).with_name("deck")
DISPLAYS = "div.math, table, ul, ol, pre, details"


def _colour(code: str, *fence: str) -> str:
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))


def _maths(tex: str, options: dict) -> str:
    return (r"\[%s\]" if options["display_mode"] else r"\(%s\)") % html.escape(tex)


MARKDOWN = (
    MarkdownIt("commonmark", {"highlight": _colour})
    .enable("table")
    .use(dollarmath_plugin, renderer=_maths)
    .use(amsmath_plugin, renderer=html.escape)
)


def _output(output: NotebookNode) -> str:
    data = output.get("data") or {"text/plain": output.text}
    if "image/png" in data:
        alt = html.escape(output.metadata.get("image/png", {}).get("alt", ""))
        still = f'<img src="data:image/png;base64,{data["image/png"]}" alt="{alt}">'
        return f"<figure data-prevent-swipe>{data.get('text/html', still)}</figure>"
    if "text/latex" in data:
        return MARKDOWN.render(f"$${data['text/latex'].strip().strip('$')}$$")
    if "text/html" in data:
        return f'<div class="output">{data["text/html"]}</div>'
    return f'<pre class="output">{html.escape(data["text/plain"])}</pre>'


def _cell(cell: NotebookNode) -> str:
    """A cell as HTML. Code is shown unless it only sets up, or draws."""
    if cell.cell_type == "markdown":
        return MARKDOWN.render(cell.source)
    outputs = "".join(map(_output, cell.get("outputs", [])))
    if draws(cell) or "<figure" in outputs or "use_style()" in cell.source:
        return outputs
    return f"<pre><code>{_colour(cell.source)}</code></pre>{outputs}"


def _is(block: Tag | None, selector: str) -> bool:
    return block is not None and block.css.match(selector)


def arrange(blocks: list[Tag]) -> None:
    """Mark each block that starts a slide, clings to the last, or is only spoken."""
    proving = verbatim = False
    for before, block, after in zip(
        [None, *blocks], blocks, [*blocks[1:], None], strict=False
    ):
        text = block.get_text().strip()
        if block.name in ("h2", "h3"):
            proving, verbatim = False, bool(re.match("Exercise|Quick|What we", text))
        opens = _is(block, "p") and bool(re.match(r"Proof\b|\d+\. ", text))
        proving |= opens and text.startswith("Proof")
        if opens or _is(block, "figure, .important"):
            block["data-slide"] = "start"
        elif _is(block, DISPLAYS + ", .output") or re.search(r"^Idea|^[a-z]|∎", text):
            block["data-slide"] = "cling"
        needed = (
            proving
            or verbatim
            or text[:1].islower()
            or block.strong
            or len(block.select(".math")) > 2
            or _is(before, "h1, h2, h3, div.math")
            or _is(after, DISPLAYS)
        )
        if (block.name == "p" and not needed) or _is(block, ".tip + pre"):
            block["data-slide"] = "note"
        proving &= "∎" not in text


def deck(notebook: NotebookNode) -> tuple[str, str]:
    """The title of a lesson, and its slides as a page."""
    soup = BeautifulSoup("".join(map(_cell, notebook.cells)), "html.parser")
    for link in soup.select("a:not([href^=http])"):
        link.unwrap()  # A deck stands alone.
    blocks = list(soup.find_all(True, recursive=False))
    arrange(blocks)
    for block in blocks:  # A note must not use up the break that follows a figure.
        following = block.find_next_sibling(lambda b: b.get("data-slide") != "note")
        if following and _is(block, "figure, .tip"):
            following["data-slide"] = "start"
    title = blocks[0].get_text()
    page = Template((DECK / "deck.html").read_text("utf-8")).substitute(
        title=html.escape(title), mathjax=json.dumps(MATHJAX_CONFIG), blocks=soup
    )
    return title, page


def main() -> None:
    """Write every deck, the scripts that they share, and a list of them."""
    shutil.rmtree(SLIDES, ignore_errors=True)
    static = SLIDES / "static"
    static.mkdir(parents=True)
    reveal = ["dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js"]
    for file in [MATHJAX, DECK / "deck.js", DECK / "deck.css"]:
        shutil.copy(file, static)
    for name in reveal:
        shutil.copy(REVEAL / name, static)
    colours = HtmlFormatter(style="a11y-high-contrast-light").get_token_style_defs(
        "pre"
    )
    (static / "code.css").write_text("\n".join(colours), "utf-8")
    links = []
    for path in LESSONS:
        title, page = deck(executed(path))
        (SLIDES / f"{path.stem}.html").write_text(page, "utf-8")
        links.append(f'<li><a href="{path.stem}.html">{html.escape(title)}</a></li>')
    index = Template((DECK / "index.html").read_text("utf-8"))
    (SLIDES / "index.html").write_text(index.substitute(links="".join(links)), "utf-8")
    print("The slides start at", SLIDES / "index.html")


if __name__ == "__main__":
    main()
