/* Each string, function and location is written just before its first use. */

#include "assay-pprof-writer.h"

#include "assay-file.h"
#include "assay-pprof.h"
#include "assay-protobuf.h"

#define FLUSH_SIZE (1 << 16)

typedef struct
{
  /* Among the values of a stack. */
  guint column;
  double factor, carry;
} Type;

typedef struct
{
  AssayWholeStacks *stacks;
  guint metric;
  GString *out;
  GArray *types;
  GHashTable *strings;
  /* From what has been written to its id, less 1. */
  AssayIdMap mappings, functions, locations;
  gboolean is_rounded;
} Writer;

static void
clear_writer (Writer *self)
{
  g_string_free (self->out, TRUE);
  g_array_unref (self->types);
  g_hash_table_unref (self->strings);
  assay_id_map_clear (&self->mappings);
  assay_id_map_clear (&self->functions);
  assay_id_map_clear (&self->locations);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Writer, clear_writer)

static guint
find_string (Writer *self, const char *text)
{
  guint n_known = g_hash_table_size (self->strings);
  gpointer index;

  if (text == NULL)
    return 0;
  if (g_hash_table_lookup_extended (self->strings, text, NULL, &index))
    return GPOINTER_TO_UINT (index);
  g_hash_table_insert (self->strings, g_strdup (text), GUINT_TO_POINTER (n_known));
  assay_protobuf_put_bytes (self->out, PROFILE_STRING, text, strlen (text));
  return n_known;
}

/* A message whose field i is numbers[i]. */
static void
put_numbers (GString *out, guint field, const guint64 *numbers, guint count)
{
  g_autoptr (GString) message = g_string_new (NULL);

  for (guint i = 1; i < count; i++)
    assay_protobuf_put_number (message, i, numbers[i]);
  assay_protobuf_put_message (out, field, message);
}

static void
put_type (Writer *self, guint column, const char *name, AssayUnit unit)
{
  static const struct
  {
    AssayUnit unit;
    const char *name;
    double factor;
  } units[] = { { ASSAY_UNIT_MICROSECONDS, "nanoseconds", 1e3 },
                { ASSAY_UNIT_JOULES, "microjoules", 1e6 },
                { ASSAY_UNIT_BYTES, "bytes", 1 },
                { ASSAY_UNIT_COUNT, "count", 1 } };
  guint64 type[TYPE_END] = { [TYPE_NAME] = find_string (self, name) };
  guint i = 0;

  while (i + 1 < G_N_ELEMENTS (units) && units[i].unit != unit)
    i++;
  type[TYPE_UNIT] = find_string (self, units[i].name);
  put_numbers (self->out, PROFILE_SAMPLE_TYPE, type, TYPE_END);
  g_array_append_vals (self->types, &(Type){ column, units[i].factor }, 1);
}

static gboolean
has_calls (const AssayWholeStacks *stacks)
{
  for (guint i = 0; i < stacks->threads->len; i++)
    {
      AssayRange cells = ((const AssayThread *) stacks->threads->pdata[i])->cells;

      for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
        if (stacks->profile->calls[cell] > 0)
          return TRUE;
    }
  return FALSE;
}

static void
put_header (Writer *self)
{
  const AssayProfile *profile = self->stacks->profile;
  const char *counts = self->stacks->kind == ASSAY_EVENT_SAMPLE ? "samples" : "calls";
  double duration = assay_trial_get_events_duration (self->stacks->trial);

  find_string (self, "");
  for (guint i = 0; i < profile->metrics->len; i++)
    if (assay_unit_adds_up (assay_profile_metric (profile, i)->unit))
      put_type (self, i, assay_profile_metric (profile, i)->name,
                assay_profile_metric (profile, i)->unit);
  if (has_calls (self->stacks) && assay_profile_find_metric (profile, counts) < 0)
    put_type (self, profile->metrics->len, counts, ASSAY_UNIT_COUNT);
  assay_protobuf_put_number (
      self->out, PROFILE_DEFAULT_TYPE,
      find_string (self, assay_profile_metric (profile, self->metric)->name));
  assay_protobuf_put_number (self->out, PROFILE_DURATION,
                             assay_round_with_carry (1000 * duration, &(double){ 0 }));
}

/* Returns whether the id is new. */
static gboolean
give_id (AssayIdMap *ids, guint64 key, guint64 *id)
{
  gsize n_known = ids->count;

  *id = assay_id_map_intern (ids, key) + 1;
  return ids->count > n_known;
}

/* A mapping that claims to have its functions keeps pprof from looking for the binary. */
static guint64
find_mapping (Writer *self, const char *module)
{
  guint64 mapping[MAPPING_END] = {
    [MAPPING_FILE] = find_string (self, module), [MAPPING_HAS_FUNCTIONS] = TRUE
  };

  if (module != NULL && give_id (&self->mappings, mapping[MAPPING_FILE], &mapping[PPROF_ID]))
    put_numbers (self->out, PROFILE_MAPPING, mapping, MAPPING_END);
  return mapping[PPROF_ID];
}

/* A line has no file but that of its function, so one from another file goes without its number. */
static guint64
find_location (Writer *self, guint32 index)
{
  const AssaySourceLine *source = &g_array_index (self->stacks->lines, AssaySourceLine, index);
  const AssayFunction *own = source->function;
  const char *file = own->file != NULL ? own->file : source->file;
  guint64 function[FUNCTION_END] = { [FUNCTION_FIRST_LINE] = own->first_line }, id;
  guint64 line[LINE_END] = { [LINE_NUMBER] =
                                 g_strcmp0 (file, source->file) == 0 ? source->number : 0 };
  g_autoptr (GString) location = NULL;

  if (!give_id (&self->locations, index, &id))
    return id;
  function[FUNCTION_NAME] = find_string (self, own->name);
  function[FUNCTION_FILE] = find_string (self, file);
  if (give_id (&self->functions, assay_id_pair (function[FUNCTION_NAME], function[FUNCTION_FILE]),
               &function[PPROF_ID]))
    put_numbers (self->out, PROFILE_FUNCTION, function, FUNCTION_END);
  line[LINE_FUNCTION] = function[PPROF_ID];
  location = g_string_new (NULL);
  assay_protobuf_put_number (location, PPROF_ID, id);
  assay_protobuf_put_number (location, LOCATION_MAPPING, find_mapping (self, own->module));
  put_numbers (location, LOCATION_LINE, line, LINE_END);
  assay_protobuf_put_message (self->out, PROFILE_LOCATION, location);
  return id;
}

static void
put_label (Writer *self, GString *labels, const char *key, const char *text)
{
  guint64 label[LABEL_END] = { 0 };

  if (text == NULL || *text == '\0')
    return;
  label[LABEL_KEY] = find_string (self, key);
  label[LABEL_TEXT] = find_string (self, text);
  put_numbers (labels, SAMPLE_LABEL, label, LABEL_END);
}

static GString *
label_thread (Writer *self, const AssayThread *thread)
{
  GString *labels = g_string_new (NULL);
  g_autofree char *id = assay_thread_id_to_string (&thread->id);

  if (self->stacks->threads->len > 1)
    put_label (self, labels, "thread_id", id);
  put_label (self, labels, "thread", assay_metadata_lookup (thread->metadata, "Name"));
  if (self->stacks->profile->n_devices > 0)
    put_label (self, labels, "on", thread->role == ASSAY_THREAD_DEVICE ? "device" : "cpu");
  return labels;
}

static void
put_sample (Writer *self, guint32 site, const GString *labels)
{
  const double *values = assay_whole_stacks_get_values (self->stacks, site);
  g_autoptr (GString) sample = g_string_new (NULL);
  g_autoptr (GString) list = g_string_new (NULL);

  for (; site != 0; site = assay_whole_stacks_site (self->stacks, site)->parent)
    assay_protobuf_put_bare (
        list, find_location (self, assay_whole_stacks_site (self->stacks, site)->line));
  assay_protobuf_put_message (sample, SAMPLE_LOCATION, list);
  for (guint i = 0; i < self->types->len; i++)
    {
      Type *type = &g_array_index (self->types, Type, i);
      double value = values[type->column] * type->factor;

      self->is_rounded |= type->factor == 1 && type->column < self->stacks->profile->metrics->len
                          && fabs (value - round (value)) > 1e-3;
      assay_protobuf_put_bare (list, assay_round_with_carry (value, &type->carry));
    }
  assay_protobuf_put_message (sample, SAMPLE_VALUE, list);
  g_string_append_len (sample, labels->str, (gssize) labels->len);
  assay_protobuf_put_message (self->out, PROFILE_SAMPLE, sample);
}

static gboolean
write_file (GOutputStream *file, gpointer data, GCancellable *cancellable, GError **error)
{
  Writer *self = data;
  AssayWholeStacks *stacks = self->stacks;
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (file, G_CONVERTER (gzip));

  g_filter_output_stream_set_close_base_stream (G_FILTER_OUTPUT_STREAM (stream), FALSE);
  put_header (self);
  for (guint i = 0; i < stacks->threads->len; i++)
    {
      g_autoptr (GString) labels = label_thread (self, stacks->threads->pdata[i]);

      assay_whole_stacks_empty (stacks);
      assay_whole_stacks_add_thread (stacks, stacks->threads->pdata[i]);
      for (guint j = 0; j < stacks->filled->len; j++)
        {
          put_sample (self, g_array_index (stacks->filled, guint32, j), labels);
          if (self->out->len >= FLUSH_SIZE
              && !assay_stream_drain_text (stream, self->out, cancellable, error))
            return FALSE;
        }
    }
  return assay_stream_drain_text (stream, self->out, cancellable, error)
         && g_output_stream_close (stream, cancellable, error);
}

gboolean
assay_pprof_save (AssayWholeStacks *stacks, guint metric, const char *path, gboolean *is_rounded,
                  GCancellable *cancellable, GError **error)
{
  g_auto (Writer) self = { stacks, metric, g_string_new (NULL),
                           g_array_new (FALSE, FALSE, sizeof (Type)),
                           g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  gboolean is_saved = assay_file_replace (path, write_file, &self, cancellable, error);

  *is_rounded = self.is_rounded;
  return is_saved;
}
