"""Every frame, fact, action and file item, as bytes. A change here is a change of format.

`golden_bytes.txt` has a line for each, in hexadecimal, with `<A>`, `<B>` and `<S>` for long fields.
The handshake's are in `net/protocol`, and the questions' in `rules/core`.
"""

from pathlib import Path
from typing import get_args

import pytest

from host import save
from host.handover import ExportedTable
from host.keys import Keys
from host.settings import Settings
from net.codec import decode, encode
from net.files import record
from net.identity import Signed
from net.ledger import actions, entries
from net.protocol import frames
from net.protocol.succession import Directions, ExportedKeys, HostIdentity, Lineage

A, B, S = b"a" * 32, b"b" * 32, b"s" * 64
SIGNED = Signed(b"body", S)
WORDS = ("comet", "lantern", "otter")
TERMS = entries.Terms("pig", 2, 3, {"goal": "50"}, {"faces": 6}, 30, False, True, "agreed")
MEMBER = entries.Member("Zoé", A, B)
MOTION = actions.Motion("rekey", 1, A, B, (2, 3), 4)
OPENING = actions.Open(1, A, b"choice")
TOLD = frames.Told(SIGNED, b"update")
CHAT = frames.ChatLine(1, 2, 3.5, "Zoé", "hi", True, "Bob")
DIRECTIONS = Directions(("192.0.2.1:7272",), ())
LINEAGE = Lineage(HostIdentity(A, b"cert"), (), B)

ACTIONS = [
    actions.Answer(1, ("a", 2)),
    actions.Lapse(1),
    actions.Say("hi"),
    actions.Commit(1, A, b"backup"),
    actions.Withdraw(1),
    OPENING,
    actions.Timeout("deal"),
    actions.Vote(MOTION, 5),
    actions.Leave(1),
    actions.Return(1),
    actions.AcceptAbsence(),
    actions.AutomaticWaiver(1),
    actions.TakeHosting(A, b"cert", B, A, (B,), 1),
]
FACTS = [
    entries.Started(b"header", (S,)),
    entries.Played((A, B), True),
    entries.TimerExpired("deal", (SIGNED,)),
    entries.Skipped(1),
    entries.TakenBack(1, (SIGNED,)),
    entries.Committed(SIGNED, (1, 2)),
    entries.Withdrawn(SIGNED),
    entries.Revealed((SIGNED,)),
    entries.Drawn((A, None), B),
    entries.RoundRestarted(),
    entries.VotePassed(MOTION, (SIGNED,), (0, 1), A, (B,)),
    entries.Declared(SIGNED),
    entries.SeatTaken(1, MEMBER, S),
    entries.HandedOver(SIGNED, ((0, A),)),
    entries.SecretsDisclosed(A, (SIGNED,), True, (B,)),
]
FROM_SEAT = [
    frames.Sync(A, SIGNED, S),
    frames.HeaderSignature(S),
    frames.Fetch(1),
    frames.Act(SIGNED),
    frames.Share(1, A),
    frames.Stretch("window"),
    frames.Ready(),
    frames.DiskFull(True),
    frames.ClaimSeat(1),
    frames.Whisper("Bob", "hi"),
    frames.Point("moon"),
    frames.Follow(1),
    frames.Suggest(1, 2, "roll"),
    frames.AnnouncePlan("plan", {"n": 1}),
    frames.FetchSave(1),
    frames.ListeningAt(DIRECTIONS),
    frames.SaveStored(),
]
FROM_TABLE = [
    frames.Goodbye("paused"),
    frames.Welcome(1, 2, TERMS, 3, SIGNED, True, b"update"),
    frames.HeaderProposal(b"header"),
    frames.Events((TOLD,), True),
    frames.Status(
        players=(frames.Presence("Zoé", A, False, True, "relay", "strong", True),),
        spectators=1,
        latecomers=("Bob",),
        open_seats=(2,),
        away_seats=(3,),
        stuck="disk",
        ballots=(frames.Ballot(MOTION, (0,), (1,)),),
        skippable=(4,),
        owing=(5,),
        owed="share",
        missing=(6,),
        unready=(7,),
        no_whispers=(8,),
        alarms={"night": 1.5},
        stretched="window",
        heir=9,
    ),
    CHAT,
    frames.ChatHistory((CHAT,)),
    frames.Pointed("Zoé", "moon"),
    frames.TeammatePrompt(1, b"prompt"),
    frames.Suggested("Zoé", 1, "roll"),
    frames.PlanAnnounced("Bot", "plan", {"n": 1}),
    frames.ActionRefused(1, "refused.turn", {"n": 1}),
    frames.Rematch(1),
    frames.SaveItems((b"item",), 2),
]
SAVE_ITEMS = [
    save.TableConfig(Keys(A, B, b"cert", 42, WORDS, WORDS), 1, TERMS, 2, (A,)),
    save.Hosting({"name": "Zoé"}),
    save.Saved(SIGNED, (b"update",), (SIGNED,), {"night": 1.5}),
    save.SavedChat(CHAT, (1,)),
    save.LocalSeal(A, OPENING),
    save.Delivered(),
    save.Heir(SIGNED, DIRECTIONS, True),
]
RECORD_ITEMS = [
    record.RecordHeader(A, b"cert", 1, "Zoé", B, 2, 3),
    record.LastAddress(42, "192.0.2.1", 7272, "jade-opera-tuba", "r.example:4001", b"token", 1),
    record.Received(TOLD),
    record.Sealed(OPENING),
    record.Opened(1),
    record.Evidence(TOLD),
]
UNTAGGED = [
    actions.Action(1, 2, A, b"salt" * 4, actions.Lapse(3)),
    entries.Entry(1, A, 2, entries.Skipped(3), (4,), (B,)),
    entries.Header(2, A, b"cert", 1, TERMS, (MEMBER,), B, A),
    Settings(None, "Zoé", A, 1, {"Bot": "casual"}, 0.5, "random", "g.record", {"Bob": B}, "strong"),
    ExportedTable(ExportedKeys(42, WORDS, WORDS, LINEAGE), (A,), {"Bot": "casual"}),
]
UNIONS = {
    "action": (actions.ActionBody, ACTIONS),
    "fact": (entries.Fact, FACTS),
    "from seat": (frames.FromSeat, FROM_SEAT),
    "from table": (frames.FromTable, FROM_TABLE),
    "save": (save.Item, SAVE_ITEMS),
    "record": (record.RecordItem, RECORD_ITEMS),
}
SAMPLES = [(union, each) for union, samples in UNIONS.values() for each in samples]
SAMPLES += [(type(each), each) for each in UNTAGGED]


@pytest.fixture(scope="module")
def golden():
    text = Path(__file__).with_name("golden_bytes.txt").read_text(encoding="ascii")
    for mark, field in {"<A>": A, "<B>": B, "<S>": S}.items():
        text = text.replace(mark, field.hex())
    return {name: bytes.fromhex(packed) for name, packed in map(str.split, text.splitlines())}


@pytest.mark.parametrize(("shape", "value"), SAMPLES, ids=[type(v).__name__ for _, v in SAMPLES])
def test_the_bytes_never_change(golden, shape, value):
    packed = golden[type(value).__name__]
    assert encode(value).hex() == packed.hex()
    assert decode(packed, shape) == value


@pytest.mark.parametrize("kind", UNIONS)
def test_every_shape_has_its_bytes_and_a_tag_of_its_own(kind):
    union, samples = UNIONS[kind]
    assert {type(each) for each in samples} == set(get_args(union))
    assert len({each.__struct_config__.tag for each in samples} - {None}) == len(samples)
