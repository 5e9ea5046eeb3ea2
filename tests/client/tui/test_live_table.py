"""The full screen at a real table, over loopback."""

from contextlib import AsyncExitStack

from client.tui.table import show_table
from tests.client.guest.tables import in_a_loop, until
from tests.client.session.sessions import hosting, joining, offered, ready
from tests.client.terminal import terminal


async def choose(screen, words):
    """Types the words to filter the menu, and takes what is left."""
    await screen.type(words)
    await screen.press("enter")


@in_a_loop
async def test_the_terms_are_read_in_the_lobby_and_again_before_the_first_move():
    async with (
        hosting("arena", 2, whispers=False) as host,
        terminal(show_table(host, "en")) as screen,
    ):
        assert "No whispers." in screen.text
        async with joining(host):
            await screen.wait_for("I am ready")
            assert "Ready, Host?" in screen.lines[0] and "No whispers." in screen.text
            await screen.press("enter")
            await screen.until(lambda: "No whispers." not in screen.text)
            await screen.press("escape")
            await choose(screen, "fairness")
            await screen.press("end")
            assert "No whispers." in screen.text


@in_a_loop
async def test_cosmics_first_window_waits_for_everyone_to_be_ready():
    async with (
        hosting("cosmic", 3, bots=["random"]) as host,
        joining(host),
        terminal(show_table(host, "en")) as screen,
    ):
        await screen.wait_for("I am ready")
        await screen.press("enter")
        await screen.wait_for("Waiting for Guest to be ready")
        assert "Waiting for Guest" in screen.lines[0] and "Hold on" not in screen.text


@in_a_loop
async def test_a_latecomer_takes_a_bots_seat_from_the_screen():
    async with hosting("dalek", 3, bots=["random"]) as host, joining(host) as guest:
        await ready(host, guest)
        async with joining(host, "Late") as late, terminal(show_table(late, "en")) as screen:
            await screen.wait_for("Take the seat of Bot 1")
            assert "The game starts when" not in screen.text and "watching" not in screen.text
            await choose(screen, "seat of bot")
            await until(lambda: "Late" in host.snapshot.names)


@in_a_loop
async def test_a_host_who_quits_by_handing_over_stays_until_it_is_accepted():
    async with AsyncExitStack() as stack:
        host = await stack.enter_async_context(hosting("dalek", 2))
        guest = await stack.enter_async_context(joining(host))
        await ready(host, guest)
        screen = await stack.enter_async_context(terminal(show_table(host, "en")))
        await screen.press("c-c")
        assert "Pause the game for everyone" in screen.text and "and play on" not in screen.text
        await choose(screen, "hand")
        await choose(screen, "yes")
        await until(lambda: "accept_hosting" in offered(guest))
        assert not screen.task.done()
        guest.run("accept_hosting")
        await screen.ended()
        assert host.has_handed_over
