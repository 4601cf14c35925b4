#pragma once

#include "assay-sample-sink.h"

/* A sink that passes all on to another, and adds samples for the time that a thread ran without
 * giving one: in the kernel, while samples were lost, or at its end. The clock is metric 0. */
typedef struct _AssayLedger AssayLedger;

/* What the ledger has to ask about the sample or state that it is being given. */
typedef struct
{
  /* The processor that it is from. */
  guint (*get_processor) (gpointer data);
  /* How many samples have been lost up to then. */
  guint64 (*count_losses) (gpointer data);
  /* The most that a virtual machine's host can have taken from a processor, in microseconds. */
  double (*get_stolen_time) (gpointer data, guint processor);
  gpointer data;
} AssayLedgerWitness;

/* @period is the clock's, in microseconds. @next must number its threads from 0. */
AssayLedger *assay_ledger_new (AssaySampleSink *next, double period,
                               const AssayLedgerWitness *witness);
void assay_ledger_free (AssayLedger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayLedger, assay_ledger_free)

AssaySampleSink *assay_ledger_get_sink (AssayLedger *ledger);

/* Says that by @time, which samples and states have not passed yet, all threads had run for
 * @task_clock. That takes in the switching between them, which no state shows. */
void assay_ledger_add_reading (AssayLedger *ledger, double time, double task_clock);

/* Settles with the threads that have not ended by @time. */
gboolean assay_ledger_close (AssayLedger *ledger, double time, GError **error);
