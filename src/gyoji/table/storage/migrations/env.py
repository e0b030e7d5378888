"""Runs Alembic's migrations, inside the transaction that `database.upgrade` has opened."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
