#include "assay-label-glyphs.h"

#include "assay-scene-private.h"

#define ELLIPSIS "…"
/* In the place of a control character. */
#define ELLIPSIS_INDEX 0x7F

typedef struct
{
  char *family;
  PangoFont *font;
  /* By character. One that the font lacks has no width. */
  PangoGlyphInfo glyphs[128];
} Alphabet;

static void
free_alphabet (gpointer data)
{
  Alphabet *alphabet = data;

  g_free (alphabet->family);
  g_clear_object (&alphabet->font);
  g_free (alphabet);
}

static Alphabet *
make_alphabet (const AssayScene *scene)
{
  g_autoptr (PangoLayout) layout = assay_layout_new (scene);
  Alphabet *alphabet = g_new0 (Alphabet, 1);

  alphabet->family = g_strdup (scene->canvas.font_family);
  for (guint i = ' '; i <= ELLIPSIS_INDEX; i++)
    {
      const GSList *runs;
      const PangoGlyphItem *run;

      assay_layout_set_text (layout, scene,
                             i < ELLIPSIS_INDEX ? (char[]){ (char) i, '\0' } : ELLIPSIS,
                             ASSAY_FONT_LABEL);
      runs = pango_layout_get_line_readonly (layout, 0)->runs;
      run = runs != NULL ? runs->data : NULL;
      if (run == NULL || run->glyphs->num_glyphs != 1)
        continue;
      if (alphabet->font == NULL)
        g_set_object (&alphabet->font, run->item->analysis.font);
      if (run->item->analysis.font == alphabet->font)
        alphabet->glyphs[i] = run->glyphs->glyphs[0];
    }
  return alphabet;
}

/* Fonts belong to a thread. */
static const Alphabet *
get_alphabet (const AssayScene *scene, AssayFont font)
{
  static GPrivate latest = G_PRIVATE_INIT (free_alphabet);
  const Alphabet *alphabet = g_private_get (&latest);

  if (!scene->canvas.is_screen || font != ASSAY_FONT_LABEL)
    return NULL;
  if (alphabet == NULL || g_strcmp0 (alphabet->family, scene->canvas.font_family) != 0)
    g_private_replace (&latest, make_alphabet (scene));
  return g_private_get (&latest);
}

static const PangoGlyphInfo *
take_glyph (const Alphabet *alphabet, const char **text)
{
  guint index = (guchar) * *text;

  if (index >= ELLIPSIS_INDEX)
    index = g_str_has_prefix (*text, ELLIPSIS) ? ELLIPSIS_INDEX : 0;
  *text += index == ELLIPSIS_INDEX ? strlen (ELLIPSIS) : 1;
  return &alphabet->glyphs[index];
}

gboolean
assay_label_measure (const AssayScene *scene, const char *text, AssayFont font, double *width)
{
  const Alphabet *alphabet = get_alphabet (scene, font);

  for (*width = 0; alphabet != NULL && *text != '\0';)
    {
      int advance = take_glyph (alphabet, &text)->geometry.width;

      if (advance == 0)
        return FALSE;
      *width += (double) advance / PANGO_SCALE;
    }
  return *width > 0;
}

gboolean
assay_label_paint (const AssayScene *scene, const char *text, AssayFont font, cairo_t *cr)
{
  const Alphabet *alphabet = get_alphabet (scene, font);
  PangoGlyphString *glyphs;
  double width;

  if (!assay_label_measure (scene, text, font, &width))
    return FALSE;
  glyphs = pango_glyph_string_new ();
  pango_glyph_string_set_size (glyphs, (int) g_utf8_strlen (text, -1));
  for (int i = 0; i < glyphs->num_glyphs; i++)
    glyphs->glyphs[i] = *take_glyph (alphabet, &text);
  pango_cairo_show_glyph_string (cr, alphabet->font, glyphs);
  pango_glyph_string_free (glyphs);
  return TRUE;
}
