"""The one place that reads files, and the one that writes them."""

import codecs
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from surefoot._base.errors import FileError, InvalidValueError, brief
from surefoot._formats.limits import MAX_FILE_BYTES
from surefoot._formats.other_formats import refuse_other_binary

FilePath = str | os.PathLike[str]

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"PK\x03\x04": "a spreadsheet or zip archive. Save it as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "an Office document. Save it as CSV or plain text",
    b"\x1f\x8b": "a gzip archive. Unpack it first",
    b"{\\rtf": "rich text. Save it as plain text",
}
_PROJECT_MARKS = (".git", ".hg", "pyproject.toml")
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]{0,60}encoding=["']([\w.-]{1,30})["']""")


def as_path(path: object) -> Path:
    """`path` as a Path, refusing what cannot be one."""
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str) or not text or "\0" in text:
        raise FileError(f"expected the path of a file, not {brief(path)}")
    return Path(text)


def folders_above(path: Path) -> Iterator[Path]:
    """The folder of a file, and those above it as far as the root of its project."""
    for folder in Path(os.path.abspath(path)).parents:
        yield folder
        if any(os.path.exists(folder / mark) for mark in _PROJECT_MARKS):
            return


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put the name of the file in front of any error that does not have one yet."""
    try:
        yield
    except FileError:
        raise
    except InvalidValueError as error:
        joint = ", " if str(error).startswith("line ") else ": "
        raise FileError(f"{place}{joint}{error}") from None


def read_text(path: FilePath) -> str:
    """The text of a file, however it was saved, with "\\n" ending each line."""
    path = as_path(path)
    data = read_bytes(path)
    with naming(path):
        text = _decode(data)
    # Some editors add a second byte-order mark, and DOS tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path) -> bytes:
    """The content of a regular file that is within the size limit."""
    try:
        status = path.stat()
        _refuse_irregular(path, status)
        _refuse_large(path, status.st_size)
        return path.read_bytes()
    except FileNotFoundError:
        raise FileError(f"{path}: no such file{_similar_file(path)}") from None
    except (OSError, UnicodeError) as error:
        raise FileError(f"{path}: cannot be read: {_cause(error)}") from None


def write_atomically(path: FilePath, data: bytes | str) -> None:
    """Replace the file whole or not at all. It keeps its permissions, and links keep working."""
    path = as_path(path)
    try:
        _replace(path, data.encode() if isinstance(data, str) else data)
    except FileNotFoundError:
        raise FileError(f"{path}: cannot be written: its folder does not exist") from None
    except (OSError, UnicodeError) as error:
        raise FileError(f"{path}: cannot be written: {_cause(error)}") from None


def check_writable(path: FilePath) -> None:
    """Refuse, before any long work, a path that `write_atomically` would refuse after it."""
    path = as_path(path)
    with suppress(OSError, UnicodeError):  # Writing will explain anything rarer.
        if not path.parent.is_dir():
            raise FileError(f"{path}: cannot be written: its folder does not exist")
        _refuse_irregular(path, path.stat())


def write_text(path: FilePath, text: str) -> None:
    """Write a file that Surefoot must be able to read again."""
    _refuse_large(as_path(path), len(text.encode(errors="replace")))
    write_atomically(path, text)


def _replace(path: Path, data: bytes) -> None:
    target = Path(os.path.realpath(path))
    mode = None
    with suppress(FileNotFoundError):
        status = path.stat()
        _refuse_irregular(path, status)
        mode = stat.S_IMODE(status.st_mode)
        if not os.access(target, os.W_OK):
            raise FileError(f"{path}: cannot be written: it is read-only")
    draft = target.with_name(f".surefoot-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _refuse_irregular(path: Path, status: os.stat_result) -> None:
    if stat.S_ISDIR(status.st_mode):
        raise FileError(f"{path}: this is a folder. Name a file in it.")
    if not stat.S_ISREG(status.st_mode):  # Opening a pipe could wait for ever.
        raise FileError(f"{path}: this is a pipe or a device, not a file")


def _refuse_large(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise FileError(f"{path}: {size:,} bytes is past the limit of {MAX_FILE_BYTES:,} a file")


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _similar_file(path: Path) -> str:
    import difflib  # Slow to import, and only needed on the way to an error.

    with suppress(OSError):
        for name in difflib.get_close_matches(path.name, os.listdir(path.parent), 1, 0.8):
            if name != path.name:
                return f". Did you mean {name!r}?"
    return ""


def _decode(data: bytes) -> str:
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InvalidValueError(f"this is not a text file but {kind}.")
    refuse_other_binary(data)
    encoding = _wide_encoding(data)
    try:
        text = data.decode(encoding) if encoding else _decode_narrow(data)
    except UnicodeError:
        raise InvalidValueError(f"the text is {encoding}, but damaged or cut short") from None
    if "\0" in text:
        raise InvalidValueError("this is not a text file: it holds zero bytes")
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each ASCII character.
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) * 2 > len(odd) and 0 not in even:
        return "utf-16-le"
    if even.count(0) * 2 > len(even) and 0 not in odd:
        return "utf-16-be"
    return None


def _decode_narrow(data: bytes) -> str:
    declared = _DECLARED_ENCODING.match(data)
    for encoding in ("utf-8", *([declared[1].decode()] if declared else []), "cp1252"):
        with suppress(UnicodeError, LookupError):
            return data.decode(encoding)
    return data.decode("latin-1")
