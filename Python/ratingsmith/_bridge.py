"""Exchanges JSON objects with the shared library. Request.swift describes them."""

import ctypes
import itertools
import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

from ._errors import Error, InputError, parse_error
from ._values import Attachments

Request: TypeAlias = dict[str, object]
#: Receives the amount of work done and its total.
Progress: TypeAlias = Callable[[int, int], object]


def _load_library() -> ctypes.CDLL:
    # An installer puts the wheel's lib directory at the top of the environment, at any depth above the module.
    candidates = (directory / "lib/libratingsmith.so" for directory in Path(__file__).absolute().parents)
    path = next((candidate for candidate in candidates if candidate.exists()), None)
    if path is None:
        raise ImportError("lib/libratingsmith.so is missing. Install the module from its wheel.")
    library = ctypes.CDLL(str(path))
    library.ratingsmith_call.restype = ctypes.c_char_p
    library.ratingsmith_free.argtypes = [ctypes.c_void_p]
    library.ratingsmith_start(os.fsencode(path))
    return library


_library = _load_library()
_encode_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_job_ids = itertools.count(1)


def send_request(request: Request, attachments: Attachments | None = None) -> str:
    """Returns the response's text, or raises its error."""
    payload = None
    if attachments:
        request = {**request, "attachments": {name: len(data) for name, data in attachments.items()}}
        payload = b"".join(attachments.values())
    try:
        encoded = _encode_json(request).encode()
    except UnicodeEncodeError as error:
        raise InputError(f"a text is not valid Unicode: {error.reason}") from None
    response: str = _library.ratingsmith_call(encoded, payload).decode()
    if response.startswith('{"error"'):
        raise parse_error(json.loads(response)["error"])
    return response


def request_file(request: Request, attachments: Attachments | None) -> bytes:
    """Returns the bytes of the file that the response points to."""
    file = json.loads(send_request(request, attachments))
    try:
        return ctypes.string_at(file["address"], file["length"])
    finally:
        _library.ratingsmith_free(file["address"])


def run_job(request: Request, attachments: Attachments, progress: Progress | None) -> dict[str, Any]:
    """Runs a long operation and returns its result. Any exception on this thread, such as Ctrl-C, cancels it."""
    job_id = next(_job_ids)
    reported = (0, 0)
    try:
        send_request({**request, "job": job_id}, attachments)
        while True:
            status = json.loads(send_request({"operation": "wait", "job": job_id}))
            if progress and status["total"] and (status["done"], status["total"]) != reported:
                reported = status["done"], status["total"]
                progress(*reported)
            if "result" in status:
                break
    except BaseException:
        with suppress(Error):
            send_request({"operation": "cancel", "job": job_id})
        raise
    result: dict[str, Any] = status["result"]
    if "error" in result:
        raise parse_error(result["error"])
    return result
