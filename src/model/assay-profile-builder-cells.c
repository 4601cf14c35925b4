/* The columns of a profile under construction: growing, filling and ordering them. */

#include "assay-memory.h"
#include "assay-profile-builder-private.h"

/* A thread is dense if it has one in so many of the events. */
#define DENSE_PART 32

/* The columns of doubles as one list: calls, subcalls, then two for each metric. */
static guint
count_columns (const AssayProfile *profile)
{
  return 2 + 2 * profile->metrics->len;
}

static double **
column_address (AssayProfile *profile, guint index)
{
  AssayMetricColumn *metric;

  if (index < 2)
    return index == 0 ? &profile->calls : &profile->subcalls;
  metric = &g_array_index (profile->metrics, AssayMetricColumn, index / 2 - 1);
  return index % 2 == 0 ? &metric->exclusive : &metric->inclusive;
}

static gboolean
resize_columns (AssayProfileBuilder *builder, gsize capacity, GError **error)
{
  AssayProfile *profile = builder->profile;

  for (guint i = 0; i < count_columns (profile); i++)
    if (!assay_try_resize (column_address (profile, i), capacity, sizeof (double), error))
      return FALSE;
  if (!assay_try_resize (&profile->cell_event, capacity, sizeof (guint32), error))
    return FALSE;
  builder->cell_capacity = capacity;
  return TRUE;
}

static gsize
grown (gsize capacity)
{
  return capacity + capacity / 2 + 1024;
}

void
assay_profile_builder_expect (AssayProfileBuilder *builder, gsize n_done, gsize n_in_all)
{
  gsize each = builder->n_cells / MAX (n_done, 1) + 1;
  gsize expected = MIN (each * n_in_all, ASSAY_MAX_FORESIGHT * builder->n_cells);

  if (builder->n_cells > builder->cell_capacity / 2 && expected > grown (builder->cell_capacity)
      && !resize_columns (builder, expected, NULL))
    resize_columns (builder, builder->cell_capacity, NULL);
}

void
assay_profile_builder_begin_cells (AssayProfileBuilder *builder)
{
  builder->n_cells = builder->first_cell;
  builder->n_user_cells = builder->first_user_cell;
}

gsize
assay_profile_builder_cell (AssayProfileBuilder *builder, guint event, GError **error)
{
  AssayProfile *profile = builder->profile;
  gsize *latest = &g_array_index (builder->cell_of_event, gsize, event);
  gsize cell = *latest;

  if (cell >= builder->first_cell && cell < builder->n_cells && profile->cell_event[cell] == event)
    return cell;
  if (builder->n_cells == builder->cell_capacity
      && !resize_columns (builder, grown (builder->cell_capacity), error))
    return ASSAY_NO_CELL;

  cell = *latest = builder->n_cells++;
  profile->cell_event[cell] = event;
  profile->calls[cell] = profile->subcalls[cell] = 0;
  for (guint i = 0; i < profile->metrics->len; i++)
    {
      const AssayMetricColumn *metric = assay_profile_metric (profile, i);

      metric->exclusive[cell] = metric->inclusive[cell] = 0;
    }
  return cell;
}

AssayUserCell *
assay_profile_builder_user_cell (AssayProfileBuilder *builder, guint user_event, GError **error)
{
  AssayProfile *profile = builder->profile;
  gsize *latest = &g_array_index (builder->cell_of_user_event, gsize, user_event);

  if (*latest >= builder->first_user_cell && *latest < builder->n_user_cells
      && profile->user_cells[*latest].event == user_event)
    return &profile->user_cells[*latest];
  if (builder->n_user_cells == builder->user_cell_capacity)
    {
      gsize capacity = grown (builder->user_cell_capacity);

      if (!assay_try_resize (&profile->user_cells, capacity, sizeof (AssayUserCell), error))
        return NULL;
      builder->user_cell_capacity = capacity;
    }
  *latest = builder->n_user_cells++;
  profile->user_cells[*latest] = (AssayUserCell){ .event = user_event };
  return &profile->user_cells[*latest];
}

gboolean
assay_profile_builder_copy_cells (AssayProfileBuilder *builder, const AssayThread *thread,
                                  GError **error)
{
  AssayProfile *profile = builder->profile;

  for (gsize from = thread->cells.first; from < thread->cells.first + thread->cells.count; from++)
    {
      gsize to = assay_profile_builder_cell (builder, profile->cell_event[from], error);

      if (to == ASSAY_NO_CELL)
        return FALSE;
      for (guint i = 0; i < count_columns (profile); i++)
        {
          double *column = *column_address (profile, i);

          column[to] = column[from];
        }
    }
  for (gsize i = 0; i < thread->user_cells.count; i++)
    {
      AssayUserCell from = profile->user_cells[thread->user_cells.first + i];
      AssayUserCell *to = assay_profile_builder_user_cell (builder, from.event, error);

      if (to == NULL)
        return FALSE;
      *to = from;
    }
  return TRUE;
}

/* Sorts them by a walk over all events. */
static void
list_open_events (const AssayProfileBuilder *builder, guint32 *events, gsize count)
{
  g_autofree gboolean *is_open = g_new0 (gboolean, builder->profile->events->len);

  for (gsize i = 0; i < count; i++)
    is_open[events[i]] = TRUE;
  for (guint32 event = 0; event < builder->profile->events->len; event++)
    if (is_open[event])
      *events++ = event;
}

static void
sort_cells (AssayProfileBuilder *builder, AssayRange range)
{
  AssayProfile *profile = builder->profile;
  guint32 *events = profile->cell_event + range.first;
  g_autofree double *sorted = NULL;
  gsize in_order = 1;

  while (in_order < range.count && events[in_order - 1] < events[in_order])
    in_order++;
  if (in_order >= range.count)
    return;

  if (range.count < profile->events->len / DENSE_PART)
    qsort (events, range.count, sizeof *events, assay_profile_compare_cell_events);
  else
    list_open_events (builder, events, range.count);
  sorted = g_new (double, range.count);
  for (guint i = 0; i < count_columns (profile); i++)
    {
      double *column = *column_address (profile, i);

      for (gsize j = 0; j < range.count; j++)
        sorted[j] = column[g_array_index (builder->cell_of_event, gsize, events[j])];
      memcpy (column + range.first, sorted, range.count * sizeof *sorted);
    }
}

void
assay_profile_builder_end_cells (AssayProfileBuilder *builder, AssayThread *thread)
{
  thread->has_data = TRUE;
  thread->cells = (AssayRange){ builder->first_cell, builder->n_cells - builder->first_cell };
  thread->user_cells =
      (AssayRange){ builder->first_user_cell, builder->n_user_cells - builder->first_user_cell };
  if (thread->cells.count > 1)
    sort_cells (builder, thread->cells);
  if (thread->user_cells.count > 1)
    qsort (builder->profile->user_cells + thread->user_cells.first, thread->user_cells.count,
           sizeof (AssayUserCell), assay_profile_compare_cell_events);
  builder->first_cell = builder->n_cells;
  builder->first_user_cell = builder->n_user_cells;
}

gboolean
assay_profile_builder_append_cells (AssayProfileBuilder *builder, const AssayProfile *part,
                                    AssayRange cells, const guint32 *events, GError **error)
{
  AssayProfile *profile = builder->profile;
  gsize first = builder->n_cells;

  if (cells.count == 0)
    return TRUE;
  if (first + cells.count > builder->cell_capacity
      && !resize_columns (builder, grown (first + cells.count), error))
    return FALSE;
  for (gsize i = 0; i < cells.count; i++)
    {
      guint32 event = profile->cell_event[first + i] = events[part->cell_event[cells.first + i]];

      g_array_index (builder->cell_of_event, gsize, event) = first + i;
    }
  for (guint i = 0; i < count_columns (profile); i++)
    memcpy (*column_address (profile, i) + first,
            *column_address ((AssayProfile *) part, i) + cells.first,
            cells.count * sizeof (double));
  builder->n_cells += cells.count;
  return TRUE;
}

static int
compare_range_starts (gconstpointer a, gconstpointer b)
{
  gsize left = (*(AssayRange *const *) a)->first, right = (*(AssayRange *const *) b)->first;

  return (left > right) - (left < right);
}

void
assay_profile_builder_compact_cells (AssayProfileBuilder *builder)
{
  AssayProfile *profile = builder->profile;
  g_autoptr (GPtrArray) ranges = g_ptr_array_new ();
  gsize used = 0;
  guint n_in_place = 0;

  while (n_in_place < profile->threads->len
         && assay_profile_thread (profile, n_in_place)->cells.first == used)
    used += assay_profile_thread (profile, n_in_place++)->cells.count;
  for (guint i = n_in_place; i < profile->threads->len; i++)
    g_ptr_array_add (ranges, &g_array_index (profile->threads, AssayThread, i).cells);
  for (guint i = 0; i < ASSAY_N_STORED; i++)
    g_ptr_array_add (ranges, &profile->stored[i].cells);
  g_ptr_array_sort (ranges, compare_range_starts);

  for (guint i = 0; i < ranges->len; i++)
    {
      AssayRange *range = g_ptr_array_index (ranges, i);

      if (range->count > 0 && range->first != used)
        {
          memmove (profile->cell_event + used, profile->cell_event + range->first,
                   range->count * sizeof (guint32));
          for (guint j = 0; j < count_columns (profile); j++)
            {
              double *column = *column_address (profile, j);

              memmove (column + used, column + range->first, range->count * sizeof *column);
            }
        }
      range->first = used;
      used += range->count;
    }
  resize_columns (builder, used, NULL);
}
