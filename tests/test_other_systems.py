"""What Windows, macOS and a bundle need, as far as any system can show it."""

import asyncio
import shutil
import ssl
import subprocess
import sys

import pytest

from game import cli
from game.net import trust
from game.server.event_loop import accept_next


def windows_error(number):
    error = OSError("from Windows")
    error.winerror = number
    return error


def test_a_client_that_hangs_up_while_being_accepted_is_skipped_and_other_errors_are_not():
    errors = [windows_error(10038), None, windows_error(10054), windows_error(64)]

    async def accept():
        if error := errors.pop():
            raise error
        return "a client"

    assert asyncio.run(accept_next(accept)) == "a client"
    with pytest.raises(OSError, match="from Windows"):
        asyncio.run(accept_next(accept))


@pytest.mark.skipif(not shutil.which("openssl"), reason="makes a certificate with openssl")
def test_the_systems_certificates_are_found_when_openssl_looks_in_the_wrong_place(tmp_path, monkeypatch):
    make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=ours -keyout key.pem -out roots.pem"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setattr(trust, "_SYSTEM_FILES", (tmp_path / "absent.pem", tmp_path / "roots.pem"))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "absent"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "absent"))
    context = trust.system_context()
    assert [root["subject"] for root in context.get_ca_certs()] == [((("commonName", "ours"),),)]
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)


def test_the_command_line_works_without_standard_streams(tmp_path, monkeypatch):
    (tmp_path / "game.txt").write_text("h8 i9")
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert cli.main(["convert", str(tmp_path / "game.txt"), "--to", "sgf"]) == 0
    assert cli.main(["convert", "-", "--to", "sgf", "--data-dir", str(tmp_path)]) == 1
    assert not (tmp_path / "errors.log").exists()
