"""What every template can use, and static addresses that change with the file."""

import zlib
from pathlib import Path

from flask import Flask, request

from webapp.game import wording
from webapp.game.notation import write_cards
from webapp.game.typed import printable
from webapp.web.narration import narrate


def percent(share: float, places: int = 1) -> str:
    return f"{share:.{places}%}"


def init_app(app: Flask) -> None:
    versions = {
        path.name: f"{zlib.crc32(path.read_bytes()):08x}"
        for path in Path(app.root_path, "static").glob("*.*")
    }

    def static_url(name: str) -> str:
        return f"{request.script_root}/static/{name}?v={versions[name]}"

    def typed(field: str) -> str:
        return printable(request.values.get(field, ""))

    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = jinja.keep_trailing_newline = True
    jinja.globals.update(wording=wording, static_url=static_url, typed=typed, narrate=narrate)
    # Jinja's own chained view of the globals is slow to copy, which each render and import does.
    jinja.make_globals = lambda d: {**jinja.globals, **(d or {})}  # type: ignore[method-assign]
    jinja.filters.update(codes=write_cards, percent=percent, thousands="{:,}".format)
