#include "assay-folded-writer.h"

#include "assay-file.h"
#include "assay-text.h"

#define FLUSH_SIZE (1 << 16)

typedef struct
{
  AssayWholeStacks *stacks;
  guint metric;
  /* By line, once it is needed. */
  char **names;
  double carry;
} Writer;

/* No reader may take a part of it for another frame, another line or a count. */
static char *
name_frame (const AssayFunction *function)
{
  g_autofree char *name =
      g_strstrip (g_strdelimit (assay_text_printable (function->name), ";", ':'));
  char *space = strrchr (name, ' ');

  if (space != NULL && strspn (space + 1, "-.0123456789") == strlen (space + 1))
    *space = '_';
  if (g_str_has_prefix (name, "# "))
    name[1] = '_';
  return g_strconcat (*name != '\0' ? name : "_",
                      function->stated == ASSAY_PURPOSE_KERNEL && *name != '[' ? "_[k]" : "", NULL);
}

static void
put_frames (Writer *self, guint32 site, GPtrArray *way, GString *out)
{
  for (; site != 0; site = assay_whole_stacks_site (self->stacks, site)->parent)
    {
      guint32 line = assay_whole_stacks_site (self->stacks, site)->line;

      if (self->names[line] == NULL)
        self->names[line] =
            name_frame (g_array_index (self->stacks->lines, AssaySourceLine, line).function);
      g_ptr_array_add (way, self->names[line]);
    }
  while (way->len > 0)
    {
      g_string_append (out, g_ptr_array_steal_index (way, way->len - 1));
      g_string_append_c (out, way->len > 0 ? ';' : ' ');
    }
}

static gboolean
write_stacks (Writer *self, gboolean of_devices, GOutputStream *stream, GCancellable *cancellable,
              GError **error)
{
  AssayWholeStacks *stacks = self->stacks;
  gboolean is_time =
      assay_profile_metric (stacks->profile, self->metric)->unit == ASSAY_UNIT_MICROSECONDS;
  g_autoptr (GPtrArray) way = g_ptr_array_new ();
  g_autoptr (GString) out = g_string_new (NULL);
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  assay_whole_stacks_empty (stacks);
  for (guint i = 0; i < stacks->threads->len; i++)
    if ((((const AssayThread *) stacks->threads->pdata[i])->role == ASSAY_THREAD_DEVICE)
        == of_devices)
      assay_whole_stacks_add_thread (stacks, stacks->threads->pdata[i]);
  for (guint i = 0; i < stacks->filled->len; i++)
    {
      guint32 site = g_array_index (stacks->filled, guint32, i);
      double value = assay_whole_stacks_get_values (stacks, site)[self->metric];

      value = is_time ? (double) assay_round_with_carry (1000 * value, &self->carry) : value;
      if (value == 0)
        continue;
      g_string_append (out, of_devices ? "[GPU];" : "");
      put_frames (self, site, way, out);
      /* Other readers take no exponent. */
      g_ascii_formatd (text, sizeof text, value == floor (value) ? "%.0f" : "%.9f",
                       CLAMP (value, -1e27, 1e27));
      g_string_append_c (g_string_append (out, text), '\n');
      if (out->len >= FLUSH_SIZE && !assay_stream_drain_text (stream, out, cancellable, error))
        return FALSE;
    }
  return assay_stream_drain_text (stream, out, cancellable, error);
}

static gboolean
write_file (GOutputStream *stream, gpointer self, GCancellable *cancellable, GError **error)
{
  return write_stacks (self, FALSE, stream, cancellable, error)
         && write_stacks (self, TRUE, stream, cancellable, error);
}

gboolean
assay_folded_save (AssayWholeStacks *stacks, guint metric, const char *path,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_set_size (names, (int) stacks->lines->len);
  return assay_file_replace (path, write_file, &(Writer){ stacks, metric, (char **) names->pdata },
                             cancellable, error);
}
