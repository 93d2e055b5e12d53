"""The first schema."""

import importlib
import importlib.util

from alembic import op

from yinyi.db.schema import metadata

revision = "0001"
down_revision = None


def upgrade() -> None:
    if importlib.util.find_spec("yinyi.db.crawl_schema"):
        importlib.import_module("yinyi.db.crawl_schema")
    metadata.create_all(op.get_bind())
    op.execute("INSERT INTO clock (id, at) VALUES (1, 0)")
