#include "nights.h"

#include "support.h"

const char *
write_night (const char *name, double assemble, const char *metadata)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (name));
  g_auto (GStrv) entries = g_strsplit (metadata, ";", -1);
  GString *attributes = hold_bytes ("", 0);
  int solving = 600000 + g_rand_int_range (random, -5000, 5000);
  int assembling = (int) (assemble * g_rand_int_range (random, 995, 1005));

  for (guint i = 0; entries[i] != NULL; i++)
    g_string_append_printf (attributes, "<attribute><name>%.*s</name><value>%s</value></attribute>",
                            (int) strcspn (entries[i], "="), entries[i],
                            strchr (entries[i], '=') + 1);
  scratch_write (
      hold_printf ("%s/profile.0.0.0", name),
      hold_printf ("3 templated_functions_MULTI_TIME\n"
                   "# Name Calls Subrs Excl Incl ProfileCalls # <metadata>%s</metadata>\n"
                   "\"main\" 1 2 0 %d 0 GROUP=\"APP\"\n"
                   "\"solve\" 1 0 %d %d 0 GROUP=\"APP\"\n"
                   "\"assemble [{a.c} {%d}]\" 1 0 %d %d 0 GROUP=\"APP\"\n"
                   "0 aggregates\n0 userevents\n",
                   attributes->str, solving + assembling, solving, solving, (int) assemble,
                   assembling, assembling));
  return scratch_path (name);
}

const char *
write_nights (const char *folder, const char *assemble)
{
  g_auto (GStrv) times = g_strsplit (assemble, " ", -1);

  for (guint i = 1; times[i - 1] != NULL; i++)
    write_night (
        hold_printf ("%s/night-%u", folder, i), g_ascii_strtod (times[i - 1], NULL),
        hold_printf ("commit=c%u;compiler=gcc %d;pid=%u;queue=q%u", i, i < 7 ? 12 : 13, i, i % 3));
  return scratch_path (folder);
}
