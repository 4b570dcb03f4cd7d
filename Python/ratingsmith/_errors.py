"""The module's exceptions, and the errors of single rows."""

from typing import Any, Literal, TypeAlias

ErrorCode: TypeAlias = Literal[
    "unknown_option",
    "invalid_option",
    "invalid_type",
    "invalid_row",
    "ambiguous_table",
    "invalid_input",
    "file_not_found",
    "file_access_failed",
    "fetch_failed",
    "output_conflict",
    "output_locked",
    "too_many_deletions",
    "missing_library",
    "system_failure",
]


class ErrorDetails:
    """The cause and the location of an error. Whatever does not apply is None."""

    code: ErrorCode = "invalid_input"
    #: The keyword at fault.
    option: str | None = None
    file: str | None = None
    line: int | None = None
    #: The record of a table, from 1. The header is not counted.
    row: int | None = None
    #: The column's header.
    column: str | None = None


class Error(ErrorDetails, Exception):
    """Any failure. Each is also a ValueError, an OSError or a TypeError."""

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


class InputError(Error, ValueError):
    """An option, a table or a project is invalid, or a guard stopped the run."""


class SystemFailureError(Error, OSError):
    """A file, a URL or a library cannot be used."""


class MissingFileError(SystemFailureError, FileNotFoundError):
    """A file does not exist."""


class ValueTypeError(Error, TypeError):
    """A value has no exact meaning for its option or its column."""

    code = "invalid_type"

    @classmethod
    def for_value(cls, value: object, key: str) -> "ValueTypeError":
        return cls(f"{key}: this {type(value).__name__} has no exact meaning as its value", key)


class RowError(ErrorDetails, str):
    """The message of a row that failed, with its `row`, `column`, `option` and `code`."""


_CLASSES_BY_CODE: dict[ErrorCode, type[Error]] = {
    "invalid_type": ValueTypeError,
    "file_not_found": MissingFileError,
    "file_access_failed": SystemFailureError,
    "fetch_failed": SystemFailureError,
    "output_locked": SystemFailureError,
    "missing_library": SystemFailureError,
    "system_failure": SystemFailureError,
}


def parse_error(fields: dict[str, Any]) -> Error:
    error = _CLASSES_BY_CODE.get(fields["code"], InputError)(fields.pop("message"))
    vars(error).update(fields)
    return error


def parse_row_error(fields: dict[str, Any]) -> RowError:
    error = RowError(fields.pop("message"))
    vars(error).update(fields)
    return error
