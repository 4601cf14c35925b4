#include "assay-event-pairs.h"

#include "assay-cancelling.h"
#include "assay-short-name.h"
#include "assay-stack-keys.h"
#include "assay-text.h"

#define NOT_UNIQUE G_MAXINT

/* A kernel does not pair with its stub. Takes @text. */
static char *
mark_device (const AssayLocation *frame, char *text)
{
  g_autofree char *taken = text;

  return frame->function->is_on_device ? g_strconcat (taken, "\n", NULL) : g_steal_pointer (&taken);
}

static char *
spell_exactly (const AssayLocation *frame)
{
  return mark_device (frame, g_strconcat (frame->arrow != NULL ? frame->arrow : ASSAY_ARROW,
                                          frame->function->name, NULL));
}

static const char *
get_base_name (const char *path)
{
  return path == NULL ? "" : (strrchr (path, '/') != NULL ? strrchr (path, '/') + 1 : path);
}

/* Sampled functions can share a name. Another build may lie in other folders. */
static char *
spell_with_origin (const AssayLocation *frame)
{
  return g_strjoin ("\n", frame->function->name, get_base_name (frame->function->module),
                    get_base_name (frame->function->file), NULL);
}

static char *
spell_squeezed (const AssayLocation *frame)
{
  return assay_text_squeeze (spell_exactly (frame));
}

static char *
spell_without_position (const AssayLocation *frame)
{
  return mark_device (frame, assay_name_strip_position (frame->function->name));
}

static char *
spell_without_types (const AssayLocation *frame)
{
  return mark_device (frame, assay_name_strip_types (frame->function->name));
}

/* The key of each event that has no partner yet, and 0 for the others. */
static guint32 *
make_keys (AssayStackKeys *known, const AssayProfile *profile, const int *partners,
           AssayFrameTextFunc spell)
{
  g_autofree guint32 *of_stack = NULL;
  guint32 *keys = g_new0 (guint32, profile->events->len);

  for (guint i = 0, n = profile->events->len; i < n && !assay_is_cancelled (); i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);
      gboolean is_as_stored = spell == spell_exactly && event->stored_stack != ASSAY_NO_INDEX;

      if (partners[i] >= 0)
        continue;
      if (assay_event_is_path (event) && of_stack == NULL)
        of_stack = assay_stack_keys_find_all (known, profile, spell);
      keys[i] = assay_event_is_path (event)
                    ? of_stack[is_as_stored ? event->stored_stack : event->stack]
                    : assay_stack_keys_find (known, 0, spell (&(AssayLocation){ event->function }));
    }
  return keys;
}

/* By key: the event that has it plus one, or NOT_UNIQUE. */
static int *
index_keys (const guint32 *keys, guint n_events, const AssayStackKeys *known)
{
  int *events = g_new0 (int, assay_stack_keys_get_end (known));

  for (guint i = 0; i < n_events; i++)
    events[keys[i]] = events[keys[i]] == 0 ? (int) i + 1 : NOT_UNIQUE;
  return events;
}

static void
pair_by (AssayEventPairs *pairs, const AssayProfile *a, const AssayProfile *b,
         AssayFrameTextFunc spell)
{
  g_auto (AssayStackKeys) known = { 0 };
  g_autofree guint32 *keys_a = make_keys (&known, a, pairs->in_b, spell);
  g_autofree guint32 *keys_b = make_keys (&known, b, pairs->in_a, spell);
  g_autofree int *of_a = index_keys (keys_a, a->events->len, &known);
  g_autofree int *of_b = index_keys (keys_b, b->events->len, &known);

  for (gsize key = 1; key < assay_stack_keys_get_end (&known); key++)
    if (of_a[key] > 0 && of_a[key] != NOT_UNIQUE && of_b[key] > 0 && of_b[key] != NOT_UNIQUE)
      {
        pairs->in_b[of_a[key] - 1] = of_b[key] - 1;
        pairs->in_a[of_b[key] - 1] = of_a[key] - 1;
      }
}

static gboolean
has_modules (const AssayProfile *profile)
{
  for (guint i = 0; i < profile->functions->len; i++)
    if (((const AssayFunction *) profile->functions->pdata[i])->module != NULL)
      return TRUE;
  return FALSE;
}

static int *
new_partners (const AssayProfile *profile)
{
  int *partners = g_new (int, profile->events->len);

  for (guint i = 0; i < profile->events->len; i++)
    partners[i] = -1;
  return partners;
}

void
assay_event_pairs_init (AssayEventPairs *pairs, const AssayProfile *a, const AssayProfile *b)
{
  pairs->in_b = new_partners (a);
  pairs->in_a = new_partners (b);
  if (has_modules (a) && has_modules (b))
    pair_by (pairs, a, b, spell_with_origin);
  pair_by (pairs, a, b, spell_exactly);
  pair_by (pairs, a, b, spell_squeezed);
  pair_by (pairs, a, b, spell_without_position);
  pair_by (pairs, a, b, spell_without_types);
}

void
assay_event_pairs_clear (AssayEventPairs *pairs)
{
  g_clear_pointer (&pairs->in_a, g_free);
  g_clear_pointer (&pairs->in_b, g_free);
}
