#include "assay-banner.h"

#include "assay-widgets.h"

struct _AssayBanner
{
  GtkBox parent_instance;

  GtkLabel *label;
  GtkWidget *all_button;

  /* A set of texts. */
  GHashTable *closed;
};

G_DEFINE_FINAL_TYPE (AssayBanner, assay_banner, GTK_TYPE_BOX)

/* Those of the current trial, since the sidebar lists no others. */
static guint
count_warnings (AssayPage *page)
{
  AssayDocument *current = assay_session_get_current (assay_page_get_session (page));

  return assay_trial_get_warnings (assay_document_get_trial (current))->len;
}

void
assay_banner_show (AssayBanner *self, AssayPage *page)
{
  g_autofree char *text = assay_page_describe_warnings (page);

  gtk_label_set_text (self->label, text);
  assay_widget_set_long_tooltip (GTK_WIDGET (self->label), text);
  gtk_widget_set_visible (self->all_button, *text != '\0' && count_warnings (page) > 1);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          *text != '\0' && !g_hash_table_contains (self->closed, text));
}

static void
on_close (AssayBanner *self)
{
  g_hash_table_add (self->closed, g_strdup (gtk_label_get_text (self->label)));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
assay_banner_finalize (GObject *object)
{
  g_hash_table_unref (ASSAY_BANNER (object)->closed);
  G_OBJECT_CLASS (assay_banner_parent_class)->finalize (object);
}

static void
assay_banner_class_init (AssayBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_banner_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("window/banner"));
  gtk_widget_class_bind_template_child (widget_class, AssayBanner, label);
  gtk_widget_class_bind_template_child (widget_class, AssayBanner, all_button);
  gtk_widget_class_bind_template_callback (widget_class, on_close);
}

static void
assay_banner_init (AssayBanner *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->closed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}
