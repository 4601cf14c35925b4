#include "assay-options.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"

typedef enum
{
  TEXT,
  TEXTS,
  SWITCH,
  WHOLE_NUMBER,
  NUMBER,
} Kind;

#define FIELD(name) #name, G_STRUCT_OFFSET(AssayOptions, name)

/* A property's id is its position plus 1. */
static const struct
{
  Kind kind;
  const char *name;
  glong offset;
  double usual;
} properties[] = {
  { NUMBER, FIELD (mhz) },
  { NUMBER, FIELD (start), -INFINITY },
  { NUMBER, FIELD (end), INFINITY },
  { TEXT, FIELD (threads) },
  { TEXT, FIELD (metric) },
  { TEXT, FIELD (by) },
  { TEXT, FIELD (stat) },
  { TEXT, FIELD (kind) },
  { TEXT, FIELD (match) },
  { TEXT, FIELD (group) },
  { TEXT, FIELD (event) },
  { WHOLE_NUMBER, FIELD (n) },
  { SWITCH, FIELD (callers_only) },
  { SWITCH, FIELD (callpaths) },
  { NUMBER, FIELD (epsilon), 1 },
  { WHOLE_NUMBER, FIELD (min_points), 4 },
  { WHOLE_NUMBER, FIELD (k_means) },
  { TEXTS, FIELD (features) },
  { SWITCH, FIELD (clusters) },
  { TEXT, FIELD (phases) },
  { SWITCH, FIELD (weak) },
  { SWITCH, FIELD (whole_run) },
  { TEXTS, FIELD (rules) },
  { TEXTS, FIELD (series) },
  { TEXT, FIELD (x_axis) },
  { WHOLE_NUMBER, FIELD (width) },
  { WHOLE_NUMBER, FIELD (height) },
  { SWITCH, FIELD (dark) },
};

G_DEFINE_FINAL_TYPE (AssayOptions, assay_options, G_TYPE_OBJECT)

static void
assay_options_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  gpointer field = G_STRUCT_MEMBER_P (object, properties[id - 1].offset);

  switch (properties[id - 1].kind)
    {
    case TEXT:
      *(char **) field = g_value_dup_string (value);
      break;
    case TEXTS:
      *(GStrv *) field = g_value_dup_boxed (value);
      break;
    case SWITCH:
      *(gboolean *) field = g_value_get_boolean (value);
      break;
    case WHOLE_NUMBER:
      *(int *) field = g_value_get_int (value);
      break;
    case NUMBER:
    default:
      *(double *) field = g_value_get_double (value);
    }
}

static void
assay_options_finalize (GObject *object)
{
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    if (properties[i].kind == TEXT)
      g_free (G_STRUCT_MEMBER (char *, object, properties[i].offset));
    else if (properties[i].kind == TEXTS)
      g_strfreev (G_STRUCT_MEMBER (GStrv, object, properties[i].offset));
  G_OBJECT_CLASS (assay_options_parent_class)->finalize (object);
}

/* The ranges are open, since GObject only logs a value that is outside one. */
static GParamSpec *
make_spec (Kind kind, const char *name, double usual)
{
  const GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY;

  switch (kind)
    {
    case TEXT:
      return g_param_spec_string (name, NULL, NULL, NULL, flags);
    case TEXTS:
      return g_param_spec_boxed (name, NULL, NULL, G_TYPE_STRV, flags);
    case SWITCH:
      return g_param_spec_boolean (name, NULL, NULL, FALSE, flags);
    case WHOLE_NUMBER:
      return g_param_spec_int (name, NULL, NULL, G_MININT, G_MAXINT, (int) usual, flags);
    case NUMBER:
    default:
      return g_param_spec_double (name, NULL, NULL, -INFINITY, INFINITY, usual, flags);
    }
}

static void
assay_options_class_init (AssayOptionsClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = assay_options_set_property;
  object_class->finalize = assay_options_finalize;
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    g_object_class_install_property (
        object_class, i + 1,
        make_spec (properties[i].kind, properties[i].name, properties[i].usual));
}

static void
assay_options_init (AssayOptions *self)
{
}

int
assay_options_choose (const char *name, const char *value, const char *choices, GError **error)
{
  g_auto (GStrv) words = g_strsplit (choices, "|", -1);

  for (int i = 0; words[i] != NULL; i++)
    if (value == NULL || g_ascii_strcasecmp (words[i], value) == 0)
      return i;
  assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("%s takes %s, not “%s”"), name, choices, value);
  return -1;
}

gboolean
assay_options_check_range (const char *name, int value, int least, int most, GError **error)
{
  return (value >= least && value <= most)
         || assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                        _ ("%s takes a whole number from %d to %d, not %d"), name, least, most,
                        value);
}

gboolean
assay_options_get_query (AssayOptions *self, AssayQuery *query, GError **error)
{
  int by = assay_options_choose ("by", self->by, "exclusive|inclusive|calls", error);
  int stat =
      by >= 0 ? assay_options_choose ("stat", self->stat, "mean|total|min|max|stddev", error) : -1;
  int kind =
      stat >= 0 ? assay_options_choose ("kind", self->kind, "auto|timers|samples|all", error) : -1;

  *query = (AssayQuery){
    .metric = self->metric,
    .by = by,
    .statistic = stat,
    .callers_only = self->callers_only,
    .limit = self->n,
    .kind = kind,
    .call_paths = self->callpaths,
    .match = self->match,
    .group = self->group,
  };
  return kind >= 0 && assay_options_check_range ("n", self->n, 0, G_MAXINT, error);
}

gboolean
assay_options_get_clustering (AssayOptions *self, AssayClusterOptions *clustering, GError **error)
{
  *clustering = (AssayClusterOptions) ASSAY_CLUSTER_OPTIONS_INIT;
  clustering->k = self->k_means;
  clustering->epsilon = self->epsilon;
  clustering->min_points = self->min_points;
  clustering->metric = self->metric;
  if (self->features != NULL && self->features[0] != NULL)
    clustering->features = self->features;

  if (!(self->epsilon > 0))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("epsilon has to be above 0"));
  return assay_options_check_range ("k_means", self->k_means, 0, ASSAY_MAX_K, error)
         && assay_options_check_range ("min_points", self->min_points, 1, ASSAY_MAX_MIN_POINTS,
                                       error);
}
