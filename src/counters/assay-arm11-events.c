#include "assay-arm11-events.h"

#include <glib/gi18n-lib.h>

#include "assay-counter.h"

static const struct
{
  const char *title;
  const char *preset;
} events[256] = {
  [0x00] = { N_ ("Instruction cache misses"), "PAPI_L1_ICM" },
  [0x01] = { N_ ("Stall cycles: instruction buffer empty"), "PAPI_STL_ICY" },
  [0x02] = { N_ ("Stall cycles: data dependency") },
  [0x03] = { N_ ("Instruction micro-TLB misses"), "PAPI_TLB_IM" },
  [0x04] = { N_ ("Data micro-TLB misses"), "PAPI_TLB_DM" },
  [0x05] = { N_ ("Branches executed"), "PAPI_BR_INS" },
  [0x06] = { N_ ("Branches mispredicted"), "PAPI_BR_MSP" },
  [ASSAY_ARM11_INSTRUCTIONS] = { N_ ("Instructions executed"), ASSAY_COUNTER_INSTRUCTIONS },
  /* PAPI calls these hits, against Nokia's manual, so its preset is
     not used. */
  [0x09] = { N_ ("Cacheable data cache accesses") },
  [0x0A] = { N_ ("Data cache accesses"), "PAPI_L1_DCA" },
  [0x0B] = { N_ ("Data cache misses"), "PAPI_L1_DCM" },
  [0x0C] = { N_ ("Data cache write-backs") },
  [0x0D] = { N_ ("Software changes of the program counter") },
  [0x0F] = { N_ ("Main TLB misses") },
  [0x10] = { N_ ("Explicit external data accesses") },
  [0x11] = { N_ ("Stall cycles: load/store queue full") },
  [0x12] = { N_ ("Forced drains of the write buffer") },
  [0x20] = { N_ ("Cycles with ETMEXTOUT[0] high") },
  [0x21] = { N_ ("Cycles with ETMEXTOUT[1] high") },
  [0x22] = { N_ ("Both ETMEXTOUT signals, added") },
  [0x23] = { N_ ("Procedure calls") },
  [0x24] = { N_ ("Procedure returns") },
  [0x25] = { N_ ("Returns predicted correctly") },
  [0x26] = { N_ ("Returns mispredicted") },
  /* Every trace has cycles of its own, which take PAPI's name. */
  [0xFF] = { N_ ("Cycles, exact") },
};

char *
assay_arm11_event_get_counter (guint8 id)
{
  return events[id].preset != NULL ? g_strdup (events[id].preset)
                                   : g_strdup_printf ("ARM11_0x%02X", id);
}

char *
assay_arm11_event_get_title (guint8 id)
{
  return events[id].title != NULL ? g_strdup (_ (events[id].title))
                                  : g_strdup_printf (_ ("Event 0x%02X"), id);
}
