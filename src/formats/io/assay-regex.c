#include "assay-regex.h"

/* Each thread has its own, since matching changes an optimised GRegex. */
static GPrivate compiled = G_PRIVATE_INIT ((GDestroyNotify) g_hash_table_unref);

static GRegex *
find (const char *literal, GRegexCompileFlags flags)
{
  GRegex *regex;

  if (g_private_get (&compiled) == NULL)
    g_private_set (&compiled,
                   g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_regex_unref));
  regex = g_hash_table_lookup (g_private_get (&compiled), literal);
  if (regex == NULL)
    {
      regex = g_regex_new (literal, flags | G_REGEX_OPTIMIZE, 0, NULL);
      g_hash_table_insert (g_private_get (&compiled), (gpointer) literal, regex);
    }
  return regex;
}

GRegex *
assay_regex (const char *literal)
{
  return find (literal, 0);
}

GRegex *
assay_raw_regex (const char *literal)
{
  return find (literal, G_REGEX_RAW);
}

char *
assay_regex_fetch (const GRegex *regex, const char *text, int group)
{
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, text, 0, &match) ? g_match_info_fetch (match, group) : NULL;
}
