#include "assay-v8-profile.h"

#include <glib/gi18n-lib.h>

#include "assay-exact-time.h"
#include "assay-limits.h"
#include "assay-sample-sink.h"
#include "assay-text.h"

#define MAX_SAMPLES (1 << 27)

/* By their ids. */
typedef struct
{
  guint32 caller, callee;
} Call;

typedef struct
{
  AssayV8Profile profile;
  /* The node that is being read. Its keys come in any order. */
  AssayV8Node node;
  guint32 parent, line, column;
  char *name, *url;
  guint first_call;
} Profile;

AssayV8Profile *
assay_v8_profile_new (AssayScriptFunctions *functions)
{
  Profile *self = g_new0 (Profile, 1);

  self->profile = (AssayV8Profile){ functions,
                                    ASSAY_NO_TIME,
                                    ASSAY_NO_TIME,
                                    g_array_new (FALSE, FALSE, sizeof (AssayV8Node)),
                                    g_array_new (FALSE, FALSE, sizeof (AssayV8Ticks)),
                                    g_array_new (FALSE, FALSE, sizeof (guint32)),
                                    g_array_new (FALSE, FALSE, sizeof (gint64)),
                                    g_array_new (FALSE, FALSE, sizeof (guint32)),
                                    g_array_new (FALSE, FALSE, sizeof (Call)) };
  return &self->profile;
}

void
assay_v8_profile_free (AssayV8Profile *self)
{
  g_array_unref (self->nodes);
  g_array_unref (self->ticks);
  g_array_unref (self->samples);
  g_array_unref (self->times);
  g_array_unref (self->order);
  g_array_unref (self->calls);
  g_free (((Profile *) self)->name);
  g_free (((Profile *) self)->url);
  g_free (self);
}

/* ASSAY_NO_INDEX for any other text, such as -1. */
static guint32
read_whole (const char *text)
{
  gint64 number = assay_read_exact_time (text, 0);

  return number >= 0 && number < ASSAY_NO_INDEX ? (guint32) number : ASSAY_NO_INDEX;
}

static guint32
read_count (const char *text)
{
  return read_whole (text) != ASSAY_NO_INDEX ? read_whole (text) : 0;
}

/* From 1, and 0 for none. */
static guint32
read_position (const char *text)
{
  return read_whole (text) != ASSAY_NO_INDEX ? read_whole (text) + 1 : 0;
}

static const char *
get_base_name (const char *file)
{
  const char *slash = strrchr (file, '/');

  return slash != NULL && slash[1] != '\0' ? slash + 1 : file;
}

const char *
assay_v8_function_get_group (const AssayScriptFunction *function)
{
  return *function->file != '\0' ? get_base_name (function->file) : ASSAY_ENGINE_NAME;
}

static guint32
add_function (Profile *self, GError **error)
{
  const char *url = self->url != NULL ? self->url : "";
  g_autofree char *path = g_filename_from_uri (url, NULL, NULL);
  const char *file = path != NULL && g_utf8_validate (path, -1, NULL) ? path : url;
  g_autofree char *name = g_steal_pointer (&self->name);

  if (name == NULL || *name == '\0')
    {
      g_free (name);
      name = *file != '\0'
                 ? g_strdup_printf (ASSAY_ANONYMOUS "%s:%u)", get_base_name (file), self->line)
                 : g_strdup ("(anonymous)");
    }
  return assay_script_functions_add (self->profile.functions,
                                     &(AssayScriptFunction){ name, file,
                                                             *file != '\0' ? self->line : 0,
                                                             *file != '\0' ? self->column : 0 },
                                     error);
}

static void
start_node (Profile *self)
{
  self->node = (AssayV8Node){ ASSAY_NO_INDEX, .first_tick = self->profile.ticks->len };
  self->parent = ASSAY_NO_INDEX;
  self->line = self->column = 0;
  self->first_call = self->profile.calls->len;
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->url, g_free);
}

static gboolean
end_node (Profile *self, GError **error)
{
  AssayV8Profile *profile = &self->profile;

  for (guint i = self->first_call; i < profile->calls->len; i++)
    g_array_index (profile->calls, Call, i).caller = self->node.id;
  if (self->parent != ASSAY_NO_INDEX)
    g_array_append_vals (profile->calls, &(Call){ self->parent, self->node.id }, 1);
  self->node.n_ticks = profile->ticks->len - self->node.first_tick;
  self->node.function = add_function (self, error);
  return self->node.function != ASSAY_NO_INDEX
         && assay_check_count (g_array_append_val (profile->nodes, self->node)->len,
                               ASSAY_MAX_STACKS, _ ("different call stacks"), error);
}

static void
set_text (char **field, const char *text)
{
  g_free (*field);
  *field = g_strdup (text);
}

static void
take_frame_member (Profile *self, const char *key, const char *text)
{
  if (g_strcmp0 (key, "functionName") == 0)
    set_text (&self->name, text);
  else if (g_strcmp0 (key, "url") == 0)
    set_text (&self->url, text);
  else if (g_strcmp0 (key, "lineNumber") == 0)
    self->line = read_position (text);
  else if (g_strcmp0 (key, "columnNumber") == 0)
    self->column = read_position (text);
}

static void
take_ticks_member (Profile *self, const char *key, const char *text)
{
  GArray *all = self->profile.ticks;

  if (all->len > self->node.first_tick && g_strcmp0 (key, "line") == 0)
    g_array_index (all, AssayV8Ticks, all->len - 1).line = read_count (text);
  else if (all->len > self->node.first_tick && g_strcmp0 (key, "ticks") == 0)
    g_array_index (all, AssayV8Ticks, all->len - 1).count = read_count (text);
}

/* @keys are the @depth that lead to the part within the node. */
static void
take_node_part (Profile *self, const AssayJsonPart *part, const char *const *keys, guint depth)
{
  gboolean is_of_ticks = g_strcmp0 (keys[0], "positionTicks") == 0;

  if (is_of_ticks && depth == 2 && part->kind == ASSAY_JSON_OBJECT)
    g_array_append_vals (self->profile.ticks, &(AssayV8Ticks){ 0 }, 1);
  if (part->kind != ASSAY_JSON_SCALAR)
    return;
  if (is_of_ticks && depth == 3)
    take_ticks_member (self, keys[2], part->text);
  else if (depth == 2 && g_strcmp0 (keys[0], "callFrame") == 0)
    take_frame_member (self, keys[1], part->text);
  else if (depth == 2 && g_strcmp0 (keys[0], "children") == 0)
    g_array_append_vals (self->profile.calls, &(Call){ ASSAY_NO_INDEX, read_whole (part->text) },
                         1);
  else if (depth == 1 && g_strcmp0 (keys[0], "id") == 0)
    self->node.id = read_whole (part->text);
  else if (depth == 1 && g_strcmp0 (keys[0], "parent") == 0)
    self->parent = read_whole (part->text);
  else if (depth == 1 && g_strcmp0 (keys[0], "hitCount") == 0)
    self->node.n_hits = read_count (part->text);
}

static gboolean
take_nodes_part (Profile *self, const AssayJsonPart *part, guint level, GError **error)
{
  if (part->depth > level + 2)
    take_node_part (self, part, part->keys + level + 2, part->depth - level - 2);
  else if (part->depth == level + 2 && part->kind == ASSAY_JSON_OBJECT)
    start_node (self);
  else if (part->depth == level + 2 && part->kind == ASSAY_JSON_END)
    return end_node (self, error);
  else if (part->depth == level + 2)
    assay_json_skip (part);
  return assay_check_count (MAX (self->profile.calls->len, self->profile.ticks->len),
                            ASSAY_MAX_STACKS, _ ("different call stacks"), error);
}

gboolean
assay_v8_profile_take (AssayV8Profile *self, const AssayJsonPart *part, guint level, GError **error)
{
  gboolean is_item = part->kind == ASSAY_JSON_SCALAR && part->depth == level + 2;

  if (assay_json_has_key (part, level, "nodes"))
    return take_nodes_part ((Profile *) self, part, level, error);
  if (assay_json_has_key (part, level, "samples"))
    g_array_append_vals (self->samples, &(guint32){ read_whole (part->text) }, is_item);
  else if (assay_json_has_key (part, level, "timeDeltas"))
    g_array_append_vals (self->times, &(gint64){ assay_read_exact_time (part->text, 3) }, is_item);
  else if (assay_json_has_key (part, level, "startTime"))
    self->start = assay_read_exact_time (part->text, 3);
  else if (assay_json_has_key (part, level, "endTime"))
    self->end = assay_read_exact_time (part->text, 3);
  else if (part->depth > level)
    assay_json_skip (part);
  return assay_check_count (MAX (self->samples->len, self->times->len), MAX_SAMPLES, _ ("samples"),
                            error);
}

void
assay_v8_profile_append (AssayV8Profile *self, const AssayV8Profile *piece)
{
  guint first = self->nodes->len, n_samples = assay_v8_profile_count_samples (piece);

  g_array_append_vals (self->nodes, piece->nodes->data, piece->nodes->len);
  for (guint i = first; i < self->nodes->len; i++)
    assay_v8_node (self, i)->first_tick += self->ticks->len;
  g_array_append_vals (self->ticks, piece->ticks->data, piece->ticks->len);
  g_array_append_vals (self->calls, piece->calls->data, piece->calls->len);
  g_array_append_vals (self->samples, piece->samples->data, n_samples);
  g_array_append_vals (self->times, piece->times->data, n_samples);
  if (self->start == ASSAY_NO_TIME)
    self->start = piece->start;
}

typedef enum
{
  UNSEEN,
  ON_THE_WAY,
  PLACED,
  IN_A_CIRCLE,
} Mark;

static gboolean
is_frame (const AssayV8Profile *self, const AssayV8Node *node)
{
  const AssayScriptFunction *function = self->functions->list->pdata[node->function];

  return *function->file != '\0'
         || !(g_str_equal (function->name, "(root)") || g_str_equal (function->name, "(idle)"));
}

/* Without recursion, since a stack can be of any depth. @way is empty. */
static void
place_node (AssayV8Profile *self, guint32 index, guint8 *marks, GArray *way)
{
  Mark above;

  for (; index != ASSAY_NO_INDEX && marks[index] == UNSEEN;
       index = assay_v8_node (self, index)->parent)
    {
      marks[index] = ON_THE_WAY;
      g_array_append_val (way, index);
    }
  above = index == ASSAY_NO_INDEX || marks[index] == PLACED ? PLACED : IN_A_CIRCLE;
  for (; way->len > 0; g_array_set_size (way, way->len - 1))
    {
      guint32 own = g_array_index (way, guint32, way->len - 1);
      AssayV8Node *node = assay_v8_node (self, own);

      marks[own] = above;
      node->is_frame = above == PLACED && is_frame (self, node);
      if (node->parent != ASSAY_NO_INDEX && !assay_v8_node (self, node->parent)->is_frame)
        node->parent = ASSAY_NO_INDEX;
      g_array_append_vals (self->order, &own, node->is_frame);
    }
}

/* The sum stays exact where a delta is negative, so that time does not drift. */
static void
add_up_times (AssayV8Profile *self)
{
  gint64 sum = self->start = self->start != ASSAY_NO_TIME ? self->start : 0, latest = sum;

  for (guint i = 0; i < self->times->len; i++)
    {
      gint64 *time = &g_array_index (self->times, gint64, i);

      sum += *time != ASSAY_NO_TIME ? *time : 0;
      sum = CLAMP (sum, -ASSAY_MAX_EXACT_TIME, ASSAY_MAX_EXACT_TIME);
      *time = latest = MAX (latest, sum);
    }
  self->end = MAX (self->end, latest);
}

gboolean
assay_v8_profile_resolve (AssayV8Profile *self, AssayTrial *trial, GError **error)
{
  g_auto (AssayIdMap) indexes = { 0 };
  g_autofree guint8 *marks = g_new0 (guint8, self->nodes->len);
  g_autoptr (GArray) way = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint n_lost = 0;

  for (guint32 i = 0; i < self->nodes->len; i++)
    {
      assay_v8_node (self, i)->parent = ASSAY_NO_INDEX;
      if (assay_v8_node (self, i)->id != ASSAY_NO_INDEX
          && !assay_id_map_add (&indexes, assay_v8_node (self, i)->id, i, error))
        return FALSE;
    }
  for (guint i = 0; i < self->calls->len; i++)
    {
      const Call *call = &g_array_index (self->calls, Call, i);
      guint32 callee = assay_id_map_find (&indexes, call->callee);

      if (callee != ASSAY_NO_INDEX)
        assay_v8_node (self, callee)->parent = assay_id_map_find (&indexes, call->caller);
    }
  for (guint32 i = 0; i < self->nodes->len; i++)
    place_node (self, i, marks, way);

  for (guint i = 0; i < self->samples->len; i++)
    {
      guint32 *sample = &g_array_index (self->samples, guint32, i);
      guint32 index = assay_id_map_find (&indexes, *sample);

      n_lost += index == ASSAY_NO_INDEX || marks[index] == IN_A_CIRCLE;
      *sample =
          index != ASSAY_NO_INDEX && assay_v8_node (self, index)->is_frame ? index : ASSAY_NO_INDEX;
    }
  if (n_lost > 0)
    assay_trial_warn_of_damage (
        trial,
        assay_ngettext ("%'u sample is left out, since its call stack is missing or has no root",
                        "%'u samples are left out, since their call stacks are missing or have no "
                        "root",
                        n_lost),
        n_lost);
  add_up_times (self);
  return TRUE;
}
