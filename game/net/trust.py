"""The certificates that this system trusts."""

import ssl
from pathlib import Path

_SYSTEM_FILES = (
    Path("/etc/ssl/certs/ca-certificates.crt"),
    Path("/etc/pki/tls/certs/ca-bundle.crt"),
    Path("/etc/ssl/ca-bundle.pem"),
    Path("/etc/ssl/cert.pem"),
)


def system_context() -> ssl.SSLContext:
    """In a bundle, and in python.org's Python for macOS, OpenSSL's own idea of their place is wrong."""
    own = ssl.get_default_verify_paths()
    found = None if own.cafile or own.capath else next(filter(Path.is_file, _SYSTEM_FILES), None)
    return ssl.create_default_context(cafile=found)
