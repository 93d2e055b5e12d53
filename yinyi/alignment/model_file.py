"""The file format of every model: a NumPy `.npz` archive of named arrays, with a kind and a version. No pickle."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yinyi.documents.atomic import replacing
from yinyi.errors import InputError

Arrays = Mapping[str, NDArray[Any]]


def save_model(path: Path, kind: str, version: int, arrays: Arrays) -> None:
    contents: dict[str, Any] = {"kind": np.array(kind), "version": np.array(version), **arrays}
    with replacing(path) as file:
        np.savez_compressed(file, allow_pickle=False, **contents)


@contextmanager
def _opened(path: Path) -> Iterator[Arrays]:
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(path.read_bytes()), allow_pickle=False) as archive:
            yield archive
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError) as error:
        raise InputError(f"{path}: not a yinyi model, or a damaged one") from error


def kind_of_model(path: Path) -> str:
    with _opened(path) as archive:
        return str(archive["kind"])


def load_model(path: Path, kind: str, version: int) -> Arrays:
    """The arrays of a model of this kind, written in format `version` or an earlier one."""
    with _opened(path) as archive:
        arrays = dict(archive)
        found_kind, found_version = str(arrays.pop("kind")), int(arrays.pop("version"))
    if found_kind != kind:
        raise InputError(f"{path}: a model of kind {found_kind}, where one of kind {kind} is needed")
    if found_version > version:
        raise InputError(f"{path}: written by a newer yinyi (format {found_version}); upgrade to read it")
    return arrays


def nested(prefix: str, arrays: Arrays) -> Arrays:
    """The arrays of one part of a model, named so that several parts share a file."""
    return {f"{prefix}/{name}": array for name, array in arrays.items()}


def section(prefix: str, arrays: Arrays) -> Arrays:
    """The inverse of `nested`."""
    return {name.removeprefix(f"{prefix}/"): array for name, array in arrays.items() if name.startswith(f"{prefix}/")}
