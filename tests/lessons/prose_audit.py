"""Compare what a lesson's prose says with what can be computed.

A claim is a quotation with a # in place of each number or formula, followed by the
values that belong there. A value may be

- a number, which must round to the printed digits;
- ``about``, ``over`` or ``under`` a number, where the prose is that loose;
- a SymPy expression, or a function whose arguments are named after the symbols;
- ``Reading(value, parts)``, if the formula has parts, such as traces, to be put in.
  Unless they are among the parts, n is 3, p is 19 and m is 101.

A quotation with no # holds in place what an exercise gives, or what a source says.
"""

import inspect
import re
import zlib
from tokenize import TokenError
from typing import NamedTuple

import sympy as sp
from printed_maths import DIGITS, formula, number

# Labels, dates, addresses, timings and code: digits that state no quantity.
LABELS = re.compile(
    r"(Lesson|Result|Exercise|Conjecture|Project)s? \[?[\dP.]+((, | and | to )[\d.]+)*"
    r"|(?<![\w}])\((\d+\.\d+|1[0-4])\)|\\tag\{.*?\}|\[\d+(?=[.\]])|\]\(.*?\)|_\{\d+\}"
    r"|```.*?```|`.*?`|\*\*Time:\*\*.*?</div>|\\t?frac\d\d|\b(19\d\d|20[12]\d)\b|80/20"
)


class Roughly(NamedTuple):
    """A value that lies between low and high times what is printed."""

    value: float
    low: float
    high: float

    def __str__(self):
        word = "over" if self.low == 1 else "under" if self.high == 1 else "about"
        return f"a number that {self.value:.4g} is just {word}"


class Reading(NamedTuple):
    value: float
    parts: dict

    def __str__(self):
        return f"a formula equal to {self.value} at the claim's values"


def about(value, within=0.12):
    return Roughly(value, 1 - within, 1 + within)


def over(value, by=1.35):
    return Roughly(value, 1, by)


def under(value, by=1.35):
    return Roughly(value, 1 / by, 1)


def _point(name, trial):
    """An arbitrary value for a symbol, except that n < p < m are whole."""
    sizes = {"n": 3 + 2 * trial, "p": 19 + 4 * trial, "m": 101 + 50 * trial}
    return sizes.get(name, 1 + zlib.crc32(f"{name}{trial}".encode()) % 97 / 53)


def _evaluate(value, trial):
    if isinstance(value, sp.Basic):
        return complex(
            value.subs({s: _point(s.name, trial) for s in value.atoms(sp.Symbol)})
        )
    if callable(value):
        return value(*(_point(x, trial) for x in inspect.signature(value).parameters))
    return value


def agrees(text, value):
    """Whether a printed number or formula is the value."""
    trials = [0] if isinstance(value, Reading) else [0, 1]
    if isinstance(value, Reading):
        parts = sorted(value.parts, key=len, reverse=True)
        either = "|".join([*map(re.escape, parts), r"\\[a-zA-Z]+"])
        known = {part: f"({x:.20f})" for part, x in value.parts.items()}
        text = re.sub(either, lambda part: known.get(part[0], part[0]), text)
        value = value.value
    plain = number(text)
    if isinstance(value, Roughly):
        printed = plain[0] if plain else float(formula(text))
        return (
            value.low * abs(printed)
            <= value.value * sp.sign(printed)
            <= value.high * abs(printed)
        )
    if plain and not isinstance(value, sp.Basic) and not callable(value):
        return abs(plain[0] - value) <= 0.500001 * plain[1]
    printed = sp.Float(plain[0]) if plain else formula(text)
    pairs = [(_evaluate(printed, trial), _evaluate(value, trial)) for trial in trials]
    return all(abs(a - b) <= 1e-9 * abs(b) + 1e-14 for a, b in pairs)


def _find(quotation, text, hole):
    pieces = map(re.escape, " ".join(quotation.split()).split("#"))
    found = list(re.finditer(hole.join(pieces), text))
    if len(found) != 1:
        raise LookupError(
            f"{quotation!r} occurs {len(found)} times, not once: if the text was "
            "reworded, reword its claim to match"
        )
    return found[0]


def reader(output):
    """A function that reads the numbers at the #s of a quotation from the output."""

    def printed(quotation):
        found = _find(
            quotation, " ".join(output.split()), r"(-?[\d,.]*\d(?:e[-+]\d+)?)"
        )
        values = [float(text.replace(",", "")) for text in found.groups()]
        return values if len(values) > 1 else values[0]

    return printed


def _numerals(text):
    for found in re.finditer(rf"{DIGITS}(\\?%)?", text.replace("_000", "000")):
        yield found, float(re.sub(r"[{,}\\%]", "", found[0]))


def audit(prose, claims, settings=None):
    """List each claim that fails.

    Given ``settings``, the code behind each section, list also each number that has
    no claim, unless it is a single digit or occurs in its section's code.
    """
    prose, faults = " ".join(prose.split()), []
    rest = LABELS.sub(lambda label: " " * len(label[0]), prose)
    for quotation, *values in claims:
        try:
            opening = re.escape(" ".join(quotation.split()).split("#")[0])
            found = _find(quotation, prose, f"((?:(?!{opening}).){{1,400}}?)")
        except LookupError as error:
            faults.append(str(error))
            continue
        rest = rest[: found.start()] + " " * len(found[0]) + rest[found.end() :]
        for text, value in zip(found.groups(), values, strict=True):
            try:
                right = agrees(text, value)
            except (SyntaxError, TypeError, TokenError):
                right = False
            if not right:
                faults.append(f"{quotation!r} has {text!r}, but should have {value}")
    if settings is None:
        return faults
    known = [{value for _, value in _numerals(code)} for code in settings]
    for found, value in _numerals(re.sub(r"\^\d", "  ", rest)):
        section = prose.count(" ## ", 0, found.start())
        if len(found[0]) > 1 and (found[1] or value not in known[section]):
            context = prose[max(0, found.start() - 40) : found.end() + 25]
            faults.append(f"no claim covers the {found[0]} in {context!r}")
    return faults
