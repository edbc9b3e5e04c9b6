"""One player for the notebook, the site and the HTML report.

Python works out every frame. `player.js` switches between them, and `pointing.js` reads the hand.
`widget.py` and `page.py` each put controls beside it, with a short script of the same name.
"""
