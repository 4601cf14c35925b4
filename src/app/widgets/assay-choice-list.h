#pragma once

#include <adwaita.h>

/* A drop-down whose choices come with each result, and which keeps the user's choice among them.
 * Emits "chosen" when the user picks one. It has the tooltip as its accessible label. */
#define ASSAY_TYPE_CHOICE_LIST (assay_choice_list_get_type ())
G_DECLARE_FINAL_TYPE (AssayChoiceList, assay_choice_list, ASSAY, CHOICE_LIST, AdwBin)

/* @choices has an id and a title for each, and one id may be NULL. A repeated id is passed over.
 * Until the user chooses, @usual is shown. */
void assay_choice_list_offer (AssayChoiceList *self, const GPtrArray *choices, const char *usual);

/* The id that the user has chosen, or NULL. */
const char *assay_choice_list_get (AssayChoiceList *self);
void assay_choice_list_forget (AssayChoiceList *self);
