/* Incursions' rules, as far as the bots use them. Sets of cards and of cities are bit masks. */

enum { CITIES = 48, SEATS = 4, COLOURS = 4, EVENTS = 5, ROLES = 7, SEGMENTS = 6, CARDS = 64 };
enum { HUNTER, WIZARD, CLERIC, SMITH, SLAYER, FENCE, NOBLE };
enum { QUIET, PEGASUS, FERVOUR, RESILIENCE, DIVINATION };
enum { PLAYING, WON_GAME, LOST_GAME };
enum { NOBODY = -1, INVASION = -1, ALL_RUNES = 15, HAND_LIMIT = 7, ACTIONS = 4 };

typedef uint64_t Set;
#define ONE(i) (1ULL << (i))
#define EVENT(e) ONE(CITIES + (e))
#define CITY_CARDS (ONE(CITIES) - 1)
#define HAS(set, i) ((set) >> (i) & 1)
#define SIZE __builtin_popcountll
#define EACH(i, set) \
    for (Set i##_left = (set), i; i##_left && (i = __builtin_ctzll(i##_left), 1); i##_left &= i##_left - 1)
#define FOR(i, count) for (int i = 0; i < (count); i++)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* As `Position`. A city's cubes are a two-bit number, with one bit in `odd` and one in `two`. */
typedef struct {
    Set hand[SEATS], odd, two, temples;
    uint8_t pawn[SEATS], runes, stored, spent, padding;
} Position;

/* The tuner fills in `map`, and mirrors this layout and `Game`'s. */
struct {
    Set roads[CITIES], of_colour[COLOURS];
    int colour[CITIES], rates[7], start, temples;
    uint8_t steps[CITIES][CITIES];
} map;

typedef struct {
    Position now;
    /* The incursion deck's layers, the bottom one first. */
    Set layer[CARDS], struck, undrawn, seed;
    int layers, seats, role[SEATS], seat_of[ROLES], actions[SEATS], ended[SEATS];
    int panic, invasions, quiet, eradicated, owing, outcome;
    /* The player deck is shuffled at the deal, so that two sets of weights meet the same cards. */
    int deck[CARDS], drawn, cards, segments, segment_end[SEGMENTS], invasion_at[SEGMENTS];
} Game;
Game game;

static Set hash(Set x) {
    x += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

static int cubes(const Position *p, int city) { return HAS(p->odd, city) + 2 * HAS(p->two, city); }
static int cubes_in(const Position *p, Set set) { return SIZE(p->odd & set) + 2 * SIZE(p->two & set); }
static int turns_left(void) { return (game.cards - game.drawn) / 2; }
static int rune_cost(int seat) { return game.role[seat] == SMITH ? 4 : 5; }
static int is_forged(const Position *p, int city) { return HAS(p->runes, map.colour[city]); }

static void set_cubes(Position *p, int city, Set count) {
    p->odd = (p->odd & ~ONE(city)) | (count & 1) << city;
    p->two = (p->two & ~ONE(city)) | (count >> 1) << city;
}

static Set near_hunter(const Position *p) {
    int hunter = game.seat_of[HUNTER];
    return hunter == NOBODY ? 0 : map.roads[p->pawn[hunter]] | ONE(p->pawn[hunter]);
}

static int is_protected(int city) {
    int slayer = game.seat_of[SLAYER];
    if (slayer != NOBODY && game.now.pawn[slayer] == city && is_forged(&game.now, city)) return 1;
    return HAS(game.eradicated, map.colour[city]) || HAS(near_hunter(&game.now), city);
}

static void add_cube(int city) {
    if (cubes_in(&game.now, map.of_colour[map.colour[city]]) == 24) game.outcome = LOST_GAME;
    set_cubes(&game.now, city, cubes(&game.now, city) + 1);
}

static void outbreak(int first) {
    int chain[CITIES] = {first}, length = 1;
    Set chained = ONE(first);
    FOR(link, length) {
        if (++game.panic >= 8) game.outcome = LOST_GAME;
        EACH(city, map.roads[chain[link]] & ~chained) {
            if (is_protected(city)) continue;
            if (cubes(&game.now, city) < 3) {
                add_cube(city);
            } else {
                chain[length++] = city;
                chained |= ONE(city);
            }
        }
    }
}

static void restack(void) {
    if (game.struck) game.layer[game.layers++] = game.struck;
    game.struck = 0;
}

/* Each Invasion ranks the cards anew, by the seed alone, whatever has been played. */
static int take_incursion_card(int from_bottom) {
    if (!game.layers) restack();
    int depth = from_bottom ? 0 : game.layers - 1, card = 0;
    Set lowest = -1;
    EACH(city, game.layer[depth]) {
        Set rank = hash(game.seed + 1000 + (2 * game.invasions + from_bottom) * CARDS + city);
        if (rank < lowest) lowest = rank, card = city;
    }
    game.layer[depth] &= ~ONE(card);
    if (!game.layer[depth]) {
        game.layers--;
        memmove(game.layer + depth, game.layer + depth + 1, sizeof(Set) * (game.layers - depth));
    }
    return card;
}

static void incursion(int count, int from_bottom) {
    int city = take_incursion_card(from_bottom), room = 3 - cubes(&game.now, city);
    game.struck |= ONE(city);
    if (is_protected(city)) return;
    FOR(cube, MIN(count, room)) add_cube(city);
    if (count > room) outbreak(city);
}

static void reach(const Position *p) {
    game.now = *p;
    if (p->runes == ALL_RUNES) game.outcome = WON_GAME;
    EACH(colour, p->runes) if (!cubes_in(p, map.of_colour[colour])) game.eradicated |= ONE(colour);
}

static void draw_player_cards(int seat) {
    game.ended[seat] = 1;
    game.actions[seat] = 0;
    FOR(each, 2) {
        int card = game.deck[game.drawn++];
        if (card == INVASION) {
            game.invasions++;
            incursion(3, 1);
            restack();
        } else {
            game.undrawn &= ~ONE(card);
            game.now.hand[seat] |= ONE(card);
        }
    }
}

static void incursion_phase(void) {
    if (game.quiet) game.quiet--;
    else FOR(each, map.rates[game.invasions]) incursion(1, 0);
}

static void deal(Set seed, int seats, int invasions) {
    Set luck = hash(seed);
    game = (Game){.seed = luck, .seats = seats, .segments = invasions, .layer = {CITY_CARDS}, .layers = 1};
    game.now.temples = ONE(map.start);
    game.undrawn = ONE(CITIES + EVENTS) - 1;
    FOR(role, ROLES) game.seat_of[role] = NOBODY;
    FOR(card, 9) incursion(3 - card / 3, 0);
    int cards[CITIES + EVENTS] = {0}, used = 0;
    FOR(card, CITIES + EVENTS) {
        int place = (luck = hash(luck)) % (card + 1);
        cards[card] = cards[place];
        cards[place] = card;
    }
    FOR(seat, seats) {
        do game.role[seat] = (luck = hash(luck)) % ROLES;
        while (game.seat_of[game.role[seat]] != NOBODY);
        game.seat_of[game.role[seat]] = seat;
        game.now.pawn[seat] = map.start;
        game.actions[seat] = ACTIONS;
        FOR(card, 6 - seats) game.now.hand[seat] |= ONE(cards[used++]);
        game.undrawn &= ~game.now.hand[seat];
    }
    int rest = CITIES + EVENTS - used;
    FOR(segment, invasions) {
        int size = rest / invasions + (segment < rest % invasions) + 1;
        int hidden = (luck = hash(luck)) % size;
        game.invasion_at[segment] = game.cards + hidden;
        FOR(place, size) game.deck[game.cards++] = place == hidden ? INVASION : cards[used++];
        game.segment_end[segment] = game.cards;
    }
}
