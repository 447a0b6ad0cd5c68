"""Classes, their students and their records, in SQLite. Knows no Flask, and is not public."""

import logging

# For whoever runs the server. A line never holds a name or a key.
log = logging.getLogger(__name__)


def log_event(code: str, is_rehearsal: bool, event: str) -> None:
    log.info("Class %s %s%s", code, event, " (rehearsal)" if is_rehearsal else "", stacklevel=2)
