#pragma once

#include "assay-page.h"

/* A row with the groups of pages, which keep their places, and one with the pages of the group that
 * is shown. It decides which page a stack shows. */
#define ASSAY_TYPE_PAGE_SWITCHER (assay_page_switcher_get_type ())
G_DECLARE_FINAL_TYPE (AssayPageSwitcher, assay_page_switcher, ASSAY, PAGE_SWITCHER, GtkBox)

/* Puts every page into @stack, under its name in the action win.page. */
void assay_page_switcher_fill (AssayPageSwitcher *self, AdwViewStack *stack);
/* Gives the pages their documents, and leaves one that has nothing to say of them. */
void assay_page_switcher_follow (AssayPageSwitcher *self, AssaySession *session);

/* Shows the page that the group showed last, or a toast that says why it has none. */
void assay_page_switcher_show_group (AssayPageSwitcher *self, const char *name);
/* To the next page that has a button, in any group; or with -1 to the one before. */
void assay_page_switcher_step (AssayPageSwitcher *self, int step);
/* If the trial has nothing for this page or its tab, a toast says what it takes. */
void assay_page_switcher_advise (AssayPageSwitcher *self, const char *name);
