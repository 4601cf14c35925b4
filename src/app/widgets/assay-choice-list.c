#include "assay-choice-list.h"

#include "assay-text.h"
#include "assay-widgets.h"

#define LONGEST_TITLE 60

struct _AssayChoiceList
{
  AdwBin parent_instance;

  GtkDropDown *list;
  GPtrArray *ids;
  char *chosen;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (AssayChoiceList, assay_choice_list, ADW_TYPE_BIN)

static guint chosen_signal;

static gboolean
are_same (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (a, b) == 0;
}

void
assay_choice_list_offer (AssayChoiceList *self, const GPtrArray *choices, const char *usual)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);
  guint selected = 0;

  g_ptr_array_set_size (self->ids, 0);
  for (guint i = 0; i < choices->len; i += 2)
    if (!g_ptr_array_find_with_equal_func (self->ids, choices->pdata[i], are_same, NULL))
      {
        g_autofree char *printable = assay_text_printable (choices->pdata[i + 1]);

        g_ptr_array_add (self->ids, g_strdup (choices->pdata[i]));
        g_ptr_array_add (titles, assay_text_keep_ends (printable, LONGEST_TITLE));
      }
  g_ptr_array_find_with_equal_func (self->ids, self->chosen != NULL ? self->chosen : usual,
                                    are_same, &selected);
  self->is_updating = TRUE;
  assay_drop_down_set_strings (self->list, titles, selected);
  self->is_updating = FALSE;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  gtk_widget_get_tooltip_text (GTK_WIDGET (self)), -1);
}

const char *
assay_choice_list_get (AssayChoiceList *self)
{
  return self->chosen;
}

void
assay_choice_list_forget (AssayChoiceList *self)
{
  g_clear_pointer (&self->chosen, g_free);
}

static void
on_selected (AssayChoiceList *self)
{
  guint selected = gtk_drop_down_get_selected (self->list);

  if (self->is_updating || selected >= self->ids->len)
    return;
  g_free (self->chosen);
  self->chosen = g_strdup (self->ids->pdata[selected]);
  g_signal_emit (self, chosen_signal, 0);
}

static void
assay_choice_list_finalize (GObject *object)
{
  g_ptr_array_unref (ASSAY_CHOICE_LIST (object)->ids);
  g_free (ASSAY_CHOICE_LIST (object)->chosen);
  G_OBJECT_CLASS (assay_choice_list_parent_class)->finalize (object);
}

static void
assay_choice_list_class_init (AssayChoiceListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_choice_list_finalize;
  chosen_signal = g_signal_new ("chosen", ASSAY_TYPE_CHOICE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
assay_choice_list_init (AssayChoiceList *self)
{
  self->ids = g_ptr_array_new_with_free_func (g_free);
  self->list = GTK_DROP_DOWN (gtk_drop_down_new_from_strings ((const char *const[]){ "…", NULL }));
  assay_drop_down_ellipsize (self->list, 6);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
  g_signal_connect_swapped (self->list, "notify::selected", G_CALLBACK (on_selected), self);
}
