"""Static files, at addresses that change with them, so that browsers may keep them for good.

The checksum is a folder in the address, as in `/static/1a2b3c4d/forms.js`. So a script's
`import "./page.js"` gets it too, and no browser mixes the scripts of two releases.
"""

import re
import zlib
from pathlib import Path
from typing import Any

from flask import Flask, Response, request

# Python would ask the system, and some Windows registries call a script plain text.
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def init_app(app: Flask) -> None:
    files = sorted(Path(app.root_path, "static").glob("*.*"))
    checksum = f"{zlib.crc32(b''.join(file.read_bytes() for file in files)):08x}"

    @app.url_defaults
    def add_checksum(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static" and app.config["STATIC_CHECKSUMS"]:
            values["filename"] = f"{checksum}/{values['filename']}"

    @app.url_value_preprocessor
    def drop_checksum(endpoint: str | None, values: dict[str, Any] | None) -> None:
        if endpoint == "static" and values:
            values["filename"] = re.sub("^[0-9a-f]{8}/", "", values["filename"])

    @app.after_request
    def describe_file(response: Response) -> Response:
        if request.endpoint == "static" and response.status_code < 400:
            file = Path(request.path)
            if file.suffix in TYPES:
                response.mimetype = TYPES[file.suffix]
            if file.parent.name == checksum:
                response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response
