"""Cuts a program down for as long as it still shows a fault."""

import re

CLOSING = {"(": ")", "[": "]", "{": "}"}


def without_lines(text, fails):
    """Tries ever shorter runs of lines, from the end: later lines depend on earlier ones."""
    lines = text.splitlines(keepends=True)
    size = len(lines) // 2
    while size > 0:
        for start in range(len(lines) - size, -1, -max(size // 2, 1)):
            shorter = lines[:start] + lines[start + size :]
            if len(shorter) < len(lines) and fails("".join(shorter)):
                lines = shorter
        size //= 2
    return "".join(lines)


def end_of_group(text, start):
    depth = 0
    for position in range(start, len(text)):
        depth += (text[position] in CLOSING) - (text[position] in CLOSING.values())
        if depth == 0:
            return position + 1
    return len(text)


def simpler_forms(text, start):
    """The text without the statement that starts here, or with less inside the bracket here."""
    if text[start] in CLOSING:
        end = end_of_group(text, start)
        inside = text[start + 1 : end - 1]
        smallest = {"(": "(1)", "[": "[1]", "{": "{}"}[text[start]]
        for form in [smallest, *(f"({part})" for part in re.findall(r"\([^()]*\)", inside)[:3])]:
            if len(form) < end - start:
                yield text[:start] + form + text[end:]
    elif text[start - 1] == "\n":
        end = start
        while end < len(text) and text[end] != "\n":
            end = end_of_group(text, end) if text[end] in CLOSING else end + 1
        yield text[:start] + text[end + 1 :]


def without_parts(text, fails):
    position = text.index("\n") + 1
    while position < len(text):
        simpler = next(filter(fails, simpler_forms(text, position)), None)
        if simpler is None:
            position += 1
        else:
            text = simpler
    return text


def shrink(text, fails):
    while True:
        smaller = without_parts(without_lines(text, fails), fails)
        if smaller == text:
            return text
        text = smaller
