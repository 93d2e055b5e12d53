"""Alembic runs this on the connection that `db/versions.py` has opened and locked."""

from alembic import context

from yinyi.db.versions import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
