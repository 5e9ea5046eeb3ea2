"""Prompts and updates are signed and stored as these bytes, so no rename may change them."""

import msgpack
import pytest

from net.codec import encode
from net.ledger.live_checks import read_update
from rules.core.flow import Alarm, Countdown, Outcome
from rules.core.observation import SeatPrompt
from rules.core.questions import Choice, Form, Menu, Nested, Number, Pick, Prompt, Several, Text
from rules.core.seat_update import SeatUpdate
from rules.core.take_back import TakeBackOffer

ABOUT = {"n": 1}
INNER = {"a": Number("k", 0, 1)}
QUESTIONS = [
    (Choice("k", ("a", 1, True, ("b", 2)), ABOUT),
     "84a46b696e64a663686f696365a36b6579a16ba76f7074696f6e7394a16101c392a16202a561626f757481a16e"
     "01"),
    (Pick("k", (1, 1), 0, 2),
     "85a46b696e64a47069636ba36b6579a16ba76f7074696f6e73920101a56c6561737400a46d6f737402"),
    (Pick("k", (1, 2), 1, 2, True, ABOUT),
     "87a46b696e64a47069636ba36b6579a16ba76f7074696f6e73920102a56c6561737401a46d6f737402a76f7264"
     "65726564c3a561626f757481a16e01"),
    (Number("k", 1, 3, ABOUT),
     "85a46b696e64a66e756d626572a36b6579a16ba36c6f7701a46869676803a561626f757481a16e01"),
    (Text("k"),
     "82a46b696e64a474657874a36b6579a16b"),
    (Text("k", 9, ABOUT),
     "84a46b696e64a474657874a36b6579a16ba76c6f6e6765737409a561626f757481a16e01"),
    (Menu("k", INNER | {"b": None}, ABOUT),
     "84a46b696e64a46d656e75a36b6579a16ba86272616e6368657382a16184a46b696e64a66e756d626572a36b65"
     "79a16ba36c6f7700a46869676801a162c0a561626f757481a16e01"),
    (Several("k", INNER | {"b": None}, ABOUT),
     "84a46b696e64a77365766572616ca36b6579a16ba86272616e6368657382a16184a46b696e64a66e756d626572"
     "a36b6579a16ba36c6f7700a46869676801a162c0a561626f757481a16e01"),
    (Form("k", INNER, ABOUT),
     "84a46b696e64a4666f726da36b6579a16ba66669656c647381a16184a46b696e64a66e756d626572a36b6579a1"
     "6ba36c6f7700a46869676801a561626f757481a16e01"),
]  # fmt: skip
FIRST_FORMAT = SeatUpdate(
    b"s",
    events=({"kind": "e"},),
    view={"v": 1},
    prompts=(
        SeatPrompt(1, Prompt(Text("k")), sealed=True),
        SeatPrompt(-1, Prompt(Text("k"), True, "d", True, "w"), gathered=True),
    ),
    awaited=(0,),
    timers=(Countdown("c", 0.5, 9, True), Alarm("a", "03:00", "UTC", 1, "once")),
    outcome=Outcome((0,), "r", ABOUT),
)
SECOND_FORMAT = SeatUpdate(
    b"s",
    prompts=(SeatPrompt(2, Prompt(Text("k"), then=Text("j")), gathered=True, timer="c"),),
    take_back=TakeBackOffer(None, (1,)),
)
UPDATES = [
    (SeatUpdate(b"s"),
     "81a473616c74c40173"),
    (FIRST_FORMAT,
     "87a473616c74c40173a66576656e74739181a46b696e64a165a47669657781a17601a770726f6d7074739283a2"
     "696401a670726f6d707481a87175657374696f6e82a46b696e64a474657874a36b6579a16ba67365616c6564c3"
     "83a26964ffa670726f6d707485a87175657374696f6e82a46b696e64a474657874a36b6579a16ba86f7074696f"
     "6e616cc3a764656661756c74a164a9736b69707061626c65c3a677696e646f77a177a86761746865726564c3a7"
     "617761697465649100a674696d6572739285a46b696e64a9636f756e74646f776ea46e616d65a163a77365636f"
     "6e6473cb3fe0000000000000a77374726574636809ac616d6f6e675f70656f706c65c386a46b696e64a5616c61"
     "726da46e616d65a161a474696d65a530333a3030a47a6f6e65a3555443a46c65616401a66d6973736564a46f6e"
     "6365a76f7574636f6d6583a777696e6e6572739100a6726561736f6ea172a561626f757481a16e01"),
    (SECOND_FORMAT,
     "83a473616c74c40173a770726f6d7074739184a2696402a670726f6d707482a87175657374696f6e82a46b696e"
     "64a474657874a36b6579a16ba47468656e82a46b696e64a474657874a36b6579a16aa86761746865726564c3a5"
     "74696d6572a163a974616b655f6261636b82a77265667573616cc0a66f74686572739101"),
    (SeatUpdate(b"s", take_back=TakeBackOffer("why")),
     "82a473616c74c40173a974616b655f6261636b81a77265667573616ca3776879"),
]  # fmt: skip


@pytest.mark.parametrize(("question", "golden"), QUESTIONS, ids=lambda each: type(each).__name__)
def test_a_question(question, golden):
    assert encode(question) == bytes.fromhex(golden)
    update = {"salt": b"", "prompts": [{"id": 1, "prompt": {"question": None}}]}
    update["prompts"][0]["prompt"]["question"] = msgpack.unpackb(bytes.fromhex(golden))
    (posed,) = read_update(msgpack.packb(update), SeatUpdate).prompts
    assert type(posed.prompt.question) is type(question)
    assert encode(posed.prompt.question) == bytes.fromhex(golden)


def test_every_shape_of_question_is_pinned():
    assert {type(question) for question, _ in QUESTIONS} == set(Nested.__args__)


@pytest.mark.parametrize(("update", "golden"), UPDATES, ids=range(len(UPDATES)))
def test_an_update(update, golden):
    assert encode(update) == bytes.fromhex(golden)
    assert read_update(bytes.fromhex(golden), SeatUpdate) == update
