#include "assay-tau-attributes.h"

#include <expat.h>

#include "assay-error.h"
#include "assay-text.h"

struct _AssayTauAttributes
{
  AssayAttributeFunc receive;
  gpointer data;

  GString *key, *value;
  /* Which of the two takes text now, if either. */
  GString *target;
  gboolean has_context;
  /* Elements open inside <value>, such as <array_element>. */
  guint nesting;
};

AssayTauAttributes *
assay_tau_attributes_new (AssayAttributeFunc receive, gpointer data)
{
  AssayTauAttributes self = { receive, data, g_string_new (NULL), g_string_new (NULL) };

  return g_memdup2 (&self, sizeof self);
}

void
assay_tau_attributes_free (AssayTauAttributes *self)
{
  g_string_free (self->key, TRUE);
  g_string_free (self->value, TRUE);
  g_free (self);
}

static void
trim (GString *text)
{
  g_string_truncate (text, strlen (assay_text_trim (text->str)));
}

void
assay_tau_attributes_start (void *collector, const char *element, const char **attributes)
{
  static const char *const context_elements[] = { "timer_context", "call_number", "timestamp",
                                                  NULL };
  AssayTauAttributes *self = collector;

  if (self->target == self->value)
    {
      self->nesting++;
      trim (self->value);
      if (self->value->len > 0 && !g_str_has_suffix (self->value->str, ","))
        g_string_append_c (self->value, ',');
      if (self->value->len > 0)
        g_string_append_c (self->value, ' ');
    }
  else if (g_str_equal (element, "attribute"))
    {
      g_string_truncate (self->key, 0);
      g_string_truncate (self->value, 0);
      self->has_context = FALSE;
    }
  else if (g_str_equal (element, "name"))
    {
      self->target = self->key;
    }
  else if (g_str_equal (element, "value"))
    {
      self->target = self->value;
    }
  else if (g_strv_contains (context_elements, element))
    {
      trim (self->key);
      self->target = g_string_append (self->key, self->has_context ? ":" : ASSAY_TAU_CONTEXT_MARK);
      self->has_context = TRUE;
    }
}

void
assay_tau_attributes_text (void *collector, const char *text, int length)
{
  AssayTauAttributes *self = collector;

  if (self->target != NULL)
    g_string_append_len (self->target, text, length);
}

void
assay_tau_attributes_end (void *collector, const char *element)
{
  AssayTauAttributes *self = collector;

  if (self->nesting > 0)
    {
      self->nesting--;
      return;
    }
  self->target = NULL;
  if (g_str_equal (element, "attribute"))
    self->receive (self->key->str, self->value->str, self->data);
}

gboolean
assay_tau_attributes_parse (const char *xml, gsize length, AssayAttributeFunc receive,
                            gpointer data, GError **error)
{
  g_autoptr (AssayTauAttributes) self = assay_tau_attributes_new (receive, data);
  g_autofree char *copy = g_strndup (xml, length);
  g_autofree char *clean = assay_tau_clean_xml (copy, length);
  XML_Parser parser = XML_ParserCreate ("UTF-8");
  gboolean parsed;

  XML_SetUserData (parser, self);
  XML_SetElementHandler (parser, assay_tau_attributes_start, assay_tau_attributes_end);
  XML_SetCharacterDataHandler (parser, assay_tau_attributes_text);
  parsed = XML_Parse (parser, clean, (int) strlen (clean), TRUE) == XML_STATUS_OK;
  if (!parsed)
    assay_fail (error, ASSAY_ERROR_DAMAGED, "%s", XML_ErrorString (XML_GetErrorCode (parser)));
  XML_ParserFree (parser);
  return parsed;
}

char *
assay_tau_clean_xml (char *xml, gsize length)
{
  for (gsize i = 0; i < length; i++)
    if ((guchar) xml[i] < ' ' && xml[i] != '\t' && xml[i] != '\n' && xml[i] != '\r')
      xml[i] = ' ';
  return g_utf8_make_valid (xml, (gssize) length);
}
