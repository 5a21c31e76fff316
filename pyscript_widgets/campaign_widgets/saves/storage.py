"""Stored records, as one request sees them. The shell does the reading and writing."""

from collections.abc import Iterable, Mapping, Sequence

Span = tuple[str, str]
"""The keys from the first to the second, both included."""


def under(prefix: str) -> Span:
    return prefix, prefix + "\uffff"


class Unread(Exception):
    """The request needs more records. The shell fetches them and sends it again."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self.spans = list(spans)


class Storage:
    def __init__(self, spans: Iterable[Sequence[str]], records: Mapping[str, str]) -> None:
        self._spans = [(low, high) for low, high in spans]
        self._records = dict(records)
        self.writes: dict[str, str | None] = {}

    def need(self, *spans: Span) -> None:
        missing = [
            (low, high)
            for low, high in spans
            if not any(start <= low and high <= end for start, end in self._spans)
        ]
        if missing:
            raise Unread(missing)

    def claim(self, *spans: Span) -> None:
        """Mark new keys, which cannot hold anything yet, as read."""
        self._spans += spans

    def get(self, key: str) -> str | None:
        if key not in self.writes:
            self.need((key, key))
        return self._records.get(key)

    def between(self, span: Span) -> dict[str, str]:
        self.need(span)
        return {
            key: self._records[key] for key in sorted(self._records) if span[0] <= key <= span[1]
        }

    def put(self, key: str, text: str) -> None:
        self.writes[key] = self._records[key] = text

    def remove(self, key: str) -> None:
        self.writes[key] = None
        self._records.pop(key, None)
