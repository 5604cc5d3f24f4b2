"""Serves the static files from memory, so that an upgrade cannot change them under a server."""

import hashlib
from pathlib import PurePath

from flask import Flask, Response, abort

from webapp.support import paths

# Flask would ask the system, and the Windows registry may say that a script is plain text.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def install(app: Flask) -> None:
    files = {
        path.relative_to(paths.STATIC).as_posix(): path.read_bytes()
        for path in sorted(paths.STATIC.rglob("*.*"))
    }
    # Each address contains this hash, so caches never go stale.
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:10]

    @app.get(f"/static/{version}/<path:filename>")
    def static(filename: str) -> Response:
        if filename not in files:
            abort(404)
        return Response(
            files[filename], mimetype=TYPES.get(PurePath(filename).suffix, "text/plain")
        )
