/* A game among strong bots: `cards.py` and `team.py`. Here a plan is played in one go. */

#include <math.h>
#include <stdint.h>
#include <string.h>

/* Written by the tuner: the struct `Weights`, with the fields of its Python namesake. */
#include "weights.h"

#include "rules.c"
#include "evaluation.c"
#include "search.c"

int wide_beam, quick_beam;

static float worst_discarded(int *worst) {
    float most = -1;
    EACH(city, game.struck) {
        float harm = cubes(&game.now, city) + w.res_roads * SIZE(map.roads[city]);
        if (HAS(game.eradicated, map.colour[city])) harm = 0;
        if (harm > most) most = harm, *worst = city;
    }
    return most;
}

static void divine(void) {
    int cards[6], count = 0;
    do cards[count++] = take_incursion_card(0);
    while (count < 6 && game.layers);
    for (int harm = 3; harm >= -1; harm--) FOR(place, count) {
        int city = cards[place];
        if (harm == (is_protected(city) ? -1 : cubes(&game.now, city))) game.layer[game.layers++] = ONE(city);
    }
}

static void play_event(int seat, int event) {
    int worst = 0;
    worst_discarded(&worst);
    game.now = after_playing(game.now, seat, event);
    if (event == QUIET) game.quiet++;
    if (event == RESILIENCE) game.struck &= ~ONE(worst);
    if (event == DIVINATION) divine();
}

/* Returns whether an event was played. */
static int event_before_draws(int seat, Position expected) {
    Position *p = &game.now;
    if (!holds(p, seat, QUIET) && !holds(p, seat, DIVINATION) && !holds(p, seat, RESILIENCE)) return 0;
    prepare(seat);
    float danger = imminent(&expected), patience = MIN(1, turns_left() / w.patience);
    int is_unknown = game.layers && SIZE(game.layer[game.layers - 1]) > 1, worst;
    int is_calm = game.owing || invasion_within(1) < w.invasion_risk;
    if (holds(p, seat, DIVINATION) && is_unknown && is_calm && danger > w.divination_from * patience)
        play_event(seat, DIVINATION);
    else if (holds(p, seat, QUIET) && danger > w.quiet_from * patience)
        play_event(seat, QUIET);
    else if (holds(p, seat, RESILIENCE) && invasion_within(4) * worst_discarded(&worst) > w.resilience_from)
        play_event(seat, RESILIENCE);
    else
        return 0;
    return 1;
}

static void make_room(int seat) {
    while (SIZE(game.now.hand[seat]) > HAND_LIMIT && !game.outcome) {
        if (game.owing && event_before_draws(seat, game.now)) continue;
        empty_beam(seat, 1);
        offer_events(game.now, seat);
        if (beam.size && beam.plan[0].result.stored != game.now.stored) beam.size = 0;
        EACH(card, game.now.hand[seat] & CITY_CARDS) offer(without(game.now, seat, ONE(card)));
        float best = beam.plan[0].score;
        int played = -1;
        EACH(event, game.now.hand[seat] >> CITIES & ~ONE(PEGASUS) & ~ONE(FERVOUR)) {
            Position lighter = without(game.now, seat, EVENT(event));
            float value = score(&lighter) + w.hurried * view.event[event];
            if (value > best && (event != RESILIENCE || game.struck)) best = value, played = event;
        }
        if (played >= 0) play_event(seat, played);
        else reach(&beam.plan[0].result);
    }
}

static void take_actions(int seat) {
    Plan plan = best_plan(seat, wide_beam);
    FOR(other, game.seats) if (other != seat && event_before_draws(other, plan.result))
        plan = best_plan(seat, wide_beam);
    reach(&plan.result);
    game.actions[seat] = 0;
    FOR(each, game.seats) make_room(each);
}

static void end_turn(int seat) {
    while (event_before_draws(seat, game.now)) continue;
    draw_player_cards(seat);
    game.owing = 1;
    make_room(seat);
    game.owing = 0;
    incursion_phase();
}

static int seat_with_best_plan(void) {
    float best = 0;
    int first = NOBODY;
    FOR(seat, game.seats) if (game.actions[seat]) {
        float value = best_plan(seat, quick_beam).score;
        if (first == NOBODY || value > best) best = value, first = seat;
    }
    return first;
}

static int seat_that_can_defuse(void) {
    prepare(NOBODY);
    float bearable = imminent(&game.now) - w.defer;
    int helper = NOBODY;
    FOR(seat, game.seats) if (bearable > 0 && game.actions[seat]) {
        Plan plan = best_plan(seat, quick_beam);
        if (imminent(&plan.result) < bearable) bearable = imminent(&plan.result), helper = seat;
    }
    return helper;
}

/* Returns the number of runes forged, which is 4 for a win. */
int play(Set seed, int seats, int invasions) {
    deal(seed, seats, invasions);
    while (!game.outcome) {
        int finished = NOBODY, unended = 0;
        for (int seat = seats - 1; seat >= 0; seat--) {
            unended += !game.ended[seat];
            if (!game.ended[seat] && !game.actions[seat] && turns_left()) finished = seat;
        }
        int next = finished == NOBODY ? seat_with_best_plan() : seat_that_can_defuse();
        if (next != NOBODY) take_actions(next);
        else if (finished != NOBODY) end_turn(finished);
        else if (unended) game.outcome = LOST_GAME;
        else FOR(seat, seats) game.ended[seat] = 0, game.actions[seat] = ACTIONS;
    }
    return SIZE(game.now.runes);
}
