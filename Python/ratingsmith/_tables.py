"""The long calls, which read tables."""

from collections.abc import Iterable, Iterator
from os import PathLike
from typing import Any, NewType

from ._bridge import Progress, Request, run_job
from ._results import BuildReport, Report, Table, parse_build_report, parse_product, parse_report
from ._rows import is_frame, serialize_rows
from ._values import Attachments, add_attachment, convert_options, convert_value

#: Marks a text such as "{style}" as a choice that comes from a column, for type checkers.
Placeholder = NewType("Placeholder", str)


def read(table: object, *, progress: Progress | None = None, **options: object) -> Table:
    """Reads the ratings of a table, or of a list of tables, as a batch would. `progress` receives bytes."""
    result = _run_table_job({"operation": "read"}, table, options, progress)
    return Table(map(parse_product, result["products"]), result["notes"])


def batch(table: object, output: object, *, progress: Progress | None = None, **options: object) -> Report:
    """Draws an image for each product of a table, or of a list of tables. `progress` receives products."""
    request = {"operation": "batch", "output": convert_value(output, "output")}
    return parse_report(_run_table_job(request, table, options, progress))


def build(
    path: str | PathLike[str] = "ratingsmith.yaml",
    *,
    outputs: str | Iterable[str] = (),
    check: bool = False,
    force: bool = False,
    overwrite: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> BuildReport:
    """Builds the project in the file or directory `path`, or only its `outputs`. `progress` receives products.

    If an input fails, its outputs stay as they were, and its error is raised after the other outputs are built.
    """
    names = [outputs] if isinstance(outputs, str) else list(outputs)
    arguments = {"path": path, "outputs": names, "check": check, "force": force, "overwrite": overwrite, "jobs": jobs}
    request = {key: convert_value(value, key) for key, value in arguments.items()}
    return parse_build_report(run_job({"operation": "build", **request}, {}, progress))


def _run_table_job(
    request: Request, table: object, options: dict[str, object], progress: Progress | None
) -> dict[str, Any]:
    attachments: Attachments = {}
    locations = [_convert_table(item, "table", attachments) for item in _list_tables(table)]
    if options.get("join") is not None:
        options["join"] = _convert_table(options["join"], "join", attachments)
    request = request | {"tables": locations, "options": convert_options(options, attachments)}
    return run_job(request, attachments, progress)


def _list_tables(table: object) -> Iterable[object]:
    """A list holds tables if its first element is one, and otherwise rows."""
    if isinstance(table, (list, tuple)) and table:
        first = table[0]
        if isinstance(first, (str, PathLike, list, Iterator)) or is_frame(first, "pandas") or is_frame(first, "polars"):
            return table
    return [table]


def _convert_table(table: object, key: str, attachments: Attachments) -> object:
    """Returns the table's path or URL, or the name of its attachment."""
    if isinstance(table, (str, PathLike)):
        return convert_value(table, key)
    return add_attachment(attachments, "rows", serialize_rows(table, key, attachments))
