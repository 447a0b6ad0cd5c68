"""The refusal that the pages and the classes share."""


class Outdated(Exception):
    """A form that no longer fits how things stand, so it changes nothing.

    A message, if there is one, gives the cause.
    """
