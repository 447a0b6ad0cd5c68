"""Classes, their students and their records, in SQLite. Knows no Flask, and is not public."""
