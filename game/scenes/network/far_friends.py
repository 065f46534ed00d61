"""The host's page on how a friend from beyond the local network can join."""

from game.net.address import Address
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import N_, _
from game.ui.layout import Stack

_WAYS = (
    (
        "lock",
        N_("A private network: the easiest"),
        N_(
            "You both join one private network, such as Tailscale or ZeroTier. Your friend types your "
            "address in that network, with :{port} at the end. Nothing is opened to the internet."
        ),
    ),
    (
        "export",
        N_("A forwarded port"),
        N_(
            "Host with a password. In your router, forward TCP port {port} to {host}. Your friend types "
            "your public address, with :{port} at the end. It is not encrypted, and some providers block it."
        ),
    ),
    (
        "home",
        N_("A small server that is always on"),
        N_(
            "On a rented machine, run “quadrille serve --behind-proxy” behind a TLS proxy such as nginx. "
            "Everybody types its https:// address. The settings are in the manual, in docs/server.md."
        ),
    ),
)


def draw_ways(ui: Ui, body: Stack, address: Address) -> None:
    for icon, title, text in _WAYS:
        head = Stack(body.top(32, 2))
        ui.icon(icon, head.left(22, 10).center, theme.ACCENT, 20)
        ui.text(_(title), head.rest, theme.SUBHEADING)
        ui.paragraph(_(text).format(host=address.host, port=address.port), body, theme.NOTE, gap=14)
    text = _(
        "To check, your friend opens the address in a browser. If a Quadrille page appears, the way is open."
    )
    ui.paragraph(text, body, theme.NOTE.tinted(theme.TEXT))
