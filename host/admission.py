"""The host's side of the handshake: a guest proves that it has a known key, or the words."""

import asyncio
import secrets
import time

from host.driver import TableDriver
from host.network import Network
from host.peers import Peer
from net import limits
from net.codec import Malformed, decode, encode
from net.problem import Problem
from net.protocol.channel import Channel
from net.protocol.handshake import Transcript, check_hello, hello, host_spake
from net.protocol.handshake_frames import (
    JoinAccepted,
    JoinRequest,
    KeyConfirmation,
    PakeReply,
    RelayAccess,
    ServerInfo,
)
from net.protocol.succession import Succession
from net.rate import TokenBucket
from net.text import normal_name, tidy_name


class Admission:
    def __init__(self, driver: TableDriver, network: Network) -> None:
        self._driver = driver
        self._keys = driver.table.config.keys
        self._relays = tuple(map(str, network.relays))
        self._invite_names_relay = network.relay is not None
        # For the whole table, since a tunnel or a relay gives every guest the same address.
        self._guesses = TokenBucket(1 / limits.WRONG_CODE_SECONDS, limits.WRONG_CODES)
        self.succession: Succession = self._keys.lineage.succession

    async def introduce(self, channel: Channel) -> Transcript:
        """Exchanges versions, and says which table this is and who hosts it now."""
        theirs = await channel.receive()
        channel.send(hello())
        check_hello(theirs)
        keys, config = self._keys, self._driver.table.config
        game = config.dealt_after, config.deal
        info = ServerInfo(keys.origin, self.succession, *game, keys.number, secrets.token_bytes(32))
        channel.send(encode(info))
        return Transcript(keys.certificate, theirs, hello(), info)

    async def identify(self, channel: Channel, transcript: Transcript) -> tuple[Peer, JoinAccepted]:
        """Who is asking, and the answer to send if the table has a place for them."""
        request: JoinRequest = decode(await channel.receive(), JoinRequest)
        is_known = self._driver.table.knows(request.key)
        # A name that an earlier release let in keeps its seat.
        name = normal_name(request.name) if is_known else tidy_name(request.name)
        if not transcript.is_signed(request) or name != request.name:
            raise Malformed("join request")
        if request.spake is not None:
            watching, proof = await self._check_code(channel, transcript, request, request.spake)
        elif is_known:
            watching, proof = request.watching, None
        else:
            raise Problem("unknown_key")
        if self._driver.table.config.deal != transcript.info.deal:
            raise Problem("slept")
        token = None if watching else self._keys.private_token(request.key)
        access = RelayAccess(self._keys.locator, self._relays, self._invite_names_relay, token)
        return Peer(request.key, request.name, watching), JoinAccepted(proof, watching, access)

    async def _check_code(
        self, channel: Channel, transcript: Transcript, request: JoinRequest, message: bytes
    ) -> tuple[bool, bytes]:
        """Whether it may only watch, and our proof. It proves first, so each guess is counted."""
        if not self._guesses.take(time.monotonic()):
            raise Problem("too_many_tries")
        (for_players, players_key), (for_spectators, spectators_key) = [
            await asyncio.to_thread(host_spake, invite.secret, transcript.table, message)
            for invite in self._keys.invites
        ]
        channel.send(encode(PakeReply((for_players, for_spectators))))
        confirmation: KeyConfirmation = decode(await channel.receive(), KeyConfirmation)
        roles = (players_key, request.watching), (spectators_key, True)
        for (shared, watching), proof in zip(roles, confirmation.proofs, strict=True):
            if transcript.proves(proof, "guest", shared, request):
                self._guesses.give_back()
                return watching, transcript.proof("host", shared, request)
        raise Problem("wrong_code")
