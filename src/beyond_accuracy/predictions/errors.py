"""A fault that the caller can mend, by setting an option."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

# How an interface names an option, given the value that it needs, or ... for any value.
Wording = Callable[[str, object], str]


def as_keyword(option: str, value: object) -> str:
    return f"{option}={'...' if value is ... else repr(value)}"


class NeedsOption(ValueError):
    """The message's last {}s stand for the options, which each interface words its own way."""

    def __init__(self, message: str, **options: object) -> None:
        super().__init__(message)
        self.message, self.options = message, options

    def worded(self, name: Wording) -> str:
        first, *rest = self.message.rsplit("{}", len(self.options))
        options = zip(self.options.items(), rest, strict=True)
        return first + "".join(name(*option) + after for option, after in options)

    def __str__(self) -> str:
        return self.worded(as_keyword)


@contextmanager
def about(name: str) -> Iterator[None]:
    """Say where a fault lies, when it is not in the cases being judged."""
    try:
        yield
    except NeedsOption as error:
        raise NeedsOption(f"In {name}: {error.message}", **error.options) from None
    except ValueError as error:
        raise ValueError(f"In {name}: {error}") from None
