#pragma once

#include <gio/gio.h>

#include "assay-rule-set.h"

/* The rules that the window runs: the built-in ones, those in the user's folder, and the files that
 * the user has loaded. It watches the files, and emits "changed" once it has read them again. */
#define ASSAY_TYPE_RULE_BOOK (assay_rule_book_get_type ())
G_DECLARE_FINAL_TYPE (AssayRuleBook, assay_rule_book, ASSAY, RULE_BOOK, GObject)

AssayRuleSet *assay_rule_book_get_rules (AssayRuleBook *self);
/* Why files were left out, such as a syntax error; NULL if none was. */
const char *assay_rule_book_get_problems (AssayRuleBook *self);

/* A file that has an error stays loaded, and runs once it is mended. */
void assay_rule_book_load (AssayRuleBook *self, const char *path);
void assay_rule_book_unload_all (AssayRuleBook *self);
gboolean assay_rule_book_has_loaded (AssayRuleBook *self);

/* Whether the built-in rules and the folder's run too. */
void assay_rule_book_use_usual (AssayRuleBook *self, gboolean uses_usual);
