#include "assay-messages.h"

#include <glib/gi18n-lib.h>

#include "assay-cancelling.h"
#include "assay-captions.h"
#include "assay-error.h"
#include "assay-text.h"

/* Adding one takes no longer than asking whether to go on. */
#define MESSAGES_A_POLL 32

static gsize
count_before (const AssayTimeline *timeline, double time)
{
  gsize low = 0, high = timeline->n_messages;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (assay_message_get_time (&timeline->messages[middle]) < time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

typedef struct
{
  /* The sender in the upper half, the receiver in the lower. First, as it is the hash key. */
  guint64 ends;
  double messages, bytes, unmatched;
} Pair;

static int
compare_pairs (gconstpointer a, gconstpointer b)
{
  const Pair *left = *(const Pair *const *) a, *right = *(const Pair *const *) b;

  if (left->bytes != right->bytes)
    return left->bytes > right->bytes ? -1 : 1;
  return (left->ends > right->ends) - (left->ends < right->ends);
}

static guint
hash_pair (gconstpointer pair)
{
  return (guint) (((const Pair *) pair)->ends * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15) >> 32);
}

static GPtrArray *
sum_pairs (AssayView *view, const AssayTimeline *timeline)
{
  g_autoptr (GHashTable) known = g_hash_table_new (hash_pair, g_int64_equal);
  g_autofree guint8 *is_selected = assay_view_flag_threads (view);
  GPtrArray *pairs = g_ptr_array_new_with_free_func (g_free);
  double from, to;

  assay_view_get_selected_time (view, &from, &to);
  for (gsize i = count_before (timeline, from), end = count_before (timeline, to);
       i < end && (i % MESSAGES_A_POLL != 0 || !assay_is_cancelled ()); i++)
    {
      const AssayMessage *message = &timeline->messages[i];
      Pair wanted = { (guint64) message->sender << 32 | message->receiver }, *pair;

      if (is_selected != NULL && !is_selected[message->sender] && !is_selected[message->receiver])
        continue;
      pair = g_hash_table_lookup (known, &wanted);
      if (pair == NULL)
        {
          g_ptr_array_add (pairs, pair = g_memdup2 (&wanted, sizeof wanted));
          g_hash_table_add (known, pair);
        }
      pair->messages++;
      pair->bytes += message->bytes;
      pair->unmatched += isnan (message->sent + message->received) != 0;
    }
  g_ptr_array_sort (pairs, compare_pairs);
  return pairs;
}

static void
set_caption (AssayTable *table, AssayView *view, const Pair *all)
{
  g_autofree char *title = g_strdup_printf (_ ("Messages in %s"), assay_view_get_name (view));
  g_autofree char *bytes = g_format_size ((guint64) CLAMP (all->bytes, 0, 1e19));
  g_autoptr (GString) subtitle = g_string_new (NULL);

  assay_text_append (
      subtitle,
      assay_ngettext ("%'.0f message with %s", "%'.0f messages with %s", (gulong) all->messages),
      all->messages, bytes);
  assay_view_add_time_clause (view, subtitle);
  if (assay_view_has_thread_selection (view))
    assay_text_add_clause (subtitle, "%s", _ ("from or to the selected threads"));
  assay_table_set_caption (table, title, subtitle->str, _ ("Bytes"));
}

AssayTable *
assay_list_messages (AssayView *view, GError **error)
{
  const AssayTimeline *timeline = assay_view_get_timeline (view, error);
  g_autoptr (GPtrArray) pairs = timeline != NULL ? sum_pairs (view, timeline) : NULL;
  AssayTable *table;
  Pair all = { 0 };

  if (pairs == NULL)
    return NULL;
  for (guint i = 0; i < pairs->len; i++)
    {
      const Pair *pair = pairs->pdata[i];

      all = (Pair){ 0, all.messages + pair->messages, all.bytes + pair->bytes,
                    all.unmatched + pair->unmatched };
    }
  table = assay_table_new (ASSAY_KEY_NONE);
  set_caption (table, view, &all);
  assay_table_add_text_column (table, "pair", _ ("From → To"), ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "sender", _ ("Sender"), ASSAY_UNIT_INDEX,
                                 ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "receiver", _ ("Receiver"), ASSAY_UNIT_INDEX,
                                 ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "bytes", _ ("Bytes"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_RANKED);
  assay_table_add_number_column (table, "messages", _ ("Messages"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_EXACT);
  assay_table_add_number_column (table, "unmatched", _ ("Unmatched"), ASSAY_UNIT_COUNT,
                                 all.unmatched > 0 ? ASSAY_COLUMN_EXACT : ASSAY_COLUMN_DETAIL);
  for (guint i = 0; i < pairs->len && !assay_is_cancelled (); i++)
    {
      const Pair *pair = pairs->pdata[i];
      g_autofree char *sender = assay_view_name_thread (view, pair->ends >> 32);
      g_autofree char *receiver = assay_view_name_thread (view, (guint32) pair->ends);
      g_autofree char *both = g_strdup_printf ("%s → %s", sender, receiver);

      assay_table_add_row (table, i);
      assay_table_put_text (table, both);
      assay_table_put_number (table, (guint32) (pair->ends >> 32));
      assay_table_put_number (table, (guint32) pair->ends);
      assay_table_put_number (table, pair->bytes);
      assay_table_put_number (table, pair->messages);
      assay_table_put_number (table, pair->unmatched);
    }
  return table;
}
