#include "assay-symbol-name.h"

#include <string.h>

#include "assay-demangler.h"

static const char *
skip_prefix (const char *symbol)
{
  static const char *const kinds_of_v8[] = { "JS:", "LazyCompile:", "Function:" };

  for (guint i = 0; i < G_N_ELEMENTS (kinds_of_v8); i++)
    if (g_str_has_prefix (symbol, kinds_of_v8[i]))
      {
        symbol += strlen (kinds_of_v8[i]);
        return symbol + strspn (symbol, "~^+* ");
      }
  /* glibc's name for calls from within itself. */
  return g_str_has_prefix (symbol, "__GI_") ? symbol + strlen ("__GI_") : symbol;
}

static void
cut_version (char *name)
{
  char *at = strchr (name, '@');

  if (at != NULL && (at[1] == '@' || g_ascii_isupper (at[1])) && strchr (name, ' ') == NULL)
    *at = '\0';
}

static gboolean
cut_ending (const char *name, gsize *length, const char *ending)
{
  gsize size = strlen (ending);

  if (*length <= size || memcmp (name + *length - size, ending, size) != 0)
    return FALSE;
  *length -= size;
  return TRUE;
}

static gboolean
cut_clone_mark (const char *name, gsize *length)
{
  static const char *const marks[] = { ".part.", ".isra.",     ".constprop.", ".cold.",
                                       ".llvm.", ".lto_priv.", ".__uniq.",    ".localalias." };
  gsize before_number = *length;

  while (before_number > 0 && g_ascii_isdigit (name[before_number - 1]))
    before_number--;
  for (guint i = 0; before_number < *length && i < G_N_ELEMENTS (marks); i++)
    if (cut_ending (name, &before_number, marks[i]))
      {
        *length = before_number;
        return TRUE;
      }
  return cut_ending (name, length, ".cold") || cut_ending (name, length, ".localalias");
}

char *
assay_tidy_symbol (const char *symbol)
{
  const char *start = skip_prefix (symbol);
  g_autofree char *name = g_strdup (*start != '\0' ? start : symbol);
  char *demangled;
  gsize length;

  cut_version (name + (*name != '\0'));
  length = strlen (name);
  while (cut_clone_mark (name, &length))
    name[length] = '\0';
  demangled = name[0] == '_' ? assay_demangle (name) : NULL;
  return demangled != NULL ? demangled : g_steal_pointer (&name);
}

gboolean
assay_symbol_is_plainer (const char *symbol, const char *other)
{
  gssize order = (gssize) strspn (symbol, "_") - (gssize) strspn (other, "_");

  /* The C library has functions of the same names, which call these. */
  if (g_str_has_prefix (symbol, "__vdso_") != g_str_has_prefix (other, "__vdso_"))
    return g_str_has_prefix (symbol, "__vdso_");
  if (order == 0)
    order = (gssize) strcspn (symbol, "@") - (gssize) strcspn (other, "@");
  return order != 0 ? order < 0 : strcmp (symbol, other) < 0;
}
