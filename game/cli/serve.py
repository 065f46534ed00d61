"""`quadrille serve`. The window's start-up imports this, so the server itself is imported only to run it."""

import argparse
import sys
from pathlib import Path


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lan", action="store_true", help="listen on every network, not only on this machine"
    )
    parser.add_argument(
        "--port", type=_port, metavar="P", help="the port (default: 8888; 0 takes any free one)"
    )
    parser.add_argument("--password", default="", metavar="TEXT", help="what players must give to join")
    parser.add_argument("--cert", type=Path, metavar="FILE", help="a PEM certificate chain, to serve wss://")
    parser.add_argument("--key", type=Path, metavar="FILE", help="the certificate's PEM key")
    parser.add_argument(
        "--behind-proxy",
        action="store_true",
        help="take players' addresses from a local proxy's X-Forwarded-For",
    )


def run(args: argparse.Namespace) -> int:
    """Also reads `data_dir`, `host`, `no_discovery` and `seed`."""
    from game.net.address import DEFAULT_PORT
    from game.server.server import Config
    from game.server.terminal import serve_in_terminal
    from game.storage.store import default_folder

    if args.lan and args.host:
        print("Give either --lan or --host, not both.", file=sys.stderr)
        return 2
    if (args.cert is None) != (args.key is None):
        print("--cert and --key go together.", file=sys.stderr)
        return 2
    config = Config(
        folder=(args.data_dir or default_folder()).absolute(),
        host=None if args.lan else (args.host or "").strip(" []") or "127.0.0.1",
        port=DEFAULT_PORT if args.port is None else args.port,
        password=args.password,
        certificate=(args.cert, args.key) if args.cert else None,
        discovery=not args.no_discovery,
        seed=args.seed,
        behind_proxy=args.behind_proxy,
    )
    return serve_in_terminal(config)
