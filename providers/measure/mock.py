"""A loopback proxy and endpoint. It hands the providers of Azure and Vault a made-up token, and
refuses all else at once."""
from __future__ import annotations

import base64
import json
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from .settings import NIL_ID

# The proxy answers for these names itself; it never opens a connection.
ANSWERED = (
    "login.microsoftonline.com",
    "management.azure.com",
    "graph.microsoft.com",
    "graph.windows.net",
    "*.googleapis.com",
)


def _token() -> dict[str, Any]:
    claims = {
        "oid": NIL_ID,
        "tid": NIL_ID,
        "appid": NIL_ID,
        "sub": NIL_ID,
        "ver": "1.0",
        "idtyp": "app",
    }
    parts = [
        base64.urlsafe_b64encode(json.dumps(part).encode()).decode().rstrip("=")
        for part in ({}, claims, {})
    ]
    return {
        "access_token": ".".join(parts),
        "token_type": "Bearer",
        "expires_in": "86400",
        "expires_on": "4102444800",
        "not_before": "0",
        "resource": "",
    }


def start(home: Path) -> str:
    """Serves until the program ends, and returns the address. Its certificate is home/mock.pem."""
    subprocess.run(
        [
            "openssl",
            "req",
            "-x509",
            "-newkey",
            "ec",
            "-pkeyopt",
            "ec_paramgen_curve:P-256",
            "-nodes",
            "-subj",
            "/CN=mock",
            "-addext",
            "subjectAltName=" + ",".join("DNS:" + n for n in ANSWERED),
            "-keyout",
            home / "mock.key",
            "-out",
            home / "mock.pem",
        ],
        check=True,
        capture_output=True,
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(home / "mock.pem", home / "mock.key")

    class Handler(BaseHTTPRequestHandler):
        def do_CONNECT(self) -> None:
            self.send_response(200)
            self.end_headers()
            try:
                with context.wrap_socket(self.connection, server_side=True) as inner:
                    Handler(inner, self.client_address, self.server)
            except OSError:
                pass

        def do_GET(self) -> None:
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status = 400
            reply: dict[str, Any] = {"__type": "ResourceNotFoundException", "message": "offline"}
            if "/oauth2/" in self.path:
                status, reply = 200, _token()
            elif "/auth/token/" in self.path:
                status, reply = 200, {"auth": {"client_token": "dummy"}, "data": {"id": "dummy"}}
            elif "/servicePrincipals?" in self.path:
                status, reply = 200, {
                    "value": [{"objectType": "ServicePrincipal", "objectId": NIL_ID, "id": NIL_ID}]
                }
            body = json.dumps(reply).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_PUT = do_HEAD = do_GET

        def log_message(self, format: str, *args: Any) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"127.0.0.1:{server.server_port}"
