/* The bots' moves and their beam search: `moves.py` and `planner.py`. */

enum { WIDEST = 64, TEMPLE_SITES = 3 };

typedef struct {
    Position result;
    float score;
    int has_steps;
} Plan;

/* The best plans offered so far, the best first. */
static struct {
    Plan plan[WIDEST + 1];
    int size, width;
    Set notable, version;
} beam;

static void offer(Position p) {
    static Set seen[16384];
    Set key = key_of(p, beam.version);
    if (seen[key % 16384] == key) return;
    seen[key % 16384] = key;
    Plan plan = {p, score(&p), 1};
    if (beam.size == beam.width && plan.score <= beam.plan[beam.size - 1].score) return;
    int place = beam.size < beam.width ? beam.size++ : beam.size - 1;
    for (; place && beam.plan[place - 1].score < plan.score; place--) beam.plan[place] = beam.plan[place - 1];
    beam.plan[place] = plan;
}

static void offer_move(Position p, int pawn, int city) {
    p.pawn[pawn] = city;
    if (game.role[pawn] == SLAYER && is_forged(&p, city)) set_cubes(&p, city, 0);
    offer(p);
}

static Position without(Position p, int seat, Set cards) {
    p.hand[seat] &= ~cards;
    return p;
}

static Position shared(Position p, int card, int giver, int taker) {
    p.hand[taker] |= ONE(card);
    return without(p, giver, ONE(card));
}

static Position with_temple(Position p, int city) {
    p.temples |= ONE(city);
    return p;
}

static int holds(const Position *p, int seat, int event) {
    return (p->hand[seat] & EVENT(event)) || (game.role[seat] == WIZARD && HAS(p->stored, event));
}

static Position after_playing(Position p, int seat, int event) {
    if (p.hand[seat] & EVENT(event)) p.spent |= ONE(event);
    p.stored &= ~ONE(event);
    return without(p, seat, EVENT(event));
}

static Set best_sites(Set temples) {
    const Distances *d = distances(temples);
    int saved[CITIES] = {0};
    Set sites = 0;
    FOR(site, CITIES) FOR(city, CITIES) saved[site] += MAX(0, d->to_temple[city] - d->steps[site][city]);
    FOR(each, TEMPLE_SITES) {
        int best = 0;
        FOR(site, CITIES) if (saved[site] > saved[best]) best = site;
        sites |= ONE(best);
        saved[best] = -1;
    }
    return sites;
}

static void offer_events(Position p, int seat) {
    if (holds(&p, seat, PEGASUS)) {
        Position paid = after_playing(p, seat, PEGASUS);
        FOR(pawn, game.seats) EACH(city, beam.notable & ~ONE(p.pawn[pawn])) offer_move(paid, pawn, city);
    }
    if (holds(&p, seat, FERVOUR) && SIZE(p.temples) < map.temples) {
        Set sites = best_sites(p.temples);
        FOR(pawn, game.seats) sites |= ONE(p.pawn[pawn]);
        EACH(city, sites & ~p.temples) offer(with_temple(after_playing(p, seat, FERVOUR), city));
    }
}

static Set one_step_from(const Position *p, int here) {
    return map.roads[here] | (HAS(p->temples, here) ? p->temples & ~ONE(here) : 0);
}

static Set far_from(const Position *p, int here) {
    return beam.notable & ~one_step_from(p, here) & ~ONE(here);
}

static void offer_travels(Position p, int seat, int pawn) {
    int here = p.pawn[pawn];
    EACH(city, one_step_from(&p, here)) offer_move(p, pawn, city);
    EACH(city, far_from(&p, here) & p.hand[seat]) offer_move(without(p, seat, ONE(city)), pawn, city);
    if (pawn == seat && HAS(p.hand[seat], here))
        EACH(city, far_from(&p, here)) offer_move(without(p, seat, ONE(here)), pawn, city);
}

static void offer_forges(Position p, int seat) {
    int slayer = game.seat_of[SLAYER];
    EACH(colour, ALL_RUNES & ~p.runes) {
        Set cards = p.hand[seat] & map.of_colour[colour];
        if (SIZE(cards) < rune_cost(seat)) continue;
        while (SIZE(cards) > rune_cost(seat)) cards &= cards - 1;
        Position forged = without(p, seat, cards);
        forged.runes |= ONE(colour);
        if (slayer == NOBODY) offer(forged);
        else offer_move(forged, slayer, p.pawn[slayer]);
    }
}

static void offer_shares(Position p, int seat) {
    int here = p.pawn[seat];
    Set gifts = p.hand[seat] & (game.role[seat] == FENCE ? CITY_CARDS : ONE(here));
    FOR(other, game.seats) {
        if (other == seat || p.pawn[other] != here || SIZE(p.hand[other]) > HAND_LIMIT) continue;
        EACH(card, gifts) offer(shared(p, card, seat, other));
        if (HAS(p.hand[other], here)) offer(shared(p, here, other, seat));
    }
}

static void offer_pilgrimages(Position p, int seat) {
    Plan cheapest = {.score = -WON};
    EACH(card, p.hand[seat] & CITY_CARDS) {
        Position paid = without(p, seat, ONE(card));
        if (score(&paid) > cheapest.score) cheapest = (Plan){paid, score(&paid), 1};
    }
    if (cheapest.has_steps) EACH(city, far_from(&p, p.pawn[seat])) offer_move(cheapest.result, seat, city);
}

static void offer_actions(Position p, int seat) {
    int here = p.pawn[seat], role = game.role[seat];
    if (HAS(p.temples, here)) offer_forges(p, seat);
    else if (SIZE(p.temples) < map.temples && (role == CLERIC || HAS(p.hand[seat], here)))
        offer(with_temple(role == CLERIC ? p : without(p, seat, ONE(here)), here));
    if (cubes(&p, here)) {
        Position fought = p;
        set_cubes(&fought, here, role == SLAYER || is_forged(&p, here) ? 0 : cubes(&p, here) - 1);
        offer(fought);
    }
    offer_travels(p, seat, seat);
    offer_shares(p, seat);
    if (role == CLERIC && HAS(p.temples, here)) offer_pilgrimages(p, seat);
    if (role == NOBLE) FOR(pawn, game.seats) {
        FOR(other, game.seats) if (p.pawn[other] != p.pawn[pawn]) offer_move(p, pawn, p.pawn[other]);
        if (pawn != seat) offer_travels(p, seat, pawn);
    }
    if (role == WIZARD) EACH(event, p.spent) {
        Position recalled = p;
        recalled.spent &= ~ONE(event);
        recalled.stored |= ONE(event);
        offer(recalled);
    }
}

static void empty_beam(int seat, int width) {
    prepare(seat);
    beam.size = 0;
    beam.width = width;
    beam.version = hash(beam.version);
    beam.notable = game.now.temples | game.now.two;
    FOR(each, game.seats) beam.notable |= ONE(game.now.pawn[each]) | (game.now.hand[each] & CITY_CARDS);
}

static Plan best_plan(int seat, int width) {
    empty_beam(seat, width);
    offer(game.now);
    beam.plan[0].has_steps = 0;
    Plan best = beam.plan[0], parents[WIDEST + 1];
    for (int left = game.actions[seat]; beam.size; left--) {
        Plan leader = beam.plan[0];
        offer_events(leader.result, seat);
        if (beam.plan[beam.size - 1].score > leader.score) beam.plan[beam.size++] = leader;
        if (beam.plan[0].score > best.score + .01f) best = beam.plan[0];
        if (!left || best.score == WON) break;
        int count = beam.size;
        memcpy(parents, beam.plan, count * sizeof(Plan));
        beam.size = 0;
        FOR(parent, count) offer_actions(parents[parent].result, seat);
    }
    return best;
}
