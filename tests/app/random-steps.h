#pragma once

#include "every-kind.h"

/* What a user or a script might do next to the driver's window and its dialogs. */

/* Chooses one thing by @random and by what is on screen, says in the test's log what it is, after
 * @prefix, and starts it. It may close the window. */
void take_random_step (GRand *random, const TrialKind *kinds, const char *prefix);

/* Lets go of a button that a step has left down. */
void release_held_button (void);
