#include "assay-amount-sort.h"

#include <math.h>
#include <string.h>

#include "assay-memory.h"

#define N_DIGITS 8
#define BASE 256

/* It rises as the amount falls, and is the highest for NaN. */
static guint64
get_key (double amount)
{
  /* This turns -0 into 0. */
  double plain = amount + 0.0;
  guint64 bits;

  memcpy (&bits, &plain, sizeof bits);
  if (isnan (amount))
    return G_MAXUINT64;
  return plain < 0 ? bits : G_MAXINT64 - bits;
}

static guint8
get_digit (guint64 key, guint place)
{
  return key >> 8 * place;
}

/* By each byte of the keys in turn, from the lowest on. */
void
assay_sort_amounts (AssayIndexedAmount *amounts, gsize count)
{
  g_autofree AssayIndexedAmount *spare = g_new (AssayIndexedAmount, count);
  AssayIndexedAmount *from = amounts, *to = spare;
  gsize counts[N_DIGITS][BASE] = { 0 };

  assay_memory_advise (spare, count * sizeof *spare);
  for (gsize i = 0; i < count; i++)
    for (guint place = 0; place < N_DIGITS; place++)
      counts[place][get_digit (get_key (amounts[i].amount), place)]++;
  for (guint place = 0; place < N_DIGITS && count > 1; place++)
    {
      AssayIndexedAmount *ends[BASE] = { to };

      if (counts[place][get_digit (get_key (from->amount), place)] == count)
        continue;
      for (guint digit = 1; digit < BASE; digit++)
        ends[digit] = ends[digit - 1] + counts[place][digit - 1];
      for (gsize i = 0; i < count; i++)
        *ends[get_digit (get_key (from[i].amount), place)]++ = from[i];
      from = to;
      to = from == spare ? amounts : spare;
    }
  if (from != amounts)
    memcpy (amounts, from, count * sizeof *amounts);
}
