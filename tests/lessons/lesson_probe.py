"""Runs inside a lesson's kernel, to try its solutions, prose and sliders."""

import importlib
import json
import re
import warnings
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from lesson_parts import printed, prose, settings
from prose_audit import audit, reader

from publishing.lessons import read
from ridgelearn.teach import explorer
from ridgelearn.teach.checks import find
from ridgelearn.teach.figures import encode, photograph
from ridgelearn.teach.scene import Scene

explorers = []
verdicts = {}
faults = []


def _last(scene):
    return list(scene.positions())[-1]


def watch():
    """Note each explorer, and its last picture as drawn on a new figure."""
    live = explorer.live

    def noted(scene, alt):
        new = Scene(scene.draw, scene.sliders, len(scene.axes))
        explorers.append((scene, live(scene, alt), encode(new.picture(_last(new)))))
        return explorers[-1][1]

    explorer.live = noted


def mark(number, lesson_code, namespace):
    name = re.search(rf'check\("{number}", (\w+)\)', lesson_code)[1]
    verdicts[number] = find(number).judge(namespace[name])


def audit_prose(path, namespace):
    notebook = read(Path(path))
    module = importlib.import_module(f"claims.lesson{Path(path).name[:2]}")
    claims = module.claims(SimpleNamespace(**namespace), reader(printed(notebook)))
    faults.extend(audit(prose(notebook), claims, settings(notebook)))


def _slide(scene, widget, last):
    _, *controls, image = widget.children
    pictures, plain, clipped = {}, [], []
    for position in scene.positions():
        # Drawn directly as well, because a widget swallows its callback's errors.
        with warnings.catch_warnings(action="error"):
            picture = scene.picture(position)
        pictures[position] = hash(picture.tobytes())
        pixels = np.asarray(picture)
        if min(pixels[[0, -1]].min(), pixels[:, [0, -1]].min()) < 200:
            clipped.append(position)
        if len(pictures) % 5 == 2:
            scene.canvas.draw()
            plain.append(hash(photograph(scene.canvas).tobytes()) == pictures[position])
    dead = []
    for control in controls:
        start, seen = control.index, []
        for index in (0, len(control.options) - 1, start):
            control.index = index
            seen.append(bytes(image.value))
        if len(set(seen)) == 1:
            dead.append(control.description)
    return {
        "name": scene.draw.__name__,
        "dead sliders": dead,
        "clipped at": clipped,
        "share of distinct pictures": len(set(pictures.values())) / len(pictures),
        "as a plain drawing": all(plain),
        "repeatable": encode(scene.picture(_last(scene))) == last,
    }


def report():
    slid = [_slide(*noted) for noted in explorers]
    print(json.dumps({"explorers": slid, "verdicts": verdicts, "faults": faults}))
