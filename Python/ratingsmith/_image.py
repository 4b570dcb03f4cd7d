"""One image, in any format."""

import builtins
import json
from os import PathLike
from typing import Literal, TypeAlias

from ._bridge import Request, request_file, send_request
from ._values import Attachments, convert_value

Format: TypeAlias = Literal["svg", "png", "jpeg", "jpg", "webp", "pdf", "cairo-svg", "html"]


class Image:
    """An image whose options have been checked. Any file that they name is read again for each format."""

    __slots__ = ("_attachments", "_description", "_request", "_svg")

    def __init__(self, request: Request, attachments: Attachments | None = None) -> None:
        self._request = request
        self._attachments = attachments
        self._description, _, self._svg = send_request(request, attachments).partition("\n")

    @property
    def size(self) -> tuple[float, float]:
        """Its width and height at scale 1."""
        description = json.loads(self._description)
        return float(description["width"]), float(description["height"])

    @property
    def alt(self) -> str:
        """What a screen reader should say for it."""
        return str(json.loads(self._description)["alt"])

    def svg(self) -> str:
        return self._svg or self.bytes("svg").decode()

    def png(self, scale: float = 1) -> builtins.bytes:
        return self.bytes("png", scale)

    def bytes(self, format: Format, scale: float = 1) -> builtins.bytes:
        """Returns the contents of a file in `format`."""
        return request_file(self._make_request("draw", scale, "format", format), self._attachments)

    def save(self, path: str | PathLike[str], scale: float = 1) -> None:
        """Writes a file in the format of the path's extension. It is replaced whole, or not at all."""
        send_request(self._make_request("save", scale, "path", path), self._attachments)

    def _make_request(self, operation: str, scale: float, key: str, value: object) -> Request:
        members = {"operation": operation, "scale": convert_value(scale, "scale"), key: convert_value(value, key)}
        return self._request | members

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"<ratingsmith.Image: {self.alt}>"
