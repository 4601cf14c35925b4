/* Estimates how far apart the ranks' clocks are where all ranks never meet. Nothing arrives before
 * it is sent, and what a rank has waited for arrives just after that. */

#include <math.h>

#include "assay-sorting.h"
#include "assay-trace-results.h"

/* In seconds. A receive has waited if it takes this much longer than a slow transfer would. */
#define MIN_WAIT 1e-3
#define SLOW_BYTES_A_SECOND 1e8
/* Clocks that drift never settle. */
#define MAX_STEPS (1 << 26)

/* What passes from one process to another. Times are in ticks. */
typedef struct
{
  guint32 from, to;
  /* The most by which something arrives before it is sent, and the longest wait for it. */
  double lead, wait;
} Route;

typedef struct
{
  const AssayTrace *trace;
  AssayIdMap ids;
  GArray *routes;
} Routes;

/* @from and @to are threads, and the times are of their own replays. */
static void
add_arrival (Routes *self, guint32 from, double sent, guint32 to, double received, double duration,
             double bytes)
{
  const AssayTrace *trace = self->trace;
  Route new = { assay_trace_get_process (trace, from), assay_trace_get_process (trace, to),
                -INFINITY },
        *route;
  guint32 index = assay_id_map_intern (&self->ids, assay_id_pair (new.from, new.to));
  double transfer = (MIN_WAIT + bytes / SLOW_BYTES_A_SECOND) * (double) trace->ticks_per_second;

  if (index == self->routes->len)
    g_array_append_val (self->routes, new);
  route = &g_array_index (self->routes, Route, index);
  route->lead = fmax (route->lead, assay_trace_get_ticks (trace, from, sent)
                                       - assay_trace_get_ticks (trace, to, received));
  route->wait = fmax (route->wait, duration - transfer);
}

/* An end of a message. */
typedef struct
{
  guint64 route, channel;
  guint32 thread;
  const AssayMessageEnd *end;
} End;

static int
compare_channels (gconstpointer a, gconstpointer b)
{
  const End *left = a, *right = b;

  if (left->route != right->route)
    return left->route < right->route ? -1 : 1;
  return ASSAY_COMPARE (left->channel, right->channel);
}

static GArray *
list_ends (const AssayTrace *trace, gboolean of_sends)
{
  GArray *ends = g_array_new (FALSE, FALSE, sizeof (End));

  for (guint32 thread = 0; thread < trace->threads->len; thread++)
    {
      const AssayReplay *replay = assay_trace_thread (trace, thread)->replay;

      for (guint i = 0; replay != NULL && i < replay->ends_for_clocks->len; i++)
        {
          const AssayMessageEnd *end = &g_array_index (replay->ends_for_clocks, AssayMessageEnd, i);
          guint32 own = assay_trace_get_process (trace, thread),
                  peer = assay_trace_get_process (trace, end->peer);
          End entry = { of_sends ? assay_id_pair (own, peer) : assay_id_pair (peer, own),
                        assay_id_pair (end->communicator, end->tag), thread, end };

          if (end->is_send == of_sends)
            g_array_append_val (ends, entry);
        }
    }
  /* This sort is stable. */
  g_array_sort (ends, compare_channels);
  return ends;
}

/* The k-th receive of a channel ends after its k-th send, even where others are not recorded. */
static void
add_messages (Routes *self)
{
  g_autoptr (GArray) sends = list_ends (self->trace, TRUE);
  g_autoptr (GArray) receives = list_ends (self->trace, FALSE);

  for (guint i = 0, j = 0; i < sends->len && j < receives->len;)
    {
      const End *send = &g_array_index (sends, End, i);
      const End *receive = &g_array_index (receives, End, j);
      int order = compare_channels (send, receive);

      if (order == 0)
        add_arrival (self, send->thread, send->end->time, receive->thread, receive->end->time,
                     receive->end->time - receive->end->posted, send->end->bytes);
      i += order <= 0;
      j += order >= 0;
    }
}

/* The root. Where there is none, the member that takes least long, since that one came last. */
static AssayMember
find_centre (const AssayTrace *trace, const AssayMember *members, guint32 n_ranks)
{
  const AssayCollective *shortest = assay_trace_collective (trace, *members);
  AssayMember centre = *members;

  for (guint32 i = 0; i < n_ranks; i++)
    {
      const AssayCollective *part = assay_trace_collective (trace, members[i]);

      if (part->root == members[i].thread && !assay_collective_synchronises (part))
        return members[i];
      if (part->end - part->begin < shortest->end - shortest->begin)
        {
          shortest = part;
          centre = members[i];
        }
    }
  return centre;
}

static void
add_instance (Routes *self, const AssayMember *members, guint32 n_ranks)
{
  AssayMember centre = find_centre (self->trace, members, n_ranks);
  const AssayCollective *own = assay_trace_collective (self->trace, centre);
  gboolean is_root = own->root == centre.thread;

  for (guint32 i = 0; i < n_ranks; i++)
    if (members[i].index >= self->trace->settings.n_collectives_for_clocks)
      return;
  for (guint32 i = 0; i < n_ranks; i++)
    {
      const AssayCollective *part = assay_trace_collective (self->trace, members[i]);
      gboolean meets = assay_collective_synchronises (own) && assay_collective_synchronises (part);

      if (meets || (is_root && own->kind == ASSAY_COLLECTIVE_ONE_TO_ALL && part->received > 0))
        add_arrival (self, centre.thread, own->begin, members[i].thread, part->end,
                     part->end - part->begin, part->received);
      /* It is not known which of these the centre has waited for. */
      if (meets || (is_root && own->kind == ASSAY_COLLECTIVE_ALL_TO_ONE && part->sent > 0))
        add_arrival (self, members[i].thread, part->begin, centre.thread, own->end, 0, 0);
    }
}

static int
compare_waits (gconstpointer a, gconstpointer b)
{
  const Route *left = a, *right = b;

  return ASSAY_COMPARE (right->wait, left->wait);
}

/* Processes whose clocks are tied to each other form a tree. A shift is relative to the parent's.
 */
static guint32
find_top (guint32 *parents, double *shifts, guint32 process, double *shift)
{
  for (*shift = 0; parents[process] != process; process = parents[process])
    {
      shifts[process] += shifts[parents[process]];
      parents[process] = parents[parents[process]];
      *shift += shifts[process];
    }
  return process;
}

/* Lets the quickest arrival of a route take no time, those with the longest waits first. */
static double *
tie_clocks (GArray *routes, guint n_processes)
{
  g_autofree guint32 *parents = g_new (guint32, n_processes);
  g_autofree double *relative = g_new0 (double, n_processes);
  double *shifts = g_new (double, n_processes);

  for (guint32 i = 0; i < n_processes; i++)
    parents[i] = i;
  g_array_sort (routes, compare_waits);
  for (guint i = 0; i < routes->len && g_array_index (routes, Route, i).wait > 0; i++)
    {
      const Route *route = &g_array_index (routes, Route, i);
      double of_sender, of_receiver;
      guint32 sender = find_top (parents, relative, route->from, &of_sender);
      guint32 receiver = find_top (parents, relative, route->to, &of_receiver);

      if (sender == receiver)
        continue;
      parents[receiver] = sender;
      relative[receiver] = of_sender + route->lead - of_receiver;
    }
  for (guint32 i = 0; i < n_processes; i++)
    find_top (parents, relative, i, &shifts[i]);
  return shifts;
}

/* Delays each receiver that is still too early. Returns whether there was one. */
static gboolean
delay_receivers (const GArray *routes, double *shifts)
{
  gboolean has_delayed = FALSE;

  for (guint i = 0; i < routes->len; i++)
    {
      const Route *route = &g_array_index (routes, Route, i);

      has_delayed |= shifts[route->to] < shifts[route->from] + route->lead;
      shifts[route->to] = fmax (shifts[route->to], shifts[route->from] + route->lead);
    }
  return has_delayed;
}

double *
assay_trace_estimate_shifts (const AssayTrace *trace, const AssayInstances *instances)
{
  g_autoptr (GArray) routes = g_array_new (FALSE, FALSE, sizeof (Route));
  g_autofree double *shifts = NULL;
  Routes self = { trace, .routes = routes };

  add_messages (&self);
  for (gsize first = 0, n_ranks; first < instances->n_members; first += n_ranks)
    {
      n_ranks = assay_trace_collective (trace, instances->members[first])->n_ranks;
      add_instance (&self, instances->members + first, n_ranks);
    }
  assay_id_map_clear (&self.ids);
  shifts = tie_clocks (routes, trace->threads->len);
  for (gsize pass = 0; pass <= trace->threads->len && pass * routes->len < MAX_STEPS; pass++)
    if (!delay_receivers (routes, shifts))
      return g_steal_pointer (&shifts);
  return NULL;
}
