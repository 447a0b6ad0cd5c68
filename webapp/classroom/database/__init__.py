"""The machinery under a class's records: connections, locks, syncing and migrations.

The way in is `store.Store`.
"""

DATABASE_NAME = "classes.sqlite3"
