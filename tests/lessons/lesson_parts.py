"""Read the parts of a lesson that the tests look at."""

import base64
import io
import re

from PIL import Image


def prose(notebook):
    return "\n\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")


def code(notebook):
    return "\n\n".join(c.source for c in notebook.cells if c.cell_type == "code")


def settings(notebook):
    """The code behind each section. One that runs nothing new may cite any of it."""
    sections = [""]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            sections += [""] * len(re.findall("^## ", cell.source, re.M))
        elif not re.search(r"^(check|use_style)\(", cell.source, re.M):
            sections[-1] += cell.source + "\n"
    return [section or code(notebook) for section in sections]


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def printed(notebook):
    return "".join(output.get("text", "") for output in outputs(notebook))


def figures(notebook):
    return [o for o in outputs(notebook) if "image/png" in o.get("data", {})]


def picture(output):
    return Image.open(io.BytesIO(base64.b64decode(output.data["image/png"])))


def section(notebook, title):
    return prose(notebook).split(f"\n## {title}\n")[1].split("\n## ")[0]


def folds(text):
    return re.findall(
        r"<details>\s*<summary>(.*?)</summary>(.*?)</details>", text, re.S
    )


def exercises(notebook):
    """Each exercise as (number, kind, text)."""
    heading = r"### Exercise (\d+\.\d+) \((pencil|computer)(?:, harder)?\)\n"
    parts = re.split(heading, section(notebook, "Exercises"))[1:]
    return list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))


def solutions(notebook):
    """The printed code that solves each computer exercise, by number."""
    return {
        number: re.search(r"```python\n(.*?)```", dict(folds(text))["Solution"], re.S)[
            1
        ]
        for number, kind, text in exercises(notebook)
        if kind == "computer"
    }
