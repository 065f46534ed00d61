"""How the checks of a server's messages fail."""


class Nonsense(Exception):
    """The server has said something that no Quadrille server would."""


def need(truth: object, what: str) -> None:
    if not truth:
        raise Nonsense(what)
