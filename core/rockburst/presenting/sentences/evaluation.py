"""Sentences about training, scoring and studies."""

from collections.abc import Callable
from typing import Any

STYLES: dict[str, Callable[[Any], str]] = {}
SENTENCES: dict[str, str] = {}
