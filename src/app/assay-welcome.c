#include "assay-welcome.h"

#include "assay-widgets.h"

struct _AssayWelcome
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (AssayWelcome, assay_welcome, ADW_TYPE_BIN)

static void
assay_welcome_class_init (AssayWelcomeClass *klass)
{
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass), ASSAY_UI ("welcome"));
}

static void
assay_welcome_init (AssayWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
