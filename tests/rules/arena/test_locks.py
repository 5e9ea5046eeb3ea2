"""The four kinds of lock, beyond the worked examples."""

from tests.rules.arena.ring import END, O, Ring, fighter


def test_relocking_refreshes_no_locked_action():
    ring = Ring(fighter("4 [2]", hand=["first_aid", "zap"]))
    ring.do(("locked_dark", "first_aid"), "all")
    assert "locked_draw" not in ring.offered()
    ring.do(("red", 4))
    assert ring.offered() == ["locked_draw", "end"]


def test_a_double_outlasts_the_freeing_of_its_die():
    ring = Ring(fighter("2 [2]", hand=["first_aid"]))
    ring.do(("locked_dark", "first_aid"), "all")
    assert ring.can("power", "double")
    assert not ring.cells_taking("sum")


def test_a_wizz_on_the_red_zone_stops_a_voluntary_lock():
    ring = Ring(fighter("1 2", covered=("red",)))
    ring.do(("red", 1))
    assert (ring.p.locked, ring.p.covered, ring.state.ready) == (None, (), (1,))


def test_a_die_sent_by_purple_ignores_that_wizz():
    ring = Ring(fighter("6 [1]"), fighter("2 5", covered=("red",)))
    ring.do(("purple", 6), 5, END)
    assert (ring.o.locked, ring.o.covered) == (1, ("red",))


def test_a_later_purple_mark_replaces_the_first():
    ring = Ring(fighter("6 [1]"), fighter("2 5", marked=0))
    ring.do(("purple", 6), 5)
    assert ring.o.marked == 1


def test_black_frees_the_other_die_and_erases_the_mark():
    ring = Ring(fighter(hand=["tar"], level=2), fighter("2 [5]", hand=["zap"], marked=1))
    ring.rig([6])
    ring.do(("locked_dark", "tar"), "black", 2, END)
    assert (ring.state.turn, ring.state.discard) == (O, ("tar",))
    assert (ring.o.dice, ring.o.locked, ring.o.black) == ((2, 6), 0, True)
    assert not {"locked_draw", "locked_dark", "red"} & set(ring.offered())


def test_a_black_die_ignores_purple_and_black():
    ring = Ring(fighter("6 [1]", hand=["tar"], level=2), fighter("2 {5}"))
    ring.do(("purple", 6), ("locked_dark", "tar"), "black")
    assert (ring.o.locked, ring.o.black, ring.o.marked) == (1, True, None)


def test_the_green_cell_frees_a_black_die():
    ring = Ring(fighter("4 {2}", level=1))
    ring.do(("green", 4))
    assert (ring.p.locked, ring.p.black) == (None, False)
