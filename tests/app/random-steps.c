#include "random-steps.h"

#include "driver.h"
#include "quick-input.h"
#include "reach.h"
#include "stand-ins.h"

#define MOST_OPEN_TRIALS 8
#define MOST_DIALOGS 2
#define N_TRIES 20

typedef struct
{
  GRand *random;
  const TrialKind *kinds;
  const char *prefix;
  /* The newest window on screen, and the innermost popover that is open in it, or NULL. */
  GtkWindow *top;
  GtkWidget *popover;
  guint n_dialogs;
} Step;

static guint held_button;

#define choose(step, count) ((guint) g_rand_int_range ((step)->random, 0, (gint32) (count)))
#define choose_from(step, array) ((array)[choose (step, G_N_ELEMENTS (array))])
#define happens(step, percent) (choose (step, 100) < (percent))
#define tell(step, format, ...) g_test_message ("%s: " format, (step)->prefix, ##__VA_ARGS__)

static gpointer
choose_item (const Step *step, const GPtrArray *items)
{
  return items->pdata[choose (step, items->len)];
}

static void
add_shown (GtkWidget *widget, GPtrArray *widgets)
{
  g_ptr_array_add (widgets, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child))
      add_shown (child, widgets);
}

static void
look_around (Step *step)
{
  GListModel *toplevels = gtk_window_get_toplevels ();
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();

  step->top = GTK_WINDOW (window);
  for (guint i = 0; i < g_list_model_get_n_items (toplevels); i++)
    {
      g_autoptr (GtkWindow) toplevel = g_list_model_get_item (toplevels, i);

      if (toplevel != GTK_WINDOW (window) && gtk_widget_get_mapped (GTK_WIDGET (toplevel)))
        {
          step->top = toplevel;
          step->n_dialogs++;
          note_reached ("dialogs",
                        ADW_IS_MESSAGE_DIALOG (toplevel)
                            ? adw_message_dialog_get_heading (ADW_MESSAGE_DIALOG (toplevel))
                            : G_OBJECT_TYPE_NAME (toplevel));
        }
    }
  add_shown (GTK_WIDGET (step->top), widgets);
  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_POPOVER (widgets->pdata[i]))
      step->popover = widgets->pdata[i];
  if (step->popover != NULL)
    note_reached ("popovers of", G_OBJECT_TYPE_NAME (gtk_widget_get_parent (step->popover)));
}

static gboolean
takes_input (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = NULL;

  /* Every label has controllers, and those of a window's frame are the window manager's. */
  if (GTK_IS_LABEL (widget) ? !gtk_widget_get_focusable (widget)
                            : GTK_IS_NATIVE (widget) || GTK_IS_WINDOW_HANDLE (widget)
                                  || gtk_widget_get_ancestor (widget, GTK_TYPE_WINDOW_CONTROLS))
    return FALSE;
  controllers = gtk_widget_observe_controllers (widget);
  return gtk_widget_is_sensitive (widget)
         && (GTK_IS_LIST_BOX_ROW (widget) || g_list_model_get_n_items (controllers) > 0);
}

static gboolean
is_chart (GtkWidget *widget)
{
  return GTK_IS_DRAWING_AREA (widget);
}

static gboolean
has_menu (GtkWidget *widget)
{
  return is_chart (widget) || GTK_IS_LIST_VIEW (gtk_widget_get_parent (widget));
}

static gboolean
can_be_dragged (GtkWidget *widget)
{
  return is_chart (widget) || GTK_IS_RANGE (widget) || has_menu (widget)
         || g_str_equal (gtk_widget_get_css_name (widget), "separator")
         || g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkColumnViewTitle");
}

static gboolean
is_entry (GtkWidget *widget)
{
  return GTK_IS_TEXT (widget) || GTK_IS_TEXT_VIEW (widget);
}

/* First the kind of widget, or a table's cells would get nearly every click. */
static GtkWidget *
choose_by_kind (const Step *step, const GPtrArray *widgets)
{
  g_autoptr (GPtrArray) types = g_ptr_array_new ();
  g_autoptr (GPtrArray) alike = g_ptr_array_new ();
  gconstpointer type;

  for (guint i = 0; i < widgets->len; i++)
    if (!g_ptr_array_find (types, G_OBJECT_GET_CLASS (widgets->pdata[i]), NULL))
      g_ptr_array_add (types, G_OBJECT_GET_CLASS (widgets->pdata[i]));
  type = choose_item (step, types);
  for (guint i = 0; i < widgets->len; i++)
    if (G_OBJECT_GET_CLASS (widgets->pdata[i]) == type)
      g_ptr_array_add (alike, widgets->pdata[i]);
  return choose_item (step, alike);
}

/* An open popover mostly; else the page, which has more to it than the rest, half of the time. */
static GtkWidget *
choose_scope (const Step *step)
{
  GtkWidget *page = GTK_WIDGET (assay_window_get_shown_page (window));

  if (step->popover != NULL && happens (step, 90))
    return step->popover;
  return step->n_dialogs == 0 && page != NULL && happens (step, 50) ? page : GTK_WIDGET (step->top);
}

static gboolean
is_uncovered (GtkWidget *widget, double x, double y)
{
  GtkWidget *native = GTK_WIDGET (gtk_widget_get_native (widget)), *hit;
  graphene_point_t point;

  if (!gtk_widget_compute_point (widget, native, &GRAPHENE_POINT_INIT (x, y), &point))
    return FALSE;
  hit = gtk_widget_pick (native, point.x, point.y, GTK_PICK_DEFAULT);
  return hit != NULL && (hit == widget || gtk_widget_is_ancestor (hit, widget));
}

static const char *
find_text (GtkWidget *widget)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  const char *id = gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget));

  add_shown (widget, parts);
  for (guint i = 0; i < parts->len; i++)
    if (GTK_IS_LABEL (parts->pdata[i]))
      return gtk_label_get_text (parts->pdata[i]);
  return id != NULL ? id : "";
}

/* Moves the pointer onto such a widget, if there is one. */
static GtkWidget *
aim (const Step *step, const char *verb, gboolean (*suits) (GtkWidget *widget))
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();
  g_autoptr (GPtrArray) suited = g_ptr_array_new ();

  add_shown (choose_scope (step), widgets);
  for (guint i = 0; i < widgets->len; i++)
    if (suits (widgets->pdata[i]))
      g_ptr_array_add (suited, widgets->pdata[i]);
  for (guint i = 0; i < N_TRIES && suited->len > 0; i++)
    {
      GtkWidget *widget =
          happens (step, 50) ? choose_by_kind (step, suited) : choose_item (step, suited);
      double x = g_rand_double (step->random) * gtk_widget_get_width (widget);
      double y = g_rand_double (step->random) * gtk_widget_get_height (widget);

      if (!is_uncovered (widget, x, y))
        continue;
      tell (step, "%s %s “%.40s” at %.0f, %.0f", verb, G_OBJECT_TYPE_NAME (widget),
            find_text (widget), x, y);
      note_reached (verb, is_chart (widget) ? "chart" : gtk_widget_get_css_name (widget));
      move_pointer (widget, x, y);
      return widget;
    }
  return NULL;
}

static GdkModifierType
choose_modifiers (const Step *step)
{
  return happens (step, 80) ? 0 : happens (step, 50) ? GDK_CONTROL_MASK : GDK_SHIFT_MASK;
}

static void
press_button (guint button, guint n_times, GdkModifierType modifiers)
{
  set_modifiers (modifiers, TRUE);
  for (guint i = 0; i < 2 * n_times; i++)
    set_button (button, i % 2 == 0);
  set_modifiers (modifiers, FALSE);
}

static gboolean
click_somewhere (const Step *step)
{
  guint n_times = happens (step, 10) ? 2 : 1;

  if (aim (step, "click", happens (step, 90) ? takes_input : is_chart) == NULL)
    return FALSE;
  press_button (GDK_BUTTON_PRIMARY, n_times, choose_modifiers (step));
  return TRUE;
}

static gboolean
is_switcher_button (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget)
         && gtk_accessible_get_accessible_role (GTK_ACCESSIBLE (widget)) == GTK_ACCESSIBLE_ROLE_TAB;
}

/* A group, a page of it, or a tab of that. */
static gboolean
click_switcher (const Step *step)
{
  if (aim (step, "switch to", is_switcher_button) == NULL)
    return FALSE;
  press_button (GDK_BUTTON_PRIMARY, 1, 0);
  return TRUE;
}

static gboolean
open_menu (const Step *step)
{
  if (aim (step, "right-click", happens (step, 90) ? has_menu : takes_input) == NULL)
    return FALSE;
  press_button (GDK_BUTTON_SECONDARY, 1, 0);
  return TRUE;
}

static gboolean
scroll (const Step *step)
{
  guint button = happens (step, 80) ? 4 + choose (step, 2) : 6 + choose (step, 2);
  guint n_times = 1 + choose (step, 12);

  if (aim (step, "scroll", happens (step, 60) ? is_chart : takes_input) == NULL)
    return FALSE;
  press_button (button, n_times, choose_modifiers (step));
  return TRUE;
}

void
release_held_button (void)
{
  if (held_button != 0)
    set_button (held_button, FALSE);
  held_button = 0;
}

/* The button may stay down through the next steps. */
static gboolean
drag (const Step *step)
{
  GtkWidget *widget = aim (step, "drag", happens (step, 60) ? is_chart : can_be_dragged);
  GdkModifierType modifiers = choose_modifiers (step);

  if (widget == NULL)
    return FALSE;
  release_held_button ();
  held_button = happens (step, 85) ? GDK_BUTTON_PRIMARY : GDK_BUTTON_MIDDLE;
  set_modifiers (modifiers, TRUE);
  set_button (held_button, TRUE);
  set_modifiers (modifiers, FALSE);
  for (guint i = 0; i < 3; i++)
    {
      double x = g_rand_double_range (step->random, -60, gtk_widget_get_width (widget) + 60);

      move_pointer (widget, x, g_rand_double (step->random) * gtk_widget_get_height (widget));
    }
  if (happens (step, 75))
    release_held_button ();
  return TRUE;
}

static gboolean
move_with_held_button (const Step *step)
{
  if (held_button == 0 || aim (step, "drag on to", takes_input) == NULL)
    return FALSE;
  release_held_button ();
  return TRUE;
}

static gboolean
press_key (const Step *step)
{
  static const char *const keys[] = {
    "Tab",        "Tab",        "<Shift>Tab", "Return",     "Return",     "space",       "Escape",
    "Up",         "Down",       "Down",       "Left",       "Right",      "<Shift>Down", "Home",
    "End",        "Page_Up",    "Page_Down",  "Menu",       "<Shift>F10", "F10",         "F2",
    "Delete",     "BackSpace",  "plus",       "minus",      "0",          "4",           "e",
    "<Control>a", "<Control>c", "<Control>v", "<Control>z", "<Alt>f",     "<Alt>v",
  };
  const char *key = choose_from (step, keys);

  tell (step, "press %s", key);
  for (guint n = happens (step, 15) ? 8 : 1; n > 0; n--)
    press_keys (key);
  return TRUE;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static char *
choose_name (const Step *step, GStrv taken_names)
{
  g_auto (GStrv) names = taken_names;

  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  return g_strdup (names[choose (step, g_strv_length (names))]);
}

static gboolean
press_shortcut (const Step *step)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (window));
  g_autofree char *action =
      choose_name (step, gtk_application_list_action_descriptions (application));
  g_autofree char *keys =
      choose_name (step, gtk_application_get_accels_for_action (application, action));
  guint n_times = happens (step, 15) ? 4 : 1;

  if (g_str_equal (action, "app.quit") && happens (step, 70))
    return FALSE;
  tell (step, "press %s for %s, %u times", keys, action, n_times);
  while (n_times-- > 0)
    press_keys (keys);
  return TRUE;
}

static gboolean
type_text (const Step *step)
{
  static const char *const texts[] = {
    "",        "434",          "1,2 GHz",     "5,4,3,2,1",
    "0",       "-1",           "99999999999", "MPI",
    "e",       "TIME / calls", "TIME +",      "PAPI_TOT_INS * 2",
    "mine",    "app",          "runs",        "a/b",
    "<b>&_%s", "(*[",          "é\U0001F600",
  };
  const char *text = choose_from (step, texts);
  GtkWidget *entry = aim (step, "type into", is_entry);

  if (entry == NULL)
    return FALSE;
  tell (step, "the text is “%s”", text);
  gtk_widget_grab_focus (entry);
  if (GTK_IS_TEXT (entry))
    gtk_editable_set_text (GTK_EDITABLE (entry), text);
  else
    gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (entry)), text, -1);
  if (happens (step, 40))
    press_keys ("Return");
  return TRUE;
}

static void
send_action (const Step *step, GActionGroup *group, const char *action, GVariant *parameter)
{
  g_autofree char *printed = parameter != NULL ? g_variant_print (parameter, FALSE) : g_strdup ("");

  tell (step, "send %s %s", action, printed);
  if (g_action_group_get_action_enabled (group, action))
    note_reached ("actions", action);
  g_action_group_activate_action (group, action, parameter);
}

/* As over D-Bus, which no dialog blocks. */
static gboolean
send_any_action (const Step *step)
{
  GActionGroup *group =
      happens (step, 6) ? G_ACTION_GROUP (g_application_get_default ()) : G_ACTION_GROUP (window);
  g_autofree char *action = choose_name (step, g_action_group_list_actions (group));
  const GVariantType *type = g_action_group_get_action_parameter_type (group, action);

  if (!g_action_group_get_action_enabled (group, action) && happens (step, 90))
    return FALSE;
  send_action (step, group, action,
               choose_item (step, happens (step, 70) ? list_sensible_parameters (action, type)
                                                     : list_senseless_parameters (type)));
  return TRUE;
}

static gboolean
change_page (const Step *step)
{
  g_autofree char *before = assay_window_get_page_and_tab (window);

  for (guint i = 0; i < N_TRIES && is_enabled ("page"); i++)
    {
      const char *page = all_pages[choose (step, g_strv_length ((GStrv) all_pages))];
      g_autofree char *after = NULL;

      send_action (step, G_ACTION_GROUP (window), "page", g_variant_new_string (page));
      after = assay_window_get_page_and_tab (window);
      if (!g_str_equal (before, after))
        return TRUE;
    }
  return FALSE;
}

static const TrialKind *
choose_kind (const Step *step)
{
  guint count = 0;

  while (step->kinds[count].name != NULL)
    count++;
  return &step->kinds[choose (step, count)];
}

static gboolean
open_trials (const Step *step)
{
  GtkSelectionModel *open = assay_session_get_selection (assay_window_get_session (window));
  const TrialKind *kind = choose_kind (step);

  if (g_list_model_get_n_items (G_LIST_MODEL (open)) > MOST_OPEN_TRIALS)
    send_action (step, G_ACTION_GROUP (window), "close-all", NULL);
  tell (step, "open %s", kind->name);
  note_reached ("kinds of trial", kind->name);
  open_kind (kind);
  return TRUE;
}

static gboolean
resize (const Step *step)
{
  int width = 200 + (int) choose (step, 1100), height = 200 + (int) choose (step, 650);

  tell (step, "resize %s to %d by %d", G_OBJECT_TYPE_NAME (step->top), width, height);
  gtk_window_set_default_size (step->top, width, height);
  return TRUE;
}

static gboolean
close_dialog (const Step *step)
{
  tell (step, "close %s", G_OBJECT_TYPE_NAME (step->top));
  gtk_window_close (step->top);
  return TRUE;
}

static void
choose_file (const Step *step)
{
  const char *to_save[] = { NULL, "chosen", "chosen.svg", "chosen.csv", "missing/chosen.pdf" };
  const char *to_open[] = { NULL, scratch_path ("in/mine.rules"), scratch_path ("in/cube-0"),
                            scratch_path ("in/pec-0"),
                            scratch_path ("in/synthetic-solver-O3.ppk") };
  const char *folders[] = { NULL, scratch_path ("in"), scratch_path ("out") };
  GtkFileChooserAction action = gtk_file_chooser_get_action (get_waiting_chooser ());
  const char *path = action == GTK_FILE_CHOOSER_ACTION_SAVE   ? choose_from (step, to_save)
                     : action == GTK_FILE_CHOOSER_ACTION_OPEN ? choose_from (step, to_open)
                                                              : choose_from (step, folders);
  const char *title = gtk_native_dialog_get_title (GTK_NATIVE_DIALOG (get_waiting_chooser ()));

  tell (step, "answer “%s” with %s", title, path != NULL ? path : "Cancel");
  note_reached ("choosers", title);
  answer_chooser (path);
}

/* How often each is tried in the window, in a dialog, and in a popover. */
static const struct
{
  gboolean (*take) (const Step *step);
  guint weights[3];
} moves[] = {
  { click_somewhere, { 26, 45, 65 } },
  { open_menu, { 7, 1, 1 } },
  { scroll, { 5, 3, 2 } },
  { drag, { 8, 1, 1 } },
  { move_with_held_button, { 80, 80, 80 } },
  { press_key, { 11, 14, 15 } },
  { press_shortcut, { 6, 1, 2 } },
  { type_text, { 4, 20, 5 } },
  { send_any_action, { 18, 6, 6 } },
  { change_page, { 7, 1, 1 } },
  { click_switcher, { 8, 0, 1 } },
  { open_trials, { 3, 1, 1 } },
  { resize, { 2, 1, 1 } },
  { close_dialog, { 0, 6, 0 } },
};

static gboolean
try_move (const Step *step)
{
  guint place = step->popover != NULL ? 2 : step->n_dialogs > 0, total = 0, lot;
  guint move = 0;

  for (guint i = 0; i < G_N_ELEMENTS (moves); i++)
    total += moves[i].weights[place];
  for (lot = choose (step, total); lot >= moves[move].weights[place]; move++)
    lot -= moves[move].weights[place];
  return moves[move].take (step);
}

void
take_random_step (GRand *random, const TrialKind *kinds, const char *prefix)
{
  Step step = { random, kinds, prefix };

  look_around (&step);
  set_input_focus (step.top);
  if (get_waiting_chooser () != NULL && happens (&step, 80))
    choose_file (&step);
  else if (step.n_dialogs > MOST_DIALOGS)
    close_dialog (&step);
  else if (current_document () == NULL && happens (&step, 30))
    open_trials (&step);
  else
    while (!try_move (&step))
      continue;
}
