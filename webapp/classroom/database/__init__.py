"""The machinery under a class's records: connections, locks, syncing and migrations.

The way in is `store.Store`. docs/class-code.md says how it works.
"""

DATABASE_NAME = "classes.sqlite3"
