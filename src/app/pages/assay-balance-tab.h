#pragma once

#include "assay-lineup-tab.h"

/* The POP efficiencies, each thread's computation and MPI time, and the balance of each cluster. */
#define ASSAY_TYPE_BALANCE_TAB (assay_balance_tab_get_type ())
G_DECLARE_FINAL_TYPE (AssayBalanceTab, assay_balance_tab, ASSAY, BALANCE_TAB, AssayLineupTab)
