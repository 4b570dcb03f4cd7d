"""Serialises rows that are in memory to a format that the library reads. It never imports pandas or Polars."""

import io
import json
import sys
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import Any, Protocol, TypeAlias, cast
from uuid import UUID

from ._errors import InputError, ValueTypeError
from ._values import Attachments, convert_value

# Ctrl-C is handled only between calls into C, so rows are serialised in chunks.
_CHUNK_ROW_COUNT = 20_000
# One missing cell makes a frame store integers as floats, and the id 101 must not become 101.0. So whole floats are
# written as integers, up to the size at which a float no longer identifies one.
_LARGEST_EXACT_INTEGER = 2**53


class DataFrame(Protocol):
    """A pandas or Polars frame."""

    @property
    def columns(self) -> Any: ...


Rows: TypeAlias = Iterable[Mapping[str, Any]] | DataFrame


def is_frame(value: object, module_name: str) -> bool:
    module = sys.modules.get(module_name)
    return module is not None and isinstance(value, module.DataFrame)


def serialize_rows(rows: object, key: str, attachments: Attachments) -> bytes:
    """Returns CSV for a frame, and JSON for mappings. `key` is for errors. `attachments` receives cells of bytes."""
    output = io.BytesIO()
    try:
        if is_frame(rows, "pandas"):
            _write_pandas_frame(rows, output, attachments)
        elif is_frame(rows, "polars"):
            _write_polars_frame(rows, output, attachments)
        elif isinstance(rows, Iterable) and not isinstance(rows, (Mapping, bytes, bytearray, memoryview)):
            _write_mappings(rows, output, attachments)
        else:
            raise ValueTypeError(
                f"{key}: expected a path, a URL, a frame or an iterable of mappings, got {type(rows).__name__}", key
            )
    except UnicodeEncodeError as error:
        raise InputError(f"{key}: a cell is not valid Unicode: {error.reason}", key) from None
    return output.getvalue()


def _write_pandas_frame(frame: Any, output: io.BytesIO, attachments: Attachments) -> None:
    # A named index is a column that set_index or groupby moved. Any other only numbers the rows.
    named_levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(named_levels) if named_levels else frame.copy(deep=False)
    frame.columns = [" ".join(map(str, name)).strip() if isinstance(name, tuple) else name for name in frame.columns]
    infer_type = sys.modules["pandas"].api.types.infer_dtype
    if any(
        column.dtype == object and infer_type(column) in ("bytes", "mixed", "mixed-integer")
        for _, column in frame.items()
    ):
        headers = list(frame.columns)
        records = (dict(zip(headers, row, strict=True)) for row in frame.itertuples(index=False, name=None))
        return _write_mappings(records, output, attachments)
    for index, (_, column) in enumerate(list(frame.items())):
        if (
            column.dtype.kind == "f"
            and ((column % 1 == 0) & (column.abs() < _LARGEST_EXACT_INTEGER) | column.isna()).all()
        ):
            frame.isetitem(index, column.astype("Int64"))
    frame.to_csv(output, index=False)


def _write_polars_frame(frame: Any, output: io.BytesIO, attachments: Attachments) -> None:
    polars = sys.modules["polars"]
    if any(dtype.is_nested() or dtype in (polars.Binary, polars.Object, polars.Duration) for dtype in frame.dtypes):
        return _write_mappings(frame.iter_rows(named=True), output, attachments)
    frame = frame.with_columns(polars.selectors.float().fill_nan(None))
    integer_columns = [
        column.cast(polars.Int64)
        for column in frame.get_columns()
        if column.dtype.is_float() and ((column.floor() == column) & (column.abs() < _LARGEST_EXACT_INTEGER)).all()
    ]
    frame.with_columns(integer_columns).write_csv(output)


def _write_mappings(rows: Iterable[object], output: io.BytesIO, attachments: Attachments) -> None:
    def convert_cell(value: object) -> object:
        if type(value) is date:
            return value.isoformat()
        if isinstance(value, Decimal) and value.is_finite():
            return int(value) if value == value.to_integral_value() else float(value)
        if isinstance(value, UUID):
            return str(value)
        return convert_value(value, "a cell", attachments)

    encode_json = json.JSONEncoder(
        ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=convert_cell
    ).encode
    # A generator may yield one dictionary repeatedly with new values, so each row is copied as it arrives.
    iterator = map(_copy_row, rows)
    row_count = 0
    output.write(b"[")
    while chunk := list(islice(iterator, _CHUNK_ROW_COUNT)):
        try:
            text = encode_json(chunk)
        except (TypeError, ValueError):
            _check_cells(chunk, row_count + 1, encode_json)
            raise
        output.write((b"," if row_count else b"") + text[1:-1].encode())
        row_count += len(chunk)
    output.write(b"]")


def _copy_row(row: object) -> dict[object, object]:
    if type(row) is not dict:
        # sqlite3.Row has keys() without being a Mapping.
        if not hasattr(row, "keys"):
            raise ValueTypeError(f"table: expected a mapping for each row, got {type(row).__name__}", "table")
        row = dict(cast(Mapping[object, object], row))
    return {header: _convert_float(cell) if isinstance(cell, float) else cell for header, cell in row.items()}


def _convert_float(cell: float) -> float | None:
    if cell.is_integer() and abs(cell) < _LARGEST_EXACT_INTEGER:
        return int(cell)
    return cell if cell == cell else None


def _check_cells(rows: list[dict[object, object]], first_number: int, encode_json: Callable[[object], str]) -> None:
    """Raises an error with the row and the column of the first cell that cannot be encoded."""
    for number, row in enumerate(rows, first_number):
        for header, cell in row.items():
            try:
                encode_json({header: cell})
            except (TypeError, ValueError):
                error = ValueTypeError(
                    f'row {number}, column "{header}": this {type(cell).__name__} has no exact meaning as a cell'
                )
                error.row, error.column = number, str(header)
                raise error from None
