"""Sentences about models and their training."""

from collections.abc import Callable
from typing import Any

STYLES: dict[str, Callable[[Any], str]] = {}
SENTENCES: dict[str, str] = {}
