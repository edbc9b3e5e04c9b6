"""Predictions and exercises as forms, which `site.js` marks and remembers."""

import json
from collections.abc import Mapping
from hashlib import sha256
from html import escape
from typing import Any

from beyond_accuracy.commands.rendering import line


def key_of(page: str, question: str) -> str:
    """What an answer is remembered under. It outlasts a rebuild, unless its question changes."""
    return sha256(f"{page} {question}".encode()).hexdigest()[:12]


def prediction(key: str, asks: str, choices: Mapping[str, str], answer: Any, reveal: str) -> str:
    """With no script, the fold still opens."""
    form = _form(choices, "Your guess", "Guess")
    fold = f'<details class="reveal"><summary>Skip, and show the answer</summary>{reveal}</details>'
    return (
        f'<section class="asked" data-key="{key}" data-answer="{escape(json.dumps(answer))}">'
        f'<div class="card predict">{asks}{form}</div>{fold if reveal else ""}</section>'
    )


def question(key: str, asks: str, choices: Mapping[str, str], exercise: Mapping[str, Any]) -> str:
    """An exercise that takes a letter or a number."""
    verdicts = exercise["verdicts"]
    form = _form(choices if "letters" in verdicts else {}, "Your answer", "Check")
    return (
        f'<section class="card exercise" data-key="{key}" '
        f'data-verdicts="{escape(json.dumps(verdicts))}">{asks}{form}{exercise["help"]}</section>'
    )


def _form(choices: Mapping[str, str], label: str, verb: str) -> str:
    buttons = "".join(
        f'<button class="choice" value="{letter}"><span class="letter">{letter}</span> '
        f"<span>{line(text)}</span></button>"
        for letter, text in choices.items()
    )
    box = (
        f'<label>{label} <input required autocomplete="off" size="10"></label>'
        f'<button class="button">{verb}</button>'
    )
    return f'<form>{buttons or box}<p role="status"></p></form>'
