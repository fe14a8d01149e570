"""Decode a tile layer's cells, in every encoding, without inflating more than its size."""

import base64
import importlib
import io
import sys
import zlib
from array import array
from typing import Any

from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.json_node import Node

_CELL_BYTES = 4
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


def decode_cells(layer: Node, holder: Node, count: int) -> "array[int]":
    """The `count` tile ids, with their flip bits, in `holder`: the layer or one of its chunks."""
    if not isinstance(holder.content.get("data"), str):
        return holder.cells("data", count)
    text, encoding = holder.text("data"), layer.text("encoding", "csv")
    if encoding == "csv":
        return _from_csv(holder, text, count)
    if encoding != "base64":
        raise layer.error(f"unknown encoding {brief(encoding)}. Save it as CSV or Base64.")
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise layer.error("its Base64 data is damaged or cut short") from None
    size = count * _CELL_BYTES
    data = _inflate(layer, data, size + 1)
    if len(data) > size:
        raise layer.error(f"its size calls for {count:,} cells, but its data holds more")
    holder.check_count(len(data) // _CELL_BYTES, count)
    cells = array("I", data)
    if sys.byteorder == "big":
        cells.byteswap()
    return cells


def _from_csv(holder: Node, text: str, count: int) -> "array[int]":
    cells = array("I")
    for line in text.split("\n"):
        try:
            cells.extend(map(int, line.replace(",", " ").split()))
        except (ValueError, OverflowError):
            raise holder.error(f"cell {len(cells) + 1:,} of its data is not a tile id") from None
    holder.check_count(len(cells), count)
    return cells


def _inflate(layer: Node, data: bytes, most: int) -> bytes:
    compression = layer.text("compression")
    if not compression:
        return data
    if compression == "zstd":
        return _inflate_zstd(layer, data, most)
    if compression not in ("zlib", "gzip"):
        raise layer.error(f"unknown compression {brief(compression)}. Use zlib, gzip or zstd.")
    inflater = zlib.decompressobj(_GZIP_OR_ZLIB)
    try:
        inflated = inflater.decompress(data, most)
    except zlib.error:
        raise layer.error(f"its {compression} data is damaged") from None
    if len(inflated) < most and not inflater.eof:
        raise layer.error(f"its {compression} data is cut short")
    return inflated


def _inflate_zstd(layer: Node, data: bytes, most: int) -> bytes:
    zstd = _zstd_module(layer)
    try:
        with zstd.open(io.BytesIO(data), "rb") as stream:
            return bytes(stream.read(most))
    except (zstd.ZstdError, EOFError):
        raise layer.error("its zstd data is damaged or cut short") from None


def _zstd_module(layer: Node) -> Any:
    for name in ("compression.zstd", "zstandard"):  # The first comes with Python 3.14.
        try:
            return importlib.import_module(name)
        except ImportError:
            continue
    raise InvalidValueError(
        f"{layer.where} is compressed with zstd, which needs a package: pip install zstandard. "
        "Or choose another Tile Layer Format in Tiled's map properties."
    )
