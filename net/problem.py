"""The one error that a link, a table or a file raises at a person."""

from typing import Any


class Problem(Exception):
    """`code` names the client's text `problem.<code>`, which `fields` fill in."""

    def __init__(self, code: str, /, **fields: Any) -> None:
        super().__init__(code, fields)
        self.code = code
        self.fields = fields
