"""Classes, their students and their records, in SQLite. Knows no Flask, and is not public."""

import logging

# For whoever runs the server. A line never holds a name or a key.
log = logging.getLogger(__name__)
