"""Documents and chunks, as programs and their frameworks hand them over."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from yunhan._native import InputError, read

# A string is always text. A file is given as a `pathlib.Path`.
Document = str | os.PathLike[str]
# One chunk or several: each a document, or a dict or an object that has its text under one of `TEXT`.
Sources = Any

TEXT = ("text", "page_content", "content")


def field(row: Mapping[str, Any], name: str) -> Any:
    if row.get(name) is None:
        raise InputError(f"there is no {name} in {row!r:.60}")
    return row[name]


def text_of(document: Document) -> str:
    if isinstance(document, str):
        return document
    text, skipped = read(document)
    for what in skipped:
        warnings.warn(f"{os.fspath(document)}: skipped {what}", stacklevel=2)
    return text


def _part(chunk: Any, name: str) -> Any:
    return chunk.get(name) if isinstance(chunk, Mapping) else getattr(chunk, name, None)


def _source(chunk: Any, number: int) -> tuple[str, str] | None:
    if isinstance(chunk, str | os.PathLike):
        return str(number) if isinstance(chunk, str) else os.fspath(chunk), text_of(chunk)
    # LlamaIndex wraps a node with its score.
    chunk = _part(chunk, "node") or chunk
    texts = (text for name in TEXT if isinstance(text := _part(chunk, name), str | os.PathLike))
    ids = (given for name in ("id", "id_") if (given := _part(chunk, name)) is not None)
    text = next(texts, None)
    return None if text is None else (str(next(ids, number)), text_of(text))


def sources(given: Sources) -> list[tuple[str, str]]:
    """Each one's id and text."""
    if only := _source(given, 1):
        return [only]
    chunks = list(given) if isinstance(given, Iterable) and not isinstance(given, Mapping) else [given]
    found = []
    for number, chunk in enumerate(chunks, 1):
        if (source := _source(chunk, number)) is None:
            raise InputError(f"a source is a text, a path or a chunk with {', '.join(TEXT)}, not {chunk!r:.60}")
        found.append(source)
    return found
