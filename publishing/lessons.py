"""Find the lessons, and execute them so that the same lesson gives the same file."""

import os
import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

ROOT = Path(__file__).resolve().parent.parent
LESSONS = sorted((ROOT / "notebooks").glob("[0-9][0-9]-*.ipynb"))
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def read(path: Path) -> NotebookNode:
    """Read a notebook."""
    return nbformat.read(path, as_version=4)


def draws(cell: NotebookNode) -> bool:
    """Whether a cell makes a figure. Its code is folded, as it teaches nothing."""
    pattern = r"^ *(explore|show)\("
    return cell.cell_type == "code" and bool(re.search(pattern, cell.source, re.M))


def execute(notebook: NotebookNode, *, frames: bool = False) -> NotebookNode:
    """Run a notebook in place, keeping nothing that varies from run to run.

    With ``frames``, its explorers are drawn in advance and work without a kernel.
    """
    switches = {"RIDGELEARN_PROGRESS": "0", "RIDGELEARN_FRAMES": str(int(frames))}
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=900,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        resources={"metadata": {"path": str(ROOT / "notebooks")}},
    ).execute(env=os.environ | switches)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return notebook
