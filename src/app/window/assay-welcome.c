#include "assay-welcome.h"

#include <glib/gi18n-lib.h>

#include "assay-installation.h"
#include "assay-recent.h"
#include "assay-widgets.h"

struct _AssayWelcome
{
  AdwBin parent_instance;

  AdwClamp *clamp;
  GtkWidget *recent_column;
  GtkListBox *recent, *samples;
};

G_DEFINE_FINAL_TYPE (AssayWelcome, assay_welcome, ADW_TYPE_BIN)

static const struct
{
  const char *name, *title, *subtitle, *icon;
  const char *files[3];
  /* The traces come with their speed, which a new user could not know. */
  double speed;
} samples[] = {
  { "profiles",
    N_ ("Two profiles"),
    N_ ("Synthetic: an MPI flow solver, built with -O2 and -O3"),
    "assay-events-symbolic",
    { "synthetic-solver-O2.ppk", "synthetic-solver-O3.ppk" } },
  { "traces",
    N_ ("Two counter traces"),
    N_ ("Synthetic: a 434 MHz phone, before and after tuning"),
    "assay-counters-symbolic",
    { "synthetic-phone.pec", "synthetic-phone-optimised.pec" },
    434e6 },
  { "recording",
    N_ ("A recording"),
    N_ ("Real: a word counter with three slow steps"),
    "media-record-symbolic",
    { "recorded-word-count.assay" } },
  { "mpi",
    N_ ("An MPI trace"),
    N_ ("Real: a heat solver whose ranks wait for one of them"),
    "assay-timeline-symbolic",
    { "recorded-heat/traces.otf2" } },
};

void
assay_session_open_samples (AssaySession *session, const char *name)
{
  AssayDocument *first = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    if (g_str_equal (name, "all") || g_str_equal (name, samples[i].name))
      for (const char *const *file = samples[i].files; *file != NULL; file++)
        {
          g_autofree char *path = assay_get_sample_path (*file);
          AssayDocument *document = assay_session_open (session, path);

          if (assay_document_get_speed (document) == 0)
            assay_document_set_speed (document, samples[i].speed);
          first = first != NULL ? first : document;
        }
  if (first != NULL)
    assay_session_select (session, first);
}

static void
set_action (gpointer row, const char *action, const char *target)
{
  gtk_actionable_set_action_target (row, "s", target);
  gtk_actionable_set_action_name (row, action);
}

/* No more than there are samples beside them, so that the page fits a small screen. */
static void
list_recent (AssayWelcome *self)
{
  g_autoptr (GPtrArray) files = assay_recent_list ();

  assay_list_box_clear (self->recent);
  for (guint i = 0; i < MIN (files->len, G_N_ELEMENTS (samples)); i++)
    {
      const AssayRecentFile *file = files->pdata[i];

      set_action (assay_list_box_add_row (self->recent, file->name, file->folder), "win.open-path",
                  file->uri);
    }
  gtk_widget_set_visible (self->recent_column, files->len > 0);
  adw_clamp_set_maximum_size (self->clamp, files->len > 0 ? 880 : 540);
}

static void
assay_welcome_class_init (AssayWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("window/welcome"));
  gtk_widget_class_bind_template_child (widget_class, AssayWelcome, clamp);
  gtk_widget_class_bind_template_child (widget_class, AssayWelcome, recent_column);
  gtk_widget_class_bind_template_child (widget_class, AssayWelcome, recent);
  gtk_widget_class_bind_template_child (widget_class, AssayWelcome, samples);
}

static void
assay_welcome_init (AssayWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (samples[i].title), "subtitle",
                                     _ (samples[i].subtitle), "icon-name", samples[i].icon,
                                     "activatable", TRUE, NULL);

      set_action (row, "win.open-samples", samples[i].name);
      gtk_list_box_append (self->samples, row);
    }
  assay_recent_watch (G_CALLBACK (list_recent), self);
  list_recent (self);
}
