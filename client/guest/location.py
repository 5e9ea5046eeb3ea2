"""What a guest knows of where its table is."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from client.guest.connection import Connection, Route
from net.files.record import LastAddress
from net.protocol.handshake_frames import RelayAccess
from net.protocol.succession import Directions, Endorsement, ExportedKeys, latest_endorsement
from net.reach import relay, relay_tokens
from net.reach.invites import Address, Invite, valid_addresses


@dataclass(frozen=True)
class TableLocation:
    number: int
    addresses: tuple[Address, ...] = ()
    relays: tuple[Address, ...] = ()
    locator: tuple[str, ...] = ()
    private_token: bytes | None = None
    # How many handovers are known of. A host that shows fewer is a former one.
    handovers: int = 0

    @classmethod
    def of_invite(cls, invite: Invite, own_relay: Address | None = None) -> Self:
        addresses = (invite.address,) if invite.address else ()
        if not invite.locator:
            return cls(invite.number, addresses)
        relays = [invite.relay] if invite.relay else [own_relay, relay.default_relay()]
        return cls(invite.number, addresses, _distinct(relays), invite.locator)

    @classmethod
    def of_record(cls, last: LastAddress) -> Self:
        addresses = valid_addresses([str(Address(last.host, last.port))] if last.host else [])
        relays, locator = valid_addresses(last.relay.split()), tuple(last.locator.split())
        return cls(last.number, addresses, relays, locator, last.token or None, last.handovers)

    @classmethod
    def of_new_host(cls, exported: ExportedKeys, guest_key: bytes | None = None) -> Self:
        """As the host who has just handed the table over knows it."""
        lineage = exported.lineage
        locator = relay_tokens.locator_from(lineage.relay_secret)
        token = relay_tokens.private_token(lineage.relay_secret, guest_key) if guest_key else None
        location = cls(exported.number, locator=locator, private_token=token)
        return location.handed_over(latest_endorsement(lineage.origin, lineage.succession))

    def for_record(self) -> LastAddress:
        host, port = self.addresses[0] if self.addresses else ("", 0)
        return LastAddress(
            self.number,
            host,
            port,
            locator=" ".join(self.locator),
            relay=" ".join(map(str, self.relays)),
            token=self.private_token or b"",
            handovers=self.handovers,
        )

    @property
    def is_on_this_machine(self) -> bool:
        return bool(self.addresses) and all(each.is_loopback for each in self.addresses)

    @property
    def direct_routes(self) -> list[Route]:
        return [Route(address) for address in self.addresses]

    @property
    def private_routes(self) -> list[Route]:
        token = self.private_token
        return [Route(address, token) for address in self.relays] if token else []

    @property
    def public_routes(self) -> list[Route]:
        token = relay_tokens.public_token(self.number, self.locator)
        return [Route(address, token) for address in self.relays] if self.locator else []

    def entered_by(self, connection: Connection, access: RelayAccess) -> Self:
        """As the host that has just let us in tells it."""
        known = self.handed_over(connection.endorsement)
        route = connection.route
        return replace(
            known,
            addresses=known.addresses if route.is_relayed else (route.address,),
            relays=valid_addresses(access.relays),
            locator=access.locator,
            private_token=access.token,
        )

    def moving_to(self, directions: Directions) -> Self:
        """Either host may answer, until the old one says that the new one has the table."""
        addresses = *self.addresses[:1], *valid_addresses(directions.addresses)
        relays = *self.relays[:1], *valid_addresses(directions.relays)
        return replace(self, addresses=_distinct(addresses), relays=_distinct(relays))

    def handed_over(self, endorsement: Endorsement) -> Self:
        """With the new host's directions, unless `endorsement` is old news."""
        if endorsement.index < self.handovers:
            return self
        directions = endorsement.directions
        return replace(
            self,
            addresses=valid_addresses(directions.addresses),
            relays=valid_addresses(directions.relays),
            handovers=endorsement.index + 1,
        )


def _distinct(addresses: Iterable[Address | None]) -> tuple[Address, ...]:
    return tuple(dict.fromkeys(filter(None, addresses)))
