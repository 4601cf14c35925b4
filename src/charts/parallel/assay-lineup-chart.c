#include "assay-lineup-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amount-sort.h"
#include "assay-axis.h"
#include "assay-text.h"

/* With less room for a thread than this, bars run together. */
#define MIN_SLOT_WIDTH 3
#define RIBBON_HEIGHT 21
#define VEIL_ALPHA 0.72

typedef struct
{
  AssayClusters *clusters;
  AssayLineup lineup;
  /* The index of the thread at each position, with the devices' streams last. Position i lies from
   * i - 0.5 to i + 0.5. */
  GArray *threads;
  gboolean is_in_index_order;
  /* By thread index; NULL while none is left out. */
  guint8 *is_marked;
} AssayLineupChartPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (AssayLineupChart, assay_lineup_chart, ASSAY_TYPE_CHART)

static AssayLineupChartPrivate *
get_private (AssayLineupChart *self)
{
  return assay_lineup_chart_get_instance_private (self);
}

static double
get_sort_value (const AssayLineupChartPrivate *priv, guint thread)
{
  const AssayThreadTime *time = &priv->clusters->workload->times[thread];
  const double values[] = { 0, assay_thread_time_get_computation (time),
                            time->in[ASSAY_ACTIVITY_MPI], time->total };

  return values[priv->lineup.order];
}

static GArray *
line_up (const AssayLineupChartPrivate *priv)
{
  GArray *threads = g_array_copy (priv->clusters->workload->threads);
  g_autofree AssayIndexedAmount *order = g_new (AssayIndexedAmount, threads->len);

  for (guint i = 0; i < threads->len; i++)
    order[i] = (AssayIndexedAmount){ get_sort_value (priv, g_array_index (threads, guint, i)),
                                     g_array_index (threads, guint, i) };
  assay_sort_amounts (order, threads->len);
  for (guint i = 0; i < threads->len; i++)
    order[i].amount = priv->lineup.is_by_cluster
                          ? -(double) assay_clusters_find (priv->clusters, order[i].index)
                          : 0;
  assay_sort_amounts (order, threads->len);
  for (guint i = 0; i < threads->len; i++)
    g_array_index (threads, guint, i) = order[i].index;
  return threads;
}

void
assay_lineup_chart_set_up (AssayLineupChart *self, AssayClusters *clusters, AssayLineup lineup,
                           int height, int min_height)
{
  AssayLineupChartPrivate *priv = get_private (self);

  priv->clusters = assay_clusters_ref (clusters);
  priv->lineup = lineup;
  priv->threads = line_up (priv);
  if (clusters->workload->team.n_cpu > 0)
    g_array_append_vals (priv->threads, clusters->workload->team.streams->data,
                         clusters->workload->team.streams->len);
  priv->is_in_index_order = TRUE;
  for (guint i = 0; i < priv->threads->len; i++)
    priv->is_in_index_order &= assay_lineup_chart_get_thread (self, i) == i;
  assay_chart_set_shape (ASSAY_CHART (self),
                         &(AssayChartShape){ .width = 900,
                                             .height = height,
                                             .min_height = min_height,
                                             .extent = { -0.5, priv->threads->len - 0.5 },
                                             .grain = 1,
                                             .is_selectable = priv->threads->len > 1 });
}

const AssayClusters *
assay_lineup_chart_get_clusters (AssayLineupChart *self)
{
  return get_private (self)->clusters;
}

guint
assay_lineup_chart_get_thread (AssayLineupChart *self, guint position)
{
  return g_array_index (get_private (self)->threads, guint, position);
}

guint
assay_lineup_chart_count_threads (AssayLineupChart *self)
{
  return get_private (self)->threads->len;
}

void
assay_lineup_chart_mark (AssayLineupChart *self, AssayView *view)
{
  AssayLineupChartPrivate *priv = get_private (self);

  g_free (priv->is_marked);
  priv->is_marked = assay_view_flag_threads (view);
}

GArray *
assay_lineup_chart_list_selected (AssayLineupChart *self)
{
  AssaySpan span = assay_chart_get_selection (ASSAY_CHART (self));
  GArray *threads = g_array_new (FALSE, FALSE, sizeof (guint));

  if (span.to > span.from)
    g_array_append_vals (
        threads, &g_array_index (get_private (self)->threads, guint, lround (span.from + 0.5)),
        (guint) lround (span.to - span.from));
  g_array_sort (threads, assay_profile_compare_cell_events);
  return threads;
}

gboolean
assay_lineup_chart_has_marks (AssayLineupChart *self)
{
  return get_private (self)->is_marked != NULL;
}

gboolean
assay_lineup_chart_is_in_focus (AssayLineupChart *self, guint position)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));

  if (assay_lineup_chart_has_marks (self))
    return get_private (self)->is_marked[assay_lineup_chart_get_thread (self, position)];
  return position + 0.5 > viewport.from && position - 0.5 < viewport.to;
}

static double
get_spacing (AssayLineupChart *self, double width)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));

  return width / (viewport.to - viewport.from);
}

gboolean
assay_lineup_chart_is_dense (AssayLineupChart *self, double width)
{
  return get_spacing (self, width) < MIN_SLOT_WIDTH;
}

AssaySlot
assay_lineup_chart_find_slot (AssayLineupChart *self, const AssayBox *plot, double position)
{
  double from = assay_chart_get_viewport (ASSAY_CHART (self)).from;
  double spacing = get_spacing (self, plot->width), n = get_private (self)->threads->len;
  double first = CLAMP (floor (position + 0.5), 0, n - 1), left, right;

  if (assay_lineup_chart_is_dense (self, plot->width))
    {
      double column = round ((position - from) * spacing);
      double end = floor (from + (column + 1) / spacing + 0.5 + 1e-6);

      first = CLAMP (floor (from + column / spacing + 0.5 + 1e-6), 0, n - 1);
      return (AssaySlot){ plot->x + column, 1, (guint) first, (guint) CLAMP (end, first + 1, n) };
    }
  left = fmax (round ((first - 0.5 - from) * spacing), 0);
  right = fmin (round ((first + 0.5 - from) * spacing), plot->width);
  return (AssaySlot){ plot->x + left, right - left, (guint) first, (guint) first + 1 };
}

GArray *
assay_lineup_chart_list_slots (AssayLineupChart *self, const AssayBox *plot)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));
  gboolean is_dense = assay_lineup_chart_is_dense (self, plot->width);
  double first = is_dense ? viewport.from : floor (viewport.from + 0.5);
  double step = is_dense ? 1 / get_spacing (self, plot->width) : 1;
  guint count = (guint) (is_dense ? plot->width : ceil (viewport.to + 0.5 - 1e-6) - first);
  GArray *slots = g_array_sized_new (FALSE, FALSE, sizeof (AssaySlot), count);

  for (guint i = 0; i < count; i++)
    {
      AssaySlot slot = assay_lineup_chart_find_slot (self, plot, first + i * step);

      g_array_append_val (slots, slot);
    }
  return slots;
}

static double
measure_ribbon (AssayLineupChart *self)
{
  const AssayClusters *clusters = get_private (self)->clusters;

  return assay_clusters_are_several (clusters)
                 || get_private (self)->threads->len > clusters->workload->threads->len
             ? RIBBON_HEIGHT
             : 0;
}

double
assay_lineup_chart_measure_foot (AssayLineupChart *self)
{
  return measure_ribbon (self) + ASSAY_X_AXIS_HEIGHT;
}

static const AssaySlot *
slot_at (const GArray *slots, guint index)
{
  return &g_array_index (slots, AssaySlot, index);
}

static guint
get_cluster (AssayLineupChart *self, const AssaySlot *slot)
{
  return assay_clusters_find (get_private (self)->clusters,
                              assay_lineup_chart_get_thread (self, slot->first));
}

static guint
is_veiled (AssayLineupChart *self, const AssaySlot *slot)
{
  const guint8 *is_marked = get_private (self)->is_marked;

  for (guint i = slot->first; is_marked != NULL && i < slot->end; i++)
    if (is_marked[assay_lineup_chart_get_thread (self, i)])
      return FALSE;
  return is_marked != NULL;
}

/* Moves *next past the slots that are of the same class as that one, and returns what they cover.
 */
static AssayBox
take_run (AssayLineupChart *self, const GArray *slots, guint *next,
          guint (*classify) (AssayLineupChart *, const AssaySlot *), guint *class)
{
  AssayBox run = { slot_at (slots, *next)->x };

  *class = classify (self, slot_at (slots, *next));
  while (*next < slots->len && classify (self, slot_at (slots, *next)) == *class)
    run.width += slot_at (slots, (*next)++)->width;
  return run;
}

/* @long_name is used where it has room, and may be NULL. */
static void
add_band (AssayScene *scene, const AssayBox *run, AssayInk ink, const char *name,
          const char *long_name)
{
  const char *label =
      long_name != NULL && assay_scene_measure (scene, long_name, ASSAY_FONT_LABEL) < run->width - 8
          ? long_name
          : name;

  assay_scene_add_box (scene, *run, ink, 0.22);
  assay_scene_add_box (scene, (AssayBox){ run->x, run->y, run->width, 3 }, ink, 1);
  if (run->width > 30 && assay_scene_measure (scene, label, ASSAY_FONT_LABEL) < run->width - 4)
    assay_scene_add_text (scene, label, ASSAY_FONT_LABEL, run->x + run->width / 2, run->y + 10.5,
                          ASSAY_ALIGN_MIDDLE, INFINITY);
}

static void
add_ribbon (AssayLineupChart *self, AssayScene *scene, const GArray *slots, double top)
{
  const AssayClusters *clusters = get_private (self)->clusters;
  const AssayWorkload *workload = clusters->workload;

  for (guint next = 0, index; next < slots->len;)
    {
      AssayBox run = take_run (self, slots, &next, get_cluster, &index);
      const AssayCluster *cluster =
          index < clusters->list->len ? assay_clusters_get (clusters, index) : NULL;
      g_autofree char *count =
          run.width > 30 ? assay_workload_count (workload, cluster != NULL ? cluster->threads
                                                                           : workload->team.streams)
                         : NULL;
      g_autofree char *both = NULL;

      run = (AssayBox){ run.x, top + 3, run.width, RIBBON_HEIGHT - 3 };
      if (cluster == NULL || !assay_clusters_are_several (clusters))
        {
          add_band (scene, &run, assay_ink_for_activity (ASSAY_ACTIVITY_WORK, cluster == NULL),
                    cluster == NULL ? _ ("GPU") : _ ("CPU"), count);
          continue;
        }
      if (count != NULL && get_private (self)->lineup.is_by_cluster)
        both = g_strdup_printf ("%s · %s", cluster->name, count);
      add_band (scene, &run, assay_ink_for_cluster (cluster->number), cluster->name, both);
      assay_scene_add_hotspot (scene, run, ASSAY_SPOT_CLUSTER, index,
                               g_strdup_printf ("%s: %s", cluster->name, cluster->description));
    }
}

/* Each thread has its index below it where there is room, and else the axis counts them. */
static void
add_axis (AssayLineupChart *self, AssayScene *scene, const AssayBox *plot, const GArray *slots)
{
  static const char *const titles[] = { N_ ("Threads"), N_ ("Threads, most computation first"),
                                        N_ ("Threads, most MPI first"),
                                        N_ ("Threads, longest first") };
  AssayLineupChartPrivate *priv = get_private (self);
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));
  g_autofree char *widest =
      g_strdup_printf ("%u", priv->clusters->workload->profile->threads->len - 1);
  gboolean has_room =
      assay_scene_measure (scene, widest, ASSAY_FONT_NOTE) + 3 <= get_spacing (self, plot->width);
  double bottom = plot->y + plot->height;

  if (!has_room)
    {
      AssayAxis axis =
          assay_axis_new_exact (scene, viewport.from, viewport.to, ASSAY_UNIT_INDEX, plot->width);
      g_autofree char *title =
          g_strdup_printf (priv->is_in_index_order ? "%s" : _ ("%s, counted from the left"),
                           _ (titles[priv->lineup.order]));

      assay_axis_add_x_labels (&axis, scene, plot, title);
      return;
    }
  for (guint i = 0; i < slots->len; i++)
    {
      const AssaySlot *slot = slot_at (slots, i);
      g_autofree char *label =
          g_strdup_printf ("%u", assay_lineup_chart_get_thread (self, slot->first));

      if (slot->width >= get_spacing (self, plot->width) - 1)
        assay_scene_add_text (scene, label, ASSAY_FONT_NOTE, slot->x + slot->width / 2, bottom + 12,
                              ASSAY_ALIGN_MIDDLE, INFINITY);
    }
  assay_axis_add_x_title (scene, plot, _ (titles[priv->lineup.order]));
}

void
assay_lineup_chart_finish (AssayLineupChart *self, AssayScene *scene, const AssayBox *plot,
                           const GArray *slots)
{
  g_array_append_vals (scene->plots, plot, 1);
  for (guint next = 0, is_out; next < slots->len;)
    {
      AssayBox run = take_run (self, slots, &next, is_veiled, &is_out);

      if (is_out)
        assay_scene_add_box (scene, (AssayBox){ run.x, plot->y, run.width, plot->height },
                             ASSAY_INK_BACKGROUND, VEIL_ALPHA);
    }
  for (guint i = 0; i < slots->len; i++)
    if (slot_at (slots, i)->end == slot_at (slots, i)->first + 1)
      assay_scene_add_hotspot (
          scene,
          (AssayBox){ slot_at (slots, i)->x, plot->y, slot_at (slots, i)->width, plot->height },
          ASSAY_SPOT_THREAD, assay_lineup_chart_get_thread (self, slot_at (slots, i)->first), NULL);
  if (measure_ribbon (self) > 0)
    add_ribbon (self, scene, slots, plot->y + plot->height);
  add_axis (self, scene,
            &(AssayBox){ plot->x, plot->y, plot->width, plot->height + measure_ribbon (self) },
            slots);
}

void
assay_lineup_chart_add_pointer (AssayLineupChart *self, AssayScene *overlay, const AssayBox *plot,
                                AssaySlot slot, const char *values)
{
  AssayBox with_ribbon = { plot->x, plot->y, plot->width, plot->height + measure_ribbon (self) };
  guint count = slot.end - slot.first, thread = assay_lineup_chart_get_thread (self, slot.first);
  g_autofree char *text =
      count == 1 ? g_strdup_printf (_ ("Thread %u: %s"), thread, values)
                 : assay_text_format (assay_ngettext ("%'u thread: %s", "%'u threads: %s", count),
                                      count, values);

  assay_axis_add_x_slice (overlay, &with_ribbon, slot.x, slot.x + slot.width, text);
}

static void
assay_lineup_chart_finalize (GObject *object)
{
  AssayLineupChartPrivate *priv = get_private (ASSAY_LINEUP_CHART (object));

  assay_clusters_unref (priv->clusters);
  g_array_unref (priv->threads);
  g_free (priv->is_marked);
  G_OBJECT_CLASS (assay_lineup_chart_parent_class)->finalize (object);
}

static void
assay_lineup_chart_class_init (AssayLineupChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_lineup_chart_finalize;
}

static void
assay_lineup_chart_init (AssayLineupChart *self)
{
}
