/* The lines of one file, as Valgrind's "Callgrind Format Specification" has them. */

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-callgrind-graph.h"
#include "assay-error.h"
#include "assay-limits.h"
#include "assay-number-reader.h"
#include "assay-text.h"

#define MAX_POSITIONS 3
/* Far beyond 64 bits, and no sum of such numbers overflows. */
#define MAX_NUMBER 1e40

/* The names of compressed ids. Those are mostly small, and a map of many would miss the cache. */
#define MAX_SMALL_ID (1 << 20)
typedef struct
{
  /* Has 0 for an id that is not defined. */
  GArray *small;
  AssayIdMap large;
} Names;

typedef struct
{
  AssayCallgrindGraph *graph;
  AssayLoad *load;
  Names objects, files, functions;

  /* Of the part in hand. */
  guint32 thread_number;
  guint n_positions, line_column, n_columns;
  guint8 event_of_column[ASSAY_CALLGRIND_MAX_EVENTS];
  /* The unit of system calls' time is told before the events are. */
  char system_time_unit[4];
  double sum;

  /* The key of the line with which this writer ends a file; or NULL. */
  const char *last_key;
  gboolean has_ended, has_wrong_total;

  AssayCallgrindContext function, callee;
  /* That of the last fl=, and that of the lines, which inlined code changes. */
  guint32 declared_file, file;
  gint64 line;
  /* The next cost line is that of so many calls, unless it is negative. */
  double calls;

  /* These follow from the above. The node is ASSAY_NO_INDEX until it has a cost line. */
  AssayCallgrindThread *thread;
  guint32 node;
} Parser;

static void
names_clear (Names *names)
{
  g_clear_pointer (&names->small, g_array_unref);
  assay_id_map_clear (&names->large);
}

static void
parser_clear (Parser *self)
{
  names_clear (&self->objects);
  names_clear (&self->files);
  names_clear (&self->functions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parser, parser_clear)

static inline const char *
skip_blanks (const char *at)
{
  while (*at == ' ' || *at == '\t')
    at++;
  return at;
}

static inline gboolean
ends_word (char character)
{
  return character == ' ' || character == '\0' || character == '\t';
}

static G_GNUC_NO_INLINE gboolean
read_rare_number (const char **at, double *number, GError **error)
{
  const char *word = *at;

  if (**at == '.' && ends_word ((*at)[1]))
    {
      *number = 0;
      (*at)++;
      return TRUE;
    }
  return assay_read_numbers (at, number, 1, error)
         && (fabs (*number) <= MAX_NUMBER || assay_fail_at_number (word, error));
}

static inline gboolean
read_number (const char **at, double *number, GError **error)
{
  const char *end = assay_read_plain_number (*at, number);

  if (G_LIKELY (end != NULL && ends_word (*end)))
    *at = end;
  else if (!read_rare_number (at, number, error))
    return FALSE;
  *at = skip_blanks (*at);
  return TRUE;
}

/* Addresses are passed over. */
static inline gboolean
read_positions (Parser *self, const char **at, GError **error)
{
  for (guint i = 0; i < self->n_positions; i++)
    {
      char sign = **at;
      double number = 0;

      if (i != self->line_column || sign == '*')
        {
          while (!ends_word (**at))
            (*at)++;
          *at = skip_blanks (*at);
          continue;
        }
      *at += sign == '+' || sign == '-';
      if (!read_number (at, &number, error))
        return FALSE;
      number = sign == '+' ? self->line + number : sign == '-' ? self->line - number : number;
      self->line = (gint64) CLAMP (number, G_MININT32, G_MAXUINT32);
    }
  return TRUE;
}

/* The record with that id, which is made of @start and zeros if it is new. */
static guint32
find_record (AssayCatalogue *catalogue, guint64 id, gconstpointer start, gsize size, GError **error)
{
  guint32 index = assay_id_map_find (&catalogue->ids, id);
  char record[sizeof (AssayCallgrindThread) + ASSAY_CALLGRIND_MAX_EVENTS * sizeof (double)];

  if (index != ASSAY_NO_INDEX)
    return index;
  memcpy (memset (record, 0, catalogue->record_size), start, size);
  return assay_catalogue_add (catalogue, id, record, error) ? catalogue->length - 1
                                                            : ASSAY_NO_INDEX;
}

static gboolean
find_thread (Parser *self, GError **error)
{
  gsize costs = self->graph->events->len * sizeof (double);
  AssayCallgrindThread thread = { self->thread_number,
                                  { .record_size = sizeof (AssayCallgrindNode) + costs },
                                  { .record_size = sizeof (AssayCallgrindEdge) + costs },
                                  { .record_size = sizeof (AssayCallgrindLine) + costs } };
  guint32 index = find_record (&self->graph->threads, thread.number, &thread, sizeof thread, error);

  self->thread = index != ASSAY_NO_INDEX ? assay_catalogue_at (&self->graph->threads, index) : NULL;
  return self->thread != NULL;
}

static guint32
find_node (Parser *self, AssayCallgrindContext like, GError **error)
{
  AssayCallgrindGraph *graph = self->graph;
  guint32 place =
      assay_id_map_intern (&graph->files_of_objects, assay_id_pair (like.object, like.file));
  AssayCallgrindNode node = { find_record (&graph->contexts, assay_id_pair (place, like.name),
                                           &like, sizeof like, error) };
  AssayCallgrindContext *context;

  if (node.context == ASSAY_NO_INDEX
      || !assay_check_count (graph->contexts.length, ASSAY_MAX_EVENTS, _ ("events"), error))
    return ASSAY_NO_INDEX;
  context = assay_catalogue_at (&graph->contexts, node.context);
  context->is_defined |= like.is_defined;
  if (context->first_line == 0)
    context->first_line = like.first_line;
  return find_record (&self->thread->nodes, node.context, &node, sizeof node, error);
}

static guint32
either (guint32 name, guint32 otherwise)
{
  return name != 0 ? name : otherwise;
}

static guint32
find_edge (Parser *self, GError **error)
{
  AssayCallgrindContext callee = { either (self->callee.object, self->function.object),
                                   either (self->callee.file, self->file), self->callee.name };
  AssayCallgrindEdge edge = { self->node, find_node (self, callee, error) };

  self->callee.object = self->callee.file = 0;
  self->graph->has_calls = TRUE;
  return edge.callee != ASSAY_NO_INDEX
             ? find_record (&self->thread->edges, assay_id_pair (edge.caller, edge.callee), &edge,
                            sizeof edge, error)
             : ASSAY_NO_INDEX;
}

static inline void
add_costs (const Parser *self, double *sums, const double *costs, guint count)
{
  for (guint i = 0; i < count; i++)
    sums[self->event_of_column[i]] += costs[i];
}

static gboolean
add_to_line (Parser *self, guint32 edge, const double *costs, guint count, GError **error)
{
  AssayCallgrindLine line = { self->node, edge, self->file, MAX (self->line, 0) };
  guint32 place =
      assay_id_map_intern (&self->graph->files_of_calls,
                           assay_id_pair (edge != ASSAY_NO_INDEX ? ~edge : self->node, self->file));
  guint32 index = find_record (&self->thread->lines, assay_id_pair (place, line.number), &line,
                               sizeof line, error);

  if (index == ASSAY_NO_INDEX)
    return FALSE;
  add_costs (self, ((AssayCallgrindLine *) assay_catalogue_at (&self->thread->lines, index))->costs,
             costs, count);
  return TRUE;
}

static gboolean
begin_block (Parser *self, GError **error)
{
  self->function.is_defined = TRUE;
  self->function.first_line = self->file == self->function.file ? MAX (self->line, 0) : 0;
  return find_thread (self, error)
         && (self->node = find_node (self, self->function, error)) != ASSAY_NO_INDEX;
}

static gboolean
read_cost_line (Parser *self, const char *at, GError **error)
{
  double costs[ASSAY_CALLGRIND_MAX_EVENTS];
  guint32 index = ASSAY_NO_INDEX;
  guint count = 0;

  if (self->n_columns == 0)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("costs come before the line “events:”"));
  if (!read_positions (self, &at, error))
    return FALSE;
  while (*at != '\0' && count < self->n_columns)
    if (!read_number (&at, &costs[count++], error))
      return FALSE;
  if (self->node == ASSAY_NO_INDEX && !begin_block (self, error))
    return FALSE;

  if (self->calls < 0)
    {
      AssayCallgrindNode *node = assay_catalogue_at (&self->thread->nodes, self->node);

      add_costs (self, node->costs, costs, count);
      self->sum += count > 0 ? costs[0] : 0;
    }
  else
    {
      AssayCallgrindEdge *edge;

      if ((index = find_edge (self, error)) == ASSAY_NO_INDEX)
        return FALSE;
      edge = assay_catalogue_at (&self->thread->edges, index);
      edge->calls += self->calls;
      add_costs (self, edge->costs, costs, count);
      self->calls = -1;
    }
  return self->load->options.omit_lines || count == 0
         || add_to_line (self, index, costs, count, error);
}

/* NULL unless there are digits, and few enough to be exact. */
static inline const char *
read_digits (const char *start, gint64 *number)
{
  const char *at = start;
  guint64 digits = 0;

  for (guint digit; (digit = (guchar) *at - '0') <= 9; at++)
    digits = digits * 10 + digit;
  *number = (gint64) digits;
  return at > start && at - start <= DBL_DIG ? at : NULL;
}

/* For a line of plain numbers with single spaces, and else NULL. Returns its line break. */
static inline const char *
read_plain_line (const Parser *self, const char *at, gint64 *line, double *costs, guint *count)
{
  gint64 number;

  for (guint i = 0; i < self->n_positions; i++, at++)
    {
      char sign = *at;

      if (sign != '*' && sign != '+' && sign != '-' && (sign < '0' || sign > '9'))
        return NULL;
      if (i != self->line_column || sign == '*')
        while (*at > ' ')
          at++;
      else if ((at = read_digits (at + (sign < '0'), &number)) != NULL)
        *line = CLAMP (sign == '+'   ? *line + number
                       : sign == '-' ? *line - number
                                     : number,
                       G_MININT32, G_MAXUINT32);
      if (at == NULL || *at != ' ')
        return NULL;
    }
  for (*count = 0; *count < self->n_columns && (at = read_digits (at, &number)) != NULL; at++)
    {
      costs[(*count)++] = (double) number;
      if (*at != ' ')
        return *at == '\n' ? at : NULL;
    }
  return NULL;
}

/* Most of a file is such lines within a block. They are taken straight from the input's window. */
static gboolean
read_plain_lines (Parser *self, AssayInput *input, guint64 *number, GError **error)
{
  double costs[ASSAY_CALLGRIND_MAX_EVENTS];
  AssayCallgrindNode *node;
  gint64 line = self->line;
  guint count;

  if (self->node == ASSAY_NO_INDEX || self->calls >= 0)
    return TRUE;
  node = assay_catalogue_at (&self->thread->nodes, self->node);
  *input->end = '\0';
  for (const char *end;
       (end = read_plain_line (self, (const char *) input->at, &line, costs, &count)) != NULL;
       (*number)++)
    {
      input->at = (guint8 *) end + 1;
      self->line = line;
      self->sum += costs[0];
      add_costs (self, node->costs, costs, count);
      if (!self->load->options.omit_lines
          && !add_to_line (self, ASSAY_NO_INDEX, costs, count, error))
        return FALSE;
    }
  return TRUE;
}

static guint32
intern_name (AssayCallgrindGraph *graph, const char *name)
{
  gpointer index = g_hash_table_lookup (graph->indexes, name);
  char *kept;

  if (index != NULL)
    return GPOINTER_TO_UINT (index);
  kept = g_utf8_make_valid (name, -1);
  if ((index = g_hash_table_lookup (graph->indexes, kept)) != NULL)
    {
      g_free (kept);
      return GPOINTER_TO_UINT (index);
    }
  g_hash_table_insert (graph->indexes, kept, GUINT_TO_POINTER (graph->names->len));
  g_ptr_array_add (graph->names, kept);
  return graph->names->len - 1;
}

/* Where the id's name is kept, until the next call. */
static guint32 *
find_name (Names *names, guint64 id, GError **error)
{
  if (id >= MAX_SMALL_ID)
    return assay_id_map_add (&names->large, id, 0, error)
               ? &assay_id_map_probe (&names->large, id)->index
               : NULL;
  if (names->small == NULL)
    names->small = g_array_new (FALSE, TRUE, sizeof (guint32));
  if (id >= names->small->len)
    g_array_set_size (names->small, id + 1);
  return &g_array_index (names->small, guint32, id);
}

/* "(7) name" defines an id, and "(7)" uses it. */
static gboolean
read_name (Parser *self, char *text, Names *ids, guint32 *name, GError **error)
{
  char *end = text = assay_text_trim (text);
  guint64 id = 0;
  guint32 *known;

  if (text[0] == '(' && g_ascii_isdigit (text[1]))
    id = g_ascii_strtoull (text + 1, &end, text[2] == 'x' ? 16 : 10);
  if (!assay_check_name (text, error))
    return FALSE;
  if (end == text || *end != ')')
    {
      *name = intern_name (self->graph, text);
      return TRUE;
    }
  if ((known = find_name (ids, id, error)) == NULL)
    return FALSE;
  /* Xdebug can append a run to a file, and then gives the ids anew. */
  if (end[1] != '\0')
    *known = intern_name (self->graph, skip_blanks (end + 1));
  return (*name = *known) != 0
         || assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("the name %s is not defined"), text);
}

static gboolean
begin_function (Parser *self, char *value, GError **error)
{
  /* Some converters have only fi=. */
  self->function.file = self->file = either (self->declared_file, self->file);
  self->node = ASSAY_NO_INDEX;
  self->callee = (AssayCallgrindContext){ 0 };
  self->calls = -1;
  return read_name (self, value, &self->functions, &self->function.name, error);
}

static gboolean
read_assignment (Parser *self, const char *key, char *value, GError **error)
{
  const char *at = skip_blanks (value);
  guint32 unused;

  if (g_str_equal (key, "fn"))
    return begin_function (self, value, error);
  if (g_str_equal (key, "cfn"))
    return read_name (self, value, &self->functions, &self->callee.name, error);
  if (g_str_equal (key, "calls") || g_str_equal (key, "rcalls"))
    return read_number (&at, &self->calls, error)
           && ((self->callee.name != 0 && self->calls >= 0)
               || assay_fail (error, ASSAY_ERROR_DAMAGED,
                              _ ("a call needs a count, and a line “cfn=” before it")));
  if (g_str_equal (key, "cfi") || g_str_equal (key, "cfl"))
    return read_name (self, value, &self->files, &self->callee.file, error);
  if (g_str_equal (key, "fi") || g_str_equal (key, "fe"))
    return read_name (self, value, &self->files, &self->file, error);
  if (g_str_equal (key, "fl"))
    return read_name (self, value, &self->files, &self->declared_file, error)
           && (self->file = self->declared_file) != 0;
  if (g_str_equal (key, "ob"))
    return read_name (self, value, &self->objects, &self->function.object, error);
  if (g_str_equal (key, "cob"))
    return read_name (self, value, &self->objects, &self->callee.object, error);
  if (g_str_equal (key, "jfi"))
    return read_name (self, value, &self->files, &unused, error);
  if (g_str_equal (key, "jfn"))
    return read_name (self, value, &self->functions, &unused, error);
  return TRUE;
}

static gboolean
has_clock (const GArray *events)
{
  for (guint i = 0; i < events->len; i++)
    if (g_array_index (events, AssayCallgrindEvent, i).is_clock)
      return TRUE;
  return FALSE;
}

/* Xdebug writes "Time_(10ns)", and before version 3 "Time" and "Memory". pprof writes "cpu(ms)",
 * and Python's converters the unit alone. */
static AssayCallgrindEvent
describe_event (const Parser *self, const char *name)
{
  static const char *const clocks[] = { "time", "cpu", "wall", NULL };
  gboolean is_of_xdebug = g_strcmp0 (self->last_key, "summary") == 0;
  const char *open = strchr (name, '(');
  g_autofree char *stem = g_ascii_strdown (name, (gssize) strcspn (name, "_("));
  g_autofree char *stated = open != NULL ? g_strndup (open + 1, strcspn (open + 1, ")")) : NULL;
  const char *unit = stated != NULL                                 ? stated
                     : is_of_xdebug && g_str_equal (name, "Time")   ? "us"
                     : is_of_xdebug && g_str_equal (name, "Memory") ? "bytes"
                     : g_str_equal (name, "sysTime") || g_str_equal (name, "sysCpuTime")
                         ? self->system_time_unit
                     : strlen (name) > 1 ? name
                                         : "";
  AssayCallgrindEvent event = { g_utf8_make_valid (name, -1) };
  char *symbol;
  guint64 multiple = g_ascii_strtoull (unit, &symbol, 10);

  event.factor = assay_unit_read (symbol, &event.unit);
  event.factor = event.unit != ASSAY_UNIT_COUNT ? event.factor * MAX (multiple, 1) : 1;
  event.is_clock = event.unit == ASSAY_UNIT_MICROSECONDS && !has_clock (self->graph->events)
                   && (unit == name || g_strv_contains (clocks, stem));
  return event;
}

/* The first part of a run says which events there are. */
static gboolean
read_events (Parser *self, char *value, GError **error)
{
  GArray *events = self->graph->events;
  gboolean is_first = events->len == 0;
  char *rest = NULL;

  self->n_columns = 0;
  self->sum = 0;
  self->has_ended = FALSE;
  for (const char *name; (name = strtok_r (value, " \t", &rest)) != NULL; value = NULL)
    {
      AssayCallgrindEvent event;
      guint index = is_first ? events->len : 0;

      if (!assay_check_count (self->n_columns + 1, ASSAY_CALLGRIND_MAX_EVENTS, _ ("metrics"),
                              error))
        return FALSE;
      event = describe_event (self, name);
      while (index < events->len
             && !g_str_equal (g_array_index (events, AssayCallgrindEvent, index).name, event.name))
        index++;
      if (is_first)
        g_array_append_val (events, event);
      else
        g_free (event.name);
      if (index == events->len)
        return assay_fail (error, ASSAY_ERROR_DAMAGED,
                           _ ("this part counts other events than the first"));
      self->event_of_column[self->n_columns++] = index;
    }
  return self->n_columns > 0
         || assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("the line “events:” names none"));
}

static gboolean
read_position_kinds (Parser *self, char *value, GError **error)
{
  char *rest = NULL;

  self->line = self->n_positions = 0;
  self->line_column = MAX_POSITIONS;
  for (const char *kind; (kind = strtok_r (value, " \t", &rest)) != NULL; value = NULL)
    {
      if (g_str_equal (kind, "line"))
        self->line_column = self->n_positions;
      self->n_positions++;
    }
  return (self->n_positions > 0 && self->n_positions <= MAX_POSITIONS)
         || assay_fail (error, ASSAY_ERROR_DAMAGED,
                        _ ("a position is one or more of “instr”, “bb” and “line”"));
}

static void
add_metadata (Parser *self, const char *key, const char *value)
{
  g_autofree char *valid_key = g_utf8_make_valid (key, -1);
  g_autofree char *valid_value = g_utf8_make_valid (value, -1);

  if (*key != '\0' && *value != '\0')
    assay_trial_add_metadata (self->load->trial, valid_key, valid_value);
}

static void
read_description (Parser *self, char *text)
{
  char *colon = strchr (text, ':');

  /* Cachegrind does not name itself, but starts so. */
  if (g_str_has_prefix (text, "I1 cache:") && self->last_key == NULL
      && !self->graph->is_of_other_tool)
    self->last_key = "summary";
  /* These two are of one part, and not of the run. */
  if (colon == NULL || g_str_has_prefix (text, "Timerange") || g_str_has_prefix (text, "Trigger"))
    return;
  *colon = '\0';
  add_metadata (self, assay_text_trim (text), assay_text_trim (colon + 1));
}

static void
read_creator (Parser *self, const char *creator)
{
  self->graph->is_of_other_tool = !g_str_has_prefix (creator, "callgrind-");
  self->last_key = !self->graph->is_of_other_tool         ? "totals"
                   : g_str_has_prefix (creator, "xdebug") ? "summary"
                                                          : NULL;
  add_metadata (self, "Creator", creator);
}

static gboolean
read_header (Parser *self, const char *key, char *value, GError **error)
{
  const char *unit = strrchr (value, ' ');

  if (g_strcmp0 (key, self->last_key) == 0)
    self->has_ended = TRUE;
  if (g_str_equal (key, "events"))
    return read_events (self, value, error);
  if (g_str_equal (key, "positions"))
    return read_position_kinds (self, value, error);
  if (g_str_equal (key, "version") && g_ascii_strtod (value, NULL) >= 2)
    return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                       _ ("Assay reads only version 1 of Callgrind’s format"));

  if (g_str_equal (key, "thread"))
    {
      self->thread_number = (guint32) CLAMP (g_ascii_strtoll (value, NULL, 10), 1, G_MAXINT32);
      self->node = ASSAY_NO_INDEX;
    }
  else if (g_str_equal (key, "event") && g_str_has_prefix (value, "sysTime") && unit != NULL)
    g_strlcpy (self->system_time_unit, unit + 1, 3);
  else if (g_str_equal (key, "totals") && self->has_ended)
    self->has_wrong_total |= fabs (g_ascii_strtod (value, NULL) - self->sum) > 1e-9 * self->sum;
  else if (g_str_equal (key, "creator"))
    read_creator (self, value);
  else if (g_str_equal (key, "desc"))
    read_description (self, value);
  else if (g_str_equal (key, "cmd"))
    add_metadata (self, "Command Line", value);
  else if (g_str_equal (key, "pid"))
    add_metadata (self, "pid", value);
  return TRUE;
}

static gboolean
read_line (Parser *self, char *line, GError **error)
{
  char *end = line = (char *) skip_blanks (line);
  char separator;

  if (g_ascii_isdigit (*line) || *line == '+' || *line == '-' || *line == '*')
    return read_cost_line (self, line, error);
  /* Xdebug puts a row of "=" between runs. */
  if (*line == '\0' || *line == '#' || *line == '=')
    return TRUE;
  while (g_ascii_isalpha (*end))
    end++;
  separator = *end;
  *end = '\0';
  if (separator == '=')
    return read_assignment (self, line, end + 1, error);
  if (separator == ':')
    return read_header (self, line, assay_text_trim (end + 1), error);
  return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("this is no line of Callgrind’s format"));
}

static void
warn_of_losses (const Parser *self, gboolean is_cut, const char *label)
{
  if (is_cut || self->calls >= 0 || (self->last_key != NULL && !self->has_ended))
    assay_trial_warn_of_damage (
        self->load->trial, _ ("%s is cut off, so the costs of some functions are missing"), label);
  else if (self->has_wrong_total)
    assay_trial_warn_of_damage (
        self->load->trial, _ ("The costs in %s do not add up to the total that it states"), label);
}

gboolean
assay_callgrind_graph_read (AssayCallgrindGraph *graph, AssayLoad *load, AssayInput *input,
                            const char *label, GError **error)
{
  g_auto (Parser) self = {
    graph, load, .thread_number = 1, .n_positions = 1, .calls = -1, .node = ASSAY_NO_INDEX
  };
  gboolean has_ending, is_cut = FALSE;
  guint64 number = 1;

  for (char *line; (line = assay_input_read_line (input, &has_ending)) != NULL; number++)
    {
      /* Its last number may have lost digits. */
      if (!has_ending
          && (assay_input_is_cut (input)
              || (self.last_key != NULL && !self.has_ended
                  && !g_str_has_prefix (line, self.last_key))))
        break;
      if (read_line (&self, line, has_ending ? error : NULL)
          && (!has_ending || read_plain_lines (&self, input, &number, error)))
        continue;
      if ((is_cut = !has_ending))
        break;
      g_prefix_error (error, _ ("%s: line %lu: "), label, (gulong) number);
      return FALSE;
    }
  if (!assay_input_finish (input, error))
    return FALSE;
  warn_of_losses (&self, is_cut || assay_input_is_cut (input), label);
  return TRUE;
}

static void
clear_event (gpointer event)
{
  g_free (((AssayCallgrindEvent *) event)->name);
}

AssayCallgrindGraph *
assay_callgrind_graph_new (void)
{
  AssayCallgrindGraph *self = g_new (AssayCallgrindGraph, 1);

  *self = (AssayCallgrindGraph){
    g_ptr_array_new_with_free_func (g_free),
    g_array_new (FALSE, FALSE, sizeof (AssayCallgrindEvent)),
    ASSAY_CATALOGUE_OF (AssayCallgrindContext),
    ASSAY_CATALOGUE_OF (AssayCallgrindThread),
    .indexes = g_hash_table_new (g_str_hash, g_str_equal),
  };
  g_ptr_array_add (self->names, g_strdup (ASSAY_CALLGRIND_UNKNOWN));
  g_array_set_clear_func (self->events, clear_event);
  return self;
}

void
assay_callgrind_graph_free (AssayCallgrindGraph *self)
{
  for (gsize i = 0; i < self->threads.length; i++)
    {
      AssayCallgrindThread *thread = assay_catalogue_at (&self->threads, i);

      assay_catalogue_clear (&thread->nodes);
      assay_catalogue_clear (&thread->edges);
      assay_catalogue_clear (&thread->lines);
    }
  assay_catalogue_clear (&self->threads);
  assay_catalogue_clear (&self->contexts);
  assay_id_map_clear (&self->files_of_objects);
  assay_id_map_clear (&self->files_of_calls);
  g_hash_table_unref (self->indexes);
  g_ptr_array_unref (self->names);
  g_array_unref (self->events);
  g_free (self);
}
