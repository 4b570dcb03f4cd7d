"""What `read`, `batch` and `build` return. Responses.swift writes their fields."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ._errors import RowError, parse_row_error


@dataclass(frozen=True)
class Product:
    """One row of a table, or the reviews of one product. Whatever is not known is None."""

    name: str
    title: str | None
    value: float | None
    max: float
    count: int | None
    distribution: dict[float, int] | None


class Table(list[Product]):
    """The products of a table. `notes` says which columns were used, and which rows were left out."""

    def __init__(self, products: Iterable[Product] = (), notes: Iterable[str] = ()) -> None:
        super().__init__(products)
        self.notes = list(notes)


@dataclass(frozen=True)
class Report:
    """What a batch read and wrote. A row that failed is in `errors`, and the others were still drawn."""

    rows: int
    failed: int
    unrated: int
    written: int
    unchanged: int
    pruned: int
    stale: list[str]
    notes: list[str]
    errors: list[RowError]
    #: The deleted cards of reviews that are no longer public.
    withdrawn: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class BuildReport:
    """What a build did, or what a check found that it would do."""

    #: By the directory's path from the project's.
    directories: dict[str, Report]
    #: The number of deleted images of outputs that left the project.
    removed: int
    #: The number of deleted cards of reviews that are no longer public.
    withdrawn: int
    #: The paths of the index and the lock file, if they changed.
    changed_records: list[str]
    #: Whether no row failed.
    is_complete: bool
    #: Whether any file was written or deleted, or for a check, would be.
    has_changes: bool


def parse_product(fields: dict[str, Any]) -> Product:
    distribution = dict(fields["distribution"]) if "distribution" in fields else None
    return Product(fields["name"], fields.get("title"), fields["value"], fields["max"], fields["count"], distribution)


def parse_report(fields: dict[str, Any]) -> Report:
    return Report(**fields | {"errors": [parse_row_error(error) for error in fields["errors"]]})


def parse_build_report(fields: dict[str, Any]) -> BuildReport:
    directories = {path: parse_report(report) for path, report in fields["directories"].items()}
    return BuildReport(**fields | {"directories": directories})
