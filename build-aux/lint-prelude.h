/* Read before each file that clang-tidy checks. GLib defines five functions for every type that
 * g_autoptr() takes, and the checks walk them all, in every header of GIO and GTK. These two are
 * the ones that Assay uses, which halves the linter's time. */

#if __has_include(<glib.h>)
#include <glib.h>
#endif

#undef _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS
#define _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS(TypeName, ParentName, cleanup)                          \
  typedef TypeName *TypeName##_autoptr;                                                            \
  void glib_autoptr_clear_##TypeName (TypeName *);                                                 \
  void glib_autoptr_cleanup_##TypeName (TypeName **);
