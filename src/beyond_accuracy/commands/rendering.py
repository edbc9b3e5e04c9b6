"""A notebook's prose, code and outputs as HTML, for the site and the projector."""

import json
import mimetypes
import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from beyond_accuracy import lesson
from beyond_accuracy.display import WIDGET

STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")
SCROLLS = '<div class="scrolls" tabindex="0">'
PICTURES = ["image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp"]
COLOURING = re.compile(r"\x1b\[[\d;]*[A-Za-z]")  # of a terminal


def _formula(latex: str, options: Mapping[str, Any]) -> str:
    """Formulas that stand side by side go one under another on a narrow screen."""
    latex = latex.replace("{aligned}", "{align*}")  # latex2mathml knows only the second
    try:
        if not options["display_mode"]:
            return convert(latex)
        pieces = [latex] if re.search(r"\\begin|\\left", latex) else latex.split(r"\qquad")
        typeset = "".join(convert(piece, display="block") for piece in pieces)
        return f'<span class="formulas scrolls" tabindex="0">{typeset}</span>'
    except Exception:  # latex2mathml's errors share no class. Show what was written
        return f"<code>{escape(latex)}</code>"


MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])
MARKDOWN.use(anchors_plugin, max_level=3, slug_func=lambda title: title.replace(" ", "-"))
MARKDOWN.use(amsmath_plugin, renderer=lambda latex: _formula(latex, {"display_mode": True}))
# No space inside the signs and no digit outside them, so that "$5 and $10" stays prose.
MARKDOWN.use(
    dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True, renderer=_formula
)


def prose(markdown: str) -> str:
    html = MARKDOWN.render(markdown).replace("<th></th>", "<td></td>")
    html = html.replace("<pre>", '<pre class="code" tabindex="0">')
    return html.replace("<table>", f"{SCROLLS}<table>").replace("</table>", "</table></div>")


def line(markdown: str) -> str:
    return MARKDOWN.renderInline(markdown)


def code(source: str) -> str:
    coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    return f'<pre class="code" tabindex="0">{coloured}</pre>'


def output(shown: NotebookNode, alt: str = "") -> str:
    """In the richest of its forms that a page can show by itself."""
    if shown.output_type == "error":
        return _text(f"{shown.ename}: {shown.evalue}")
    data = shown.get("data", {"text/plain": shown.get("text", "")})
    if "text/html" in data:
        return f'<div class="output">{data["text/html"]}</div>'
    for kind in filter(data.__contains__, PICTURES):
        width = shown.metadata.get(kind, {}).get("width")
        sized = f' width="{escape(str(width))}"' if width else ""
        address = _address(kind, data[kind])
        return f'<img class="plot" src="{address}" alt="{escape(alt or "A picture")}"{sized}>'
    if "text/markdown" in data:
        return prose(data["text/markdown"])
    if "text/latex" in data:
        latex = data["text/latex"].strip()
        whole = re.fullmatch(r"\$+([^$]*)\$+", latex)
        return _formula(whole[1], {"display_mode": True}) if whole else prose(latex)
    if "application/json" in data:
        return _text(json.dumps(data["application/json"], indent=2, ensure_ascii=False))
    if WIDGET in data or "application/javascript" in data:
        return '<p class="aside">This output is interactive, and works only in the notebook.</p>'
    return _text(data.get("text/plain", ""))


def _text(text: str) -> str:
    """As a terminal would leave it: a progress bar's last state, and no colour codes."""
    plain = re.sub(r"[^\n]*\r(?=[^\n])", "", COLOURING.sub("", text))
    return f'<pre class="output" tabindex="0">{escape(plain)}</pre>' if plain.strip() else ""


def _address(kind: str, stored: str) -> str:
    """A notebook stores SVG as text, and other pictures in base 64."""
    encoded = b64encode(stored.encode()).decode() if "<" in stored else "".join(stored.split())
    return f"data:{kind};base64,{encoded}"


@dataclass(frozen=True)
class Links:
    """Makes what a notebook points to work on a page."""

    folder: Path
    pages: Mapping[str, str]  # by the names of their notebooks

    def prose(self, cell: NotebookNode, markdown: str | None = None) -> str:
        """The cell's prose, or this part of it."""
        html = prose(lesson.unfolded(cell) if markdown is None else markdown)
        html = re.sub(r'<a href="(?:\./)?([^":#]+\.ipynb)([^"]*)"(.*?)</a>', self._link, html)
        sources = r"""(<img\b[^>]*?\bsrc=["'])([^"']+)"""
        return re.sub(sources, lambda found: found[1] + self._picture(cell, found[2]), html)

    def _link(self, found: re.Match[str]) -> str:
        page = self.pages.get(unquote(unescape(found[1])))
        if page is None:
            return found[3].partition(">")[2]
        return f'<a href="{quote(page)}{found[2]}"{found[3]}</a>'

    def _picture(self, cell: NotebookNode, address: str) -> str:
        name = unquote(unescape(address))
        for kind, stored in cell.get("attachments", {}).get(name.partition(":")[2], {}).items():
            return _address(kind, stored)
        kind = mimetypes.guess_type(name)[0]
        if ":" in name or kind not in PICTURES or not (self.folder / name).is_file():
            return address
        return _address(kind, b64encode((self.folder / name).read_bytes()).decode())
