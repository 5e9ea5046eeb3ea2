"""How much a peer or a file may ask of this machine. Each is well above real use."""

from typing import Final

KIB: Final = 1024
MIB: Final = 1024 * KIB

GUEST_FRAME: Final = 8 * KIB
HOST_FRAME: Final = 2 * MIB
# Of one list or map, and of lists and maps within each other.
BREADTH: Final = 10_000
DEPTH: Final = 32

# Past these, a peer's frames are read more slowly.
FRAMES_A_SECOND: Final = 500
FRAME_BURST: Final = 4000
CHAT_A_SECOND: Final = 1
CHAT_BURST: Final = 10

HANDSHAKES: Final = 64
HANDSHAKE_SECONDS: Final = 10
# With no byte from it for this long, a peer is dropped. TCP can stretch a 3 s stall to 7 s.
SILENT_HOST_SECONDS: Final = 9
SILENT_GUEST_SECONDS: Final = 15
WRONG_CODES: Final = 10
WRONG_CODE_SECONDS: Final = 10
SPECTATORS: Final = 64
QUEUED_BYTES: Final = MIB
# A newcomer gives up after this many, since a false host gets one guess at the words from each.
CODE_TRIES: Final = 3
HANDOVERS: Final = 64
# The addresses that a new host may give.
DIRECTIONS: Final = 4

SEATS: Final = 16
NAME: Final = 20
CHAT: Final = 400
FILE: Final = 256 * MIB
FILE_ITEM: Final = 4 * MIB
