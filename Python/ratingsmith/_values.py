"""Converts Python's values to JSON's. What they mean for an option is decided in OptionConverter.swift."""

import math
import os
import sys
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from numbers import Integral, Real
from typing import TypeAlias

from ._errors import ValueTypeError

#: Binary data that accompanies a request, by the name that stands for it there.
Attachments: TypeAlias = dict[str, bytes]


def convert_options(options: dict[str, object], attachments: Attachments) -> dict[str, object]:
    """Converts the values of `options` in place, and returns it."""
    for key, value in options.items():
        # A call for each of the usual values would add a thirtieth to a badge's time.
        if not ((type(value) is float or type(value) is int) and -1e15 < value < 1e15 or type(value) is str):
            options[key] = convert_value(value, key, attachments)
    return options


def convert_value(value: object, key: str, attachments: Attachments | None = None) -> object:
    """Returns a copy of `value` that JSON can hold. `key` is for errors, and bytes need `attachments`."""
    # The checks against abstract classes below are slow.
    if type(value) is int and -1e15 < value < 1e15:
        return value
    if value is None or isinstance(value, (bool, str)):
        return value
    if _is_missing(value):
        return None
    if isinstance(value, (Decimal, Real)):
        number = _convert_number(value, key)
        return {"$number": str(number)} if isinstance(number, Decimal) else number
    if isinstance(value, date):
        return value.isoformat().replace("T", " ")
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, (bytes, bytearray, memoryview)) and attachments is not None:
        return add_attachment(attachments, "bytes", bytes(value))
    if isinstance(value, (list, tuple)):
        return [convert_value(item, key, attachments) for item in value]
    if isinstance(value, Mapping):
        return {_format_name(name, key): convert_value(item, key, attachments) for name, item in value.items()}
    if (numpy := sys.modules.get("numpy")) and isinstance(value, numpy.bool_):
        return bool(value)
    raise ValueTypeError.for_value(value, key)


def add_attachment(attachments: Attachments, noun: str, data: bytes) -> str:
    """Returns the name that stands for `data`, in the request and in messages."""
    name = f"({noun} {len(attachments) + 1})"
    attachments[name] = data
    return name


def _is_missing(value: object) -> bool:
    """Whether `value` is a NaN, or pandas' NaT or NA."""
    if isinstance(value, Decimal):
        return value.is_nan()
    if isinstance(value, (Real, date)):
        return bool(value != value)
    return value is getattr(sys.modules.get("pandas"), "NA", None)


def _convert_number(value: Decimal | Real, key: str) -> int | float | Decimal:
    try:
        is_finite = math.isfinite(value)
    except OverflowError:
        is_finite = False
    if not is_finite:
        raise ValueTypeError.for_value(value, key)
    if isinstance(value, Decimal):
        return value
    if isinstance(value, Integral) or not isinstance(value, float) and value % 1 == 0:
        return int(math.floor(value))
    # The text of NumPy's float32 is its shortest decimal, such as 4.35, where its double is 4.349999904632568.
    return float(str(value)) if hasattr(value, "dtype") else float(value)


def _format_name(name: object, key: str) -> str:
    """Returns the text of a mapping's key."""
    if isinstance(name, str):
        return name
    if isinstance(name, (Decimal, Real)) and not isinstance(name, bool):
        return str(_convert_number(name, key))
    if isinstance(name, date):
        return str(convert_value(name, key))
    raise ValueTypeError.for_value(name, key)
