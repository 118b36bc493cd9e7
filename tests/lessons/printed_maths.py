"""Read a number or a formula as a lesson prints it, in words, digits or LaTeX."""

import math
import re

import sympy as sp
from sympy.parsing.sympy_parser import (
    implicit_multiplication,
    parse_expr,
    standard_transformations,
)

COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
WORDS = {word: i for i, word in enumerate(COUNTING.split())}
WORDS |= {"a": 1, "twice": 2, "dozen": 12, "thirteen": 13, "fourteen": 14}
WORDS |= {"sixteen": 16, "twenty": 20, "hundred": 100, "thousand": 1000}
WORDS |= {"million": 10**6, "billion": 10**9, "half": 1 / 2, "third": 1 / 3}
WORDS |= {"fifth": 1 / 5, "sixth": 1 / 6, "eighth": 1 / 8, "tenth": 1 / 10}
WORDS |= {"hundredth": 1 / 100}
DIGITS = r"\d+(?:(?:,|\{,\})\d{3})*(?:\.\d+)?"
SPACING = r"\\[,;!]|\\q?quad|\\[bB]ig[lr]?|\\\\|&|\{\}|\$"
TOKEN = r"[\d.]+|(?:\\[a-zA-Z]+|[a-zA-Z])(?:_\w)?|\S"
SIGNS = {"{": "(", "[": "(", "}": ")", "]": ")", "^": "**", r"\frac": ""}
SIGNS |= {r"\cdot": "*", r"\times": "*", r"\sqrt": "sqrt", r"\sin": "sin"}
SIGNS |= {r"\cos": "cos", r"\lVert": "(", r"\rVert": ")", "I": "1"}


def number(text):
    """The value and its last printed place, or None if the text is a formula."""
    text = text.strip("$ ")
    if digits := re.fullmatch(rf"(-?{DIGITS})(\\?%)?", text):
        plain, unit = re.sub(r"[{,}]", "", digits[1]), 0.01 if digits[2] else 1
        return float(plain) * unit, 10 ** -len(plain.partition(".")[2]) * unit
    words = text.lower().split()
    if text != "a" and all(word in WORDS for word in words):
        value = math.prod(WORDS[word] for word in words)
        return value, 1 if value >= 1 else 1e-9
    return None


def formula(tex):
    """LaTeX as a SymPy expression. Each letter is a symbol, and a matrix is 1 by 1."""
    tex = re.sub(r"\^\\top|\\operatorname\{tr\}|\\mathbb\{E\}(_x)?", " ", tex)
    tex = re.sub(r"\\(?:hat|tilde) (\w)", r" \1_h", tex)
    tex = re.sub(SPACING, " ", tex.replace("{,}", "").replace(r"\tfrac", r"\frac"))
    tex = re.sub(r"\\frac(\d)(\d)", r"\\frac{\1}{\2}", tex)
    tex = re.sub(r"(\^|\\sqrt|\\sin|\\cos) ?(\w)", r"\1{\2}", tex).replace("}{", "}/{")
    names, words = {}, []
    for token in re.findall(TOKEN, tex):
        if token not in SIGNS and re.search("[a-zA-Z]", token):
            name = re.sub(r"[\\_]", "", token)
            token = f"symbol_{name}"  # so that N, E and lambda are not Python's
            names[token] = sp.Symbol(name)
        words.append(SIGNS.get(token, token))
    steps = (*standard_transformations, implicit_multiplication)
    return parse_expr(" ".join(words), names, transformations=steps)
