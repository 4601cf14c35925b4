#pragma once

#include <glib.h>

/* type_name_ref() and type_name_unref(), for a struct from g_atomic_rc_box_new0(). @clear frees
 * what it holds. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them. */
#define ASSAY_DECLARE_SHARED(TypeName, type_name)                                                  \
  TypeName *type_name##_ref (TypeName *self);                                                      \
  void type_name##_unref (TypeName *self);                                                         \
  G_DEFINE_AUTOPTR_CLEANUP_FUNC (TypeName, type_name##_unref)

#define ASSAY_DEFINE_SHARED(TypeName, type_name, clear)                                            \
  TypeName *type_name##_ref (TypeName *self) { return g_atomic_rc_box_acquire (self); }            \
  static void type_name##_clear_box (gpointer self) { clear (self); }                              \
  void type_name##_unref (TypeName *self)                                                          \
  {                                                                                                \
    g_atomic_rc_box_release_full (self, type_name##_clear_box);                                    \
  }
/* NOLINTEND(bugprone-macro-parentheses) */
