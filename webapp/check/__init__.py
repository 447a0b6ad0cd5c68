"""Holding a student's program against its handout, on their own computer.

`classic` and `rounds` say what is expected, `runner` runs the program in a `child` process,
`compare` finds the first difference, and `report` and `summary` word the result.
"""
