#pragma once

#include <glib.h>

/* Trials of every kind, and what the window can be asked to show of them. */

typedef struct
{
  const char *name;
  /* Runs that compare with each other, then NULL. */
  const char *locations[6];
} TrialKind;

/* Writes them into the scratch folder and the library. The last has no name. */
const TrialKind *write_every_kind (void);
/* Only starts to. */
void open_kind (const TrialKind *kind);

/* Every page and tab, as the action win.page takes them; then NULL. */
extern const char *const all_pages[];

/* Parameters that suit an action of the window or the application, and others that only have its
 * type. The paths among them are in the scratch folder, or relative. An action that takes none gets
 * one NULL. The test holds the array. */
GPtrArray *list_sensible_parameters (const char *action, const GVariantType *type);
GPtrArray *list_senseless_parameters (const GVariantType *type);

/* Fails if the window would enable other actions on being asked to look again. */
void assert_actions_are_up_to_date (void);
