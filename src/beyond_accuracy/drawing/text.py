"""How much room text needs, judged before any font is at hand."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from beyond_accuracy.display import printable
from beyond_accuracy.drawing.theme import TEXT_SIZE

CHARACTER = 0.58  # the width of an average character, as a share of the font's size


def width_of(characters: int, size: float = TEXT_SIZE) -> int:
    """About how many pixels this many characters take."""
    return round(characters * size * CHARACTER)


def characters_in(width: float, size: float = TEXT_SIZE) -> int:
    """About how many characters fit in this many pixels."""
    return int(width / (size * CHARACTER))


def short(label: object, most: int = 12) -> str:
    """A name cut to the room that it has."""
    text = printable(label)
    return text if len(text) <= most else text[: most - 1] + "…"


def distinct(labels: Sequence[object], most: int = 12) -> list[str]:
    """Names cut to the room that they have, in the first way that leaves them all different."""
    names = list(map(printable, labels))
    long = [name for name in names if len(name) > most]
    shared = sum(
        1 for _ in takewhile(lambda letters: len(set(letters)) == 1, zip(*long, strict=False))
    )
    ways: list[Callable[[str], str]] = [
        lambda name: name,
        lambda name: "…" + name[min(shared, len(name) - most + 1) :],
        lambda name: name[: (most - 1) // 2] + "…" + name[-(most // 2) :],
    ]
    for way in ways:
        cut = [name if len(name) <= most else short(way(name), most) for name in names]
        if len(set(cut)) == len(cut):
            return cut
    return [
        f"{i}" + short(f" {name}", max(most - len(f"{i}"), 1)) for i, name in enumerate(names, 1)
    ]
