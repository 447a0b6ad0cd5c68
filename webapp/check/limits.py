"""How much a check allows."""

SECONDS = 5.0
SECONDS_TO_START = 10.0  # For Python itself, before the program's own time begins.
PRINTED_BYTES = 50_000  # From one answer or call to the next.

COPIED_FILES = 200
BYTES_A_FILE = 1_000_000
COPIED_BYTES = 10_000_000
