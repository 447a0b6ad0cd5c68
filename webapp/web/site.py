"""The present site's chance and time."""

from flask import current_app

from webapp.sources import Sources


def sources() -> Sources:
    found: Sources = current_app.config["SOURCES"]
    return found
