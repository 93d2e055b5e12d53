"""Exports, for the page's download button."""

from dataclasses import dataclass

from flask import Response
from sqlalchemy import Engine

from yinyi.review.fields import Fields


@dataclass(frozen=True, slots=True)
class ExportChoice:
    name: str
    extension: str
    description: str


def export_choices() -> list[ExportChoice]:
    return []


def download(engine: Engine, request: Fields) -> Response:
    raise NotImplementedError
