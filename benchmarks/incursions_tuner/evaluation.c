/* The bots' evaluation: `odds.py`, and `risk.py`, `runes.py` and `evaluation.py` of `bots/`. */

enum { SPAN = 10, MOST_TURNS = 10 };
static const float WON = 1e6;
Weights w;

typedef struct {
    Set temples;
    uint8_t to_temple[CITIES], steps[CITIES][CITIES];
    float remoteness;
} Distances;

static const Distances *distances(Set temples) {
    static Distances cache[256];
    Distances *d = &cache[temples * 0x9e3779b97f4a7c15 >> 56];
    if (d->temples == temples) return d;
    d->temples = temples;
    d->remoteness = 0;
    memset(d->to_temple, SPAN, CITIES);
    EACH(temple, temples) FOR(to, CITIES) d->to_temple[to] = MIN(d->to_temple[to], map.steps[temple][to]);
    FOR(from, CITIES) {
        d->remoteness += d->to_temple[from] / (float)CITIES;
        FOR(to, CITIES) {
            uint8_t express = d->to_temple[from] + 1 + d->to_temple[to];
            d->steps[from][to] = MIN(map.steps[from][to], express);
        }
    }
    return d;
}

/* The chance that the next Invasion comes in this end of turn, counted from 0. */
static float invasion_in(int turn) {
    int from = game.drawn, card = game.drawn + 2 * turn;
    FOR(segment, game.segments) {
        int end = game.segment_end[segment];
        if (game.invasion_at[segment] >= game.drawn)
            return MAX(0, MIN(end, card + 2) - MAX(from, card)) / (float)(end - from);
        from = MAX(from, end);
    }
    return 0;
}

static float invasion_within(int turns) {
    float chance = 0;
    FOR(turn, MIN(turns, turns_left())) chance += invasion_in(turn);
    return chance;
}

static void add_top_cards(int cards, float weight, float *draws) {
    for (int depth = game.layers - 1; depth >= 0 && cards > 0; depth--) {
        int size = SIZE(game.layer[depth]);
        EACH(city, game.layer[depth]) draws[city] += weight * MIN(1, cards / (float)size);
        cards -= size;
    }
}

static void add_expected_draws(int turns, float *draws) {
    turns = MIN(turns, turns_left());
    FOR(before, turns + 1) {
        float chance = before < turns ? invasion_in(before) : 1 - invasion_within(turns);
        if (chance < 1e-6) continue;
        int early = before * map.rates[game.invasions];
        int late = (turns - before) * map.rates[MIN(game.invasions + 1, 6)];
        float again = MIN(1.5f, late / (float)(SIZE(game.struck) + early + 1));
        EACH(city, game.struck) draws[city] += chance * again;
        add_top_cards(early, chance * (1 + again), draws);
    }
}

/* What `Evaluator` works out once for a view, and `RuneWork` for a mover. */
static struct {
    float time_left, horizon, urgency, event[EVENTS], now[CITIES][4], later[CITIES][4];
    float exposure[SPAN], wait[COLOURS][5], meeting[SEATS][SEATS][SPAN][SPAN];
    int in_deck[COLOURS], reach[SEATS];
    Set version;
} view;

static void prepare_cube_costs(void) {
    const Position *p = &game.now;
    float now[CITIES] = {0}, soon[CITIES] = {0}, late[CITIES] = {0};
    if (!game.quiet && game.owing) add_top_cards(map.rates[game.invasions], 1, now);
    if (!game.quiet && !game.owing) add_expected_draws(1, now);
    add_expected_draws(4, soon);
    add_expected_draws(MOST_TURNS, late);
    Set bottom = game.layers ? game.layer[0] : 0;
    float invasions = MIN(game.segments - game.invasions, turns_left() / 4.f);
    float fear = powf(w.panic_fear, (game.panic - 2) / 3.f);
    EACH(c, p->odd | p->two) {
        Set around = map.roads[c];
        float spread = w.chain * SIZE(around & p->odd & p->two) + w.spill_cubes * cubes_in(p, around);
        float harm = fear * (1 + spread + w.spill * SIZE(around));
        float invaded = HAS(bottom, c) ? invasions / SIZE(bottom) : 0;
        float at_once[] = {w.now1 * now[c], w.now2 * now[c], w.now3 * now[c] * harm};
        float later[] = {
            w.soon1 * soon[c] + w.late1 * late[c] + w.any1 * view.horizon + w.bottom * invaded,
            w.soon2 * soon[c] + w.late2 * late[c] + w.any2 * view.horizon,
            (w.soon3 * soon[c] + w.late3 * late[c] + w.any3 * view.horizon) * harm,
        };
        FOR(cube, 3) {
            view.now[c][cube + 1] = view.now[c][cube] + at_once[cube];
            view.later[c][cube + 1] = view.later[c][cube] + later[cube];
        }
    }
    FOR(steps, SPAN) view.exposure[steps] = 1 - w.guard * powf(w.fading, steps);
}

static void prepare_meetings(int mover) {
    int unended = 0, today[SEATS], has_noble = game.seat_of[NOBLE] != NOBODY;
    FOR(seat, game.seats) unended += !game.ended[seat];
    int days = turns_left() < unended ? 0 : (turns_left() - unended) / game.seats + 1;
    FOR(seat, game.seats) {
        today[seat] = seat == mover ? 0 : game.actions[seat];
        view.reach[seat] = game.actions[seat] + ACTIONS * days;
    }
    FOR(a, game.seats) FOR(b, game.seats) FOR(one, SPAN) FOR(other, SPAN) {
        float cost = w.share + w.step * (one + other) + w.farther * MAX(one, other);
        if (has_noble) cost = MIN(cost, w.share + w.noble_step * MIN(one, other) + w.summons);
        else if (one > view.reach[a] || other > view.reach[b]) cost = 999;
        int can_arrive = one <= today[a] && other <= today[b];
        if (can_arrive && one + other < today[a] + today[b]) cost *= w.today;
        view.meeting[a][b][one][other] = cost;
    }
}

static void prepare(int mover) {
    int turns = turns_left();
    view.version++;
    view.time_left = turns / 25.f;
    view.horizon = MIN(1, turns / w.horizon);
    view.urgency = w.urgency * powf(w.haste, .5f - view.time_left);
    float events[] = {
        w.quiet, w.pegasus, w.fervour * view.time_left, w.resilience * view.time_left, w.divination};
    FOR(event, EVENTS) view.event[event] = view.horizon * events[event];
    FOR(colour, COLOURS) {
        view.in_deck[colour] = SIZE(game.undrawn & map.of_colour[colour]);
        int left = turns ? view.in_deck[colour] : 0;
        float wait = w.draw + w.scarcity / (left / (float)game.seats + w.scarce0);
        FOR(card, 5) view.wait[colour][card] = card < left ? MIN(w.hopeless, wait) : w.hopeless;
    }
    prepare_cube_costs();
    prepare_meetings(mover);
}

static float imminent(const Position *p) {
    float cost = 0;
    EACH(city, (p->odd | p->two) & ~near_hunter(p)) cost += view.now[city][cubes(p, city)];
    return cost;
}

static float cube_risk(const Position *p, const Distances *d) {
    if (!turns_left() && !game.owing) return 0;
    float cost = 0;
    Set safe = near_hunter(p);
    EACH(city, p->odd | p->two) {
        int count = cubes(p, city), nearest = SPAN;
        FOR(seat, game.seats) nearest = MIN(nearest, d->steps[p->pawn[seat]][city]);
        float later = view.later[city][count] * view.exposure[nearest];
        cost += HAS(safe, city) ? w.warded * later : later + view.now[city][count];
    }
    FOR(colour, COLOURS) {
        float placed = cubes_in(p, map.of_colour[colour]), over = MAX(0, placed - w.crowd);
        cost += w.crowding * over * over;
        if (HAS(p->runes, colour)) cost -= w.eradication * view.time_left / (1 + placed);
    }
    return cost;
}

static float collector_effort(const Position *p, const Distances *d, int colour, int seat) {
    int here = p->pawn[seat], to_temple = d->to_temple[here];
    int missing = rune_cost(seat) - SIZE(p->hand[seat] & map.of_colour[colour]);
    if (missing <= 0) return w.trip * to_temple + w.hopeless * (to_temple >= view.reach[seat]);
    float cheapest[5], effort = w.unready + w.early_trip * to_temple;
    memcpy(cheapest, view.wait[colour], sizeof cheapest);
    FOR(holder, game.seats) {
        Set held = holder == seat ? 0 : p->hand[holder] & map.of_colour[colour];
        int there = p->pawn[holder];
        EACH(card, held) {
            float way = view.meeting[seat][holder][d->steps[card][here]][d->steps[card][there]];
            if (holder == game.seat_of[FENCE])
                way = MIN(way, w.fence_share + w.fence_step * d->steps[here][there] / SIZE(held));
            FOR(place, missing) {
                float lower = MIN(way, cheapest[place]);
                way = MAX(way, cheapest[place]);
                cheapest[place] = lower;
            }
        }
    }
    FOR(place, missing) effort += cheapest[place];
    return effort;
}

/* All of the score that does not depend on the cubes. */
static float assets_less_work(const Position *p, const Distances *d) {
    float value = -w.remoteness * view.time_left * d->remoteness, work = -w.forged * SIZE(p->runes);
    Set held = (Set)p->stored << CITIES;
    FOR(seat, game.seats) {
        int size = SIZE(p->hand[seat]);
        held |= p->hand[seat];
        value += w.card * SIZE(p->hand[seat] & CITY_CARDS) - w.overload * MAX(0, size - HAND_LIMIT);
        value -= w.tight * view.horizon * MAX(0, size + 2 - HAND_LIMIT);
    }
    EACH(event, held >> CITIES) value += view.event[event];
    EACH(colour, ALL_RUNES & ~p->runes) {
        int spare = SIZE(held & map.of_colour[colour]) + view.in_deck[colour] - 5;
        float odds = 1e-37;
        FOR(seat, game.seats) odds += expf(-collector_effort(p, d, colour, seat) / w.rivalry);
        work -= w.rivalry * logf(odds);
        value -= w.no_slack * expf(-MAX(spare, -2) / w.slack_scale);
    }
    return value - view.urgency * work;
}

static Set key_of(Position p, Set salt) {
    Set words[sizeof p / sizeof(Set)];
    memcpy(words, &p, sizeof p);
    FOR(word, (int)(sizeof p / sizeof(Set))) salt = (salt ^ salt >> 29) * 0xbf58476d1ce4e5b9 + words[word];
    return hash(salt);
}

static float score(const Position *p) {
    static struct { Set key; float value; } cache[4096];
    if (p->runes == ALL_RUNES) return WON;
    const Distances *d = distances(p->temples);
    Position cubeless = *p;
    cubeless.odd = cubeless.two = 0;
    Set key = key_of(cubeless, view.version);
    if (cache[key % 4096].key != key) {
        cache[key % 4096].key = key;
        cache[key % 4096].value = assets_less_work(p, d);
    }
    return cache[key % 4096].value - cube_risk(p, d);
}

/* For the tuner's check against Python, once it has filled in `game` and `w`. */
float score_now(int mover) {
    prepare(mover);
    return score(&game.now);
}
