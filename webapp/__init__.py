"""Blackjack for a browser and a classroom."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(config: Mapping[str, Any] | None = None) -> "Flask":
    """Build the site. Values in `config` take the place of the environment's settings."""
    # Imported here, so that `import webapp.game` loads no Flask.
    from flask import Flask

    from webapp import settings, web

    # templates/ and static/ are inside the package once installed, and beside it in a checkout.
    package = Path(__file__).parent
    root = package if (package / "templates").is_dir() else package.parent
    app = Flask(__name__, root_path=str(root))
    app.config.update(settings.load(config or {}))
    web.init_app(app)
    return app
