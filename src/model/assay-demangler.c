#include "assay-demangler.h"

#include <libiberty/demangle.h>
#include <setjmp.h>

#define MAX_LENGTH 16384

typedef struct
{
  GString *name;
  jmp_buf on_overflow;
} Output;

/* A short symbol can stand for a name that doubles with each of its letters, and the demanglers
 * have no other way to be stopped. They keep their state on the stack. */
static void
append (const char *part, size_t length, void *data)
{
  Output *output = data;

  if (output->name->len + length > MAX_LENGTH)
    longjmp (output->on_overflow, 1);
  g_string_append_len (output->name, part, (gssize) length);
}

static gboolean
try_demangler (int (*demangler) (const char *, int, demangle_callbackref, void *),
               const char *symbol, Output *output)
{
  g_string_truncate (output->name, 0);
  if (setjmp (output->on_overflow) != 0)
    return FALSE;
  return demangler (symbol, DMGL_NO_OPTS, append, output);
}

char *
assay_demangle (const char *symbol)
{
  g_autoptr (GString) name = g_string_new (NULL);
  Output output = { name };

  /* Rust's older symbols are valid ones of C++ too, with a hash at their end. */
  return strlen (symbol) <= MAX_LENGTH
                 && (try_demangler (rust_demangle_callback, symbol, &output)
                     || try_demangler (cplus_demangle_v3_callback, symbol, &output))
             ? g_utf8_make_valid (name->str, -1)
             : NULL;
}
