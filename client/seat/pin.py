"""The table that a seat has come to, and what it checks in a header before signing it."""

from typing import NamedTuple

from net.codec import Malformed
from net.identity import table_id
from net.ledger.entries import FORMAT, Header, Terms, read_header
from net.ledger.errors import HostViolation
from net.problem import Problem
from rules.core.library import game_info


class TablePin(NamedTuple):
    """The table that a seat has come to, by its first host."""

    host: bytes
    certificate: bytes
    deal: int

    @property
    def table(self) -> bytes:
        return table_id(*self)

    def read_proposal(self, proposed: bytes, terms: Terms | None) -> Header:
        """Raises `Malformed` unless it is this table's, on the terms that the seat was shown."""
        try:
            header = read_header(proposed)
        except HostViolation:
            raise Malformed("header") from None
        pin = TablePin(header.host, header.certificate, header.deal)
        if (header.format, header.terms, pin) != (FORMAT, terms, self):
            raise Malformed("header")
        return header


def check_playable(terms: Terms) -> None:
    """Under an earlier revision of the views, the audit would not compare them."""
    info = game_info(terms.game)
    if terms.edition > info.edition or terms.view_revision != info.view_revision:
        raise Problem("other_rules")
