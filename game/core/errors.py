"""Refusals carry a code; only the screens turn codes into words."""


class Refusal(Exception):
    """Something that a player or a file asked for is not allowed."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}" if self.detail else self.code


def need(truth: object, what: str) -> None:
    """For checking what another program has sent."""
    if not truth:
        raise Refusal("impossible", what)
