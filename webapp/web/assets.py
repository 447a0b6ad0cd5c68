"""Static files: addresses that change with the file, so that browsers may keep those for good."""

import zlib
from pathlib import Path

from flask import Flask, Response, request

# Python would ask the system, and some Windows registries call a script plain text.
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def init_app(app: Flask) -> None:
    checksums = {
        path.name: f"{zlib.crc32(path.read_bytes()):08x}"
        for path in Path(app.root_path, "static").glob("*.*")
    }

    @app.template_global()
    def static_url(name: str) -> str:
        version = f"?v={checksums[name]}" if app.config["STATIC_CHECKSUMS"] else ""
        return f"{request.script_root}/static/{name}{version}"

    @app.after_request
    def describe_file(response: Response) -> Response:
        if request.endpoint == "static" and response.status_code < 400:
            file = Path(request.path)
            if file.suffix in TYPES:
                response.mimetype = TYPES[file.suffix]
            if request.args.get("v", "") == checksums.get(file.name):
                response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response
