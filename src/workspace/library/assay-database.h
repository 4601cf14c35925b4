#pragma once

#include <gio/gio.h>
#include <sqlite3.h>

#include "assay-grouping.h"

/* One transaction on the library's file, with a connection of its own. After a failure every call
 * does nothing, and assay_database_finish() gives the cause. Freeing it unfinished rolls back. */
typedef struct
{
  sqlite3 *connection;
  GCancellable *cancellable;
  GError *error;
} AssayDatabase;

/* Except for the last, a library that does not exist is an empty one, and stays unmade. */
typedef enum
{
  ASSAY_DATABASE_READ,
  ASSAY_DATABASE_CHANGE,
  ASSAY_DATABASE_CREATE,
} AssayDatabaseUse;

AssayDatabase *assay_database_begin (AssayDatabaseUse use, GCancellable *cancellable);
gboolean assay_database_finish (AssayDatabase *self, GError **error);
void assay_database_free (AssayDatabase *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayDatabase, assay_database_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)

/* Each letter of @types binds one argument, which is copied: s a string or NULL, i a gint64, d a
 * double, b a GBytes. The letter n binds the parts of a name to three parameters. */
sqlite3_stmt *assay_database_query (AssayDatabase *self, const char *sql, const char *types, ...);

/* Whether there was another row. */
gboolean assay_database_step (AssayDatabase *self, sqlite3_stmt *query);

/* The same, run to its end. Returns the first column of its first row, or 0. */
gint64 assay_database_run (AssayDatabase *self, const char *sql, const char *types, ...);

/* Valid UTF-8, whatever another tool has put there; empty for NULL. */
char *assay_database_copy_text (sqlite3_stmt *query, int column);
/* The name in the first three columns. */
GStrv assay_database_copy_parts (sqlite3_stmt *row);

/* The trials under the name that is bound first. */
#define ASSAY_SQL_UNDER_NAME                                                                       \
  " (?1 IS NULL OR application = ?1) AND (?2 IS NULL OR experiment = ?2)"                          \
  " AND (?3 IS NULL OR name = ?3) "

/* The id of the trial with exactly these three parts; 0 for none. */
gint64 assay_database_find_trial (AssayDatabase *self, char *const *parts);

/* The last of the three parts, with a number after it if a trial has that name. */
char *assay_database_find_free_name (AssayDatabase *self, char *const *parts);

/* The time in microseconds, made to differ from that of every earlier removal. */
gint64 assay_database_number_removal (AssayDatabase *self);

/* @rule may be NULL. */
void assay_database_put_settings (AssayDatabase *self, gint64 id, double hertz,
                                  const AssayGroupingRule *rule);

/* These fail the transaction, unless it has failed already. */
void assay_database_fail_taken (AssayDatabase *self, char *const *parts);
void assay_database_fail_missing (AssayDatabase *self, char *const *parts);
