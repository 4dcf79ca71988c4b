"""Validation of plain values, such as those read from JSON, against annotated types."""

import re
from dataclasses import asdict
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def convert_checked(kind: Any, value: Any, name: str) -> Any:
    """Convert a plain value to the type `kind`. A ValueError names the bad field, or `name`."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        fault, _, place = str(error).replace("`", "").partition(" - at $")
        field = "".join(re.findall(r"\w+$", place)) or name
        raise ValueError(f"{field}: {fault[0].lower()}{fault[1:]}") from None


def replace_checked(settings: T, **changes: Any) -> T:
    """Return a copy of a dataclass with some fields replaced, after validating their types."""
    fields = asdict(settings) | changes  # type: ignore[call-overload]
    copy: T = convert_checked(type(settings), fields, "settings")
    return copy
