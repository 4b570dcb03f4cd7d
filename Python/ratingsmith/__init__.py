"""Star ratings, badges, summaries and cards as SVG, PNG, JPEG, WebP and PDF.

Keywords are the keys of docs/options.md, with _ for -. Their types are in __init__.pyi, which the command generates.
"""

from collections.abc import Callable, Mapping

from ._errors import Error, ErrorCode, RowError, ValueTypeError
from ._image import Image
from ._results import BuildReport, Product, Report, Table
from ._tables import Placeholder, batch, build, read
from ._values import Attachments, convert_options, convert_value

__all__ = [
    "BuildReport",
    "Error",
    "ErrorCode",
    "Image",
    "Placeholder",
    "Product",
    "Report",
    "RowError",
    "Table",
    "badge",
    "batch",
    "build",
    "card",
    "comparison",
    "from_query",
    "rating",
    "read",
    "review",
    "stepper",
    "summary",
]


def _make_drawing_function(kind: str) -> Callable[..., Image]:
    def draw(value: object = None, **options: object) -> Image:
        attachments: Attachments = {}
        return Image({"kind": kind, "options": convert_options({"value": value, **options}, attachments)}, attachments)

    draw.__name__ = draw.__qualname__ = kind
    draw.__doc__ = f"Makes a {kind}. A value of None is unrated."
    return draw


rating, badge, summary, comparison, card, review, stepper = map(
    _make_drawing_function, ["rating", "badge", "summary", "comparison", "card", "review", "stepper"]
)


def from_query(kind: str, query: object) -> Image:
    """Makes an image from a request's query, under the server's limits and with no access to files."""
    if not isinstance(query, Mapping):
        raise ValueTypeError.for_value(query, "query")
    # The mappings of Flask and Django give all the values of a repeated key only through lists().
    options = convert_value(dict(query.lists()) if hasattr(query, "lists") else query, "query")
    return Image({"kind": convert_value(kind, "kind"), "options": options, "is_query": True})
