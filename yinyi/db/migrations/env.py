"""Alembic runs this on the connection that `db/engine/versions.py` has opened and locked."""

from alembic import context

from yinyi.db.engine.versions import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
