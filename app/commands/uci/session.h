/* The state of a UCI conversation: the options, the position and the search. */
#ifndef APP_COMMANDS_UCI_SESSION_H
#define APP_COMMANDS_UCI_SESSION_H

#include "commands/uci/command_queue.h"
#include "support/base/buffer.h"
#include "support/engine/tablebase.h"
#include "support/engine/weights.h"

#include <fairply/catalog.h>

typedef enum uci_spin {
    SPIN_HASH,
    SPIN_THREADS,
    SPIN_LINES,
    SPIN_LEVEL,
    SPIN_ELO,
    SPIN_SEED,
    SPIN_OVERHEAD,
    SPIN_COUNT
} uci_spin;

typedef struct uci_session {
    command_queue queue;
    int64_t spins[SPIN_COUNT];
    bool is_chess960, limits_strength, shows_chances;
    named_weights weights;
    fpl_error weights_fault; /* of EvalFile. No search runs with other weights than were asked for */
    tablebase *tables;
    uint64_t game_seed; /* for a level's mistakes, when the Seed option is 0 */
    fpl_catalog *catalog;
    buffer variant_name;
    const fpl_variant *variant; /* NULL while the name is unknown */
    fpl_search *search;         /* NULL until it is needed */
    fpl_position *position;     /* NULL after one was refused */
} uci_session;

/* False, having said why, if there is no memory for a search. */
bool uci_ensure_search(uci_session *session);

void uci_forget_position(uci_session *session);

/* `text` follows `position`. A fault is told in an `info string`. */
void uci_set_position(uci_session *session, const char *text);

#endif
