"""The exceptions. A file that cannot be opened or written raises the usual `OSError`."""

from typing import Any


class Error(Exception):
    """Any of byway's own errors. An unreachable node is none of them."""


class InputError(Error, ValueError):
    """A file, a table or an argument makes no sense. The message says how to mend it."""


class UnknownIdError(InputError, KeyError):
    """The network has no such node or link."""

    __str__ = InputError.__str__


class NegativeCycleError(InputError):
    """A cycle has a negative cost. `nodes` ends as it starts, and `links` joins them."""

    def __init__(self, message: str, nodes: list[Any], links: list[Any]) -> None:
        super().__init__(message, nodes, links)
        self.nodes = nodes
        self.links = links

    def __str__(self) -> str:
        return str(self.args[0])


class LimitError(Error, RuntimeError):
    """The work would pass a stated limit."""
