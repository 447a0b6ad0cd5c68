"""The process in which a student's program runs. It is no sandbox."""
