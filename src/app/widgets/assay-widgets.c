#include "assay-widgets.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "assay-thread-list.h"

#define LONG_TOOLTIP "assay-long-tooltip"
#define MAX_TOOLTIP_CHARACTERS 1200
#define MAX_CHOICE_CHARACTERS 22

static gboolean
is_shown_in (GtkWidget *child, GtkWidget *parent)
{
  /* A stack announces its new child before it hides the old one. */
  if (GTK_IS_STACK (parent))
    return child == gtk_stack_get_visible_child (GTK_STACK (parent));
  /* A pane that has been squeezed to nothing is still part of its page. */
  return gtk_widget_get_visible (child)
         && (GTK_IS_PANED (parent) || gtk_widget_get_child_visible (child));
}

gpointer
assay_widget_find_shown (GtkWidget *root, GType type)
{
  gpointer found = G_TYPE_CHECK_INSTANCE_TYPE (root, type) ? root : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    if (is_shown_in (child, root))
      found = assay_widget_find_shown (child, type);
  return found;
}

GtkWindow *
assay_widget_get_window (gpointer widget)
{
  return GTK_WINDOW (gtk_widget_get_root (widget));
}

static void
set_up_choice (GtkListItemFactory *factory, GtkListItem *item, gpointer min_chars)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, "width-chars",
                                               GPOINTER_TO_INT (min_chars), "max-width-chars",
                                               MAX_CHOICE_CHARACTERS, NULL));
}

static void
bind_choice (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

void
assay_drop_down_ellipsize (GtkDropDown *drop_down, int min_chars)
{
  g_autoptr (GtkStringList) strings = gtk_string_list_new (NULL);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_choice), GINT_TO_POINTER (min_chars));
  g_signal_connect (factory, "bind", G_CALLBACK (bind_choice), NULL);
  gtk_drop_down_set_model (drop_down, G_LIST_MODEL (strings));
  gtk_drop_down_set_list_factory (drop_down, gtk_drop_down_get_factory (drop_down));
  gtk_drop_down_set_factory (drop_down, factory);
  g_object_unref (factory);
}

void
assay_drop_down_name_counts (GtkDropDown *measures, gboolean are_samples)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (measures));
  guint last = g_list_model_get_n_items (G_LIST_MODEL (list)) - 1;
  guint selected = gtk_drop_down_get_selected (measures);
  const char *const names[] = { are_samples ? _ ("Samples") : _ ("Calls"), NULL };

  if (g_str_equal (gtk_string_list_get_string (list, last), names[0]))
    return;
  gtk_string_list_splice (list, last, 1, names);
  gtk_drop_down_set_selected (measures, selected);
}

void
assay_drop_down_set_strings (GtkDropDown *drop_down, const GPtrArray *strings, guint selected)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (drop_down));
  guint n_old = g_list_model_get_n_items (G_LIST_MODEL (list));
  gboolean is_same = n_old == strings->len;

  for (guint i = 0; is_same && i < n_old; i++)
    is_same = g_str_equal (gtk_string_list_get_string (list, i), strings->pdata[i]);
  if (!is_same)
    {
      g_autofree const char **terminated = g_new0 (const char *, strings->len + 1);

      for (guint i = 0; i < strings->len; i++)
        terminated[i] = strings->pdata[i];
      gtk_string_list_splice (list, 0, n_old, terminated);
    }
  gtk_drop_down_set_selected (drop_down, selected);
}

const char *
assay_drop_down_get_string (GtkDropDown *drop_down)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (drop_down);

  return item != NULL ? gtk_string_object_get_string (item) : NULL;
}

char *
assay_shorten_long_text (const char *text)
{
  g_autofree char *start = NULL;

  if (text == NULL || g_utf8_strlen (text, -1) <= MAX_TOOLTIP_CHARACTERS)
    return g_strdup (text);
  start = g_utf8_substring (text, 0, MAX_TOOLTIP_CHARACTERS);
  return g_strconcat (start, "…", NULL);
}

char *
assay_fit_to_tooltip (const char *text)
{
  g_autofree char *start = assay_shorten_long_text (text);
  g_autoptr (GRegex) long_line = g_regex_new ("(?=.{91})(?|(.{1,90}) |(.{90}))", 0, 0, NULL);

  return start != NULL ? g_regex_replace (long_line, start, -1, 0, "\\1\n", 0, NULL) : NULL;
}

static gboolean
show_long_tooltip (GObject *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  g_autofree char *shown = assay_fit_to_tooltip (g_object_get_data (widget, LONG_TOOLTIP));

  gtk_tooltip_set_text (tooltip, shown);
  return TRUE;
}

/* gtk_widget_set_tooltip_text() waits for the display each time, which adds up in a table. */
void
assay_widget_set_long_tooltip (GtkWidget *widget, const char *text)
{
  g_object_set_data_full (G_OBJECT (widget), LONG_TOOLTIP, g_strdup (text), g_free);
  g_signal_handlers_disconnect_by_func (widget, show_long_tooltip, NULL);
  gtk_widget_set_has_tooltip (widget, text != NULL && *text != '\0');
  if (gtk_widget_get_has_tooltip (widget))
    g_signal_connect (widget, "query-tooltip", G_CALLBACK (show_long_tooltip), NULL);
}

void
assay_widget_announce_content (GtkWidget *widget)
{
  gtk_widget_activate_action (widget, "content.changed", NULL);
}

typedef struct
{
  gboolean takes_focus;
  guint n_frames;
} PendingScroll;

/* GTK 4.8 has no call to focus a list's selected row or a switcher's checked button. */
static void
focus_child_with (GtkWidget *parent, GtkStateFlags state)
{
  for (GtkWidget *child = gtk_widget_get_first_child (parent); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_state_flags (child) & state)
      gtk_widget_grab_focus (child);
}

/* In the second frame, when a new row has its size. */
static gboolean
go_to_selection (GtkWidget *list, GdkFrameClock *clock, gpointer data)
{
  PendingScroll *scroll = data;
  g_autoptr (GtkBitset) selected =
      gtk_selection_model_get_selection (gtk_list_view_get_model (GTK_LIST_VIEW (list)));

  if (++scroll->n_frames < 2)
    return G_SOURCE_CONTINUE;
  if (gtk_bitset_get_size (selected) != 1 || !gtk_widget_get_mapped (list))
    return G_SOURCE_REMOVE;
  gtk_widget_activate_action (list, "list.scroll-to-item", "u", gtk_bitset_get_minimum (selected));
  if (scroll->takes_focus)
    focus_child_with (list, GTK_STATE_FLAG_SELECTED);
  return G_SOURCE_REMOVE;
}

void
assay_list_view_go_to_selection (GtkListView *list, gboolean takes_focus)
{
  PendingScroll scroll = { takes_focus };

  if (takes_focus)
    focus_child_with (GTK_WIDGET (list), GTK_STATE_FLAG_SELECTED);
  gtk_widget_add_tick_callback (GTK_WIDGET (list), go_to_selection,
                                g_memdup2 (&scroll, sizeof scroll), g_free);
}

void
assay_switcher_move_focus (GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  GtkWidget *switcher = focus != NULL ? gtk_widget_get_parent (focus) : NULL;

  if (GTK_IS_STACK_SWITCHER (switcher))
    focus_child_with (switcher, GTK_STATE_FLAG_CHECKED);
}

GtkWidget *
assay_list_box_add_row (GtkListBox *list, const char *title, const char *subtitle)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  g_autofree char *shown = assay_shorten_long_text (subtitle);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0,
                                               "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  if (subtitle != NULL)
    gtk_box_append (GTK_BOX (box),
                    g_object_new (GTK_TYPE_LABEL, "label", shown, "xalign", 0.0, "wrap", TRUE,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, "css-classes",
                                  (const char *[]){ "caption", "dim-label", NULL }, NULL));
  gtk_list_box_append (list, box);
  return gtk_widget_get_parent (box);
}

void
assay_list_box_clear (GtkListBox *list)
{
  while (gtk_list_box_get_row_at_index (list, 0) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (gtk_list_box_get_row_at_index (list, 0)));
}

void
assay_box_clear (GtkBox *box)
{
  while (gtk_widget_get_first_child (GTK_WIDGET (box)) != NULL)
    gtk_box_remove (box, gtk_widget_get_first_child (GTK_WIDGET (box)));
}

char *
assay_escape_mnemonics (const char *text)
{
  GString *label = g_string_new (text);

  g_string_replace (label, "_", "__", 0);
  return g_string_free (label, FALSE);
}

static void
forbid_breaks (PangoAttrList *attributes, gsize start, gsize end)
{
  PangoAttribute *unbroken = pango_attr_allow_breaks_new (FALSE);

  unbroken->start_index = start;
  unbroken->end_index = end;
  pango_attr_list_insert (attributes, unbroken);
}

/* These keep each number on one line with its unit. No-break spaces would be copied with the text.
 */
static PangoAttrList *
new_attributes (const char *text)
{
  PangoAttrList *attributes = pango_attr_list_new ();

  for (const char *at = text; *at != '\0'; at++)
    if (g_ascii_isdigit (at[0]) && at[1] == ' ' && at[2] != '\0')
      forbid_breaks (attributes, at - text, g_utf8_next_char (at + 2) - text);
  return attributes;
}

void
assay_label_stress (GtkLabel *label, gsize n_bytes)
{
  g_autoptr (PangoAttrList) attributes = new_attributes (gtk_label_get_text (label));
  PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_BOLD);

  bold->end_index = n_bytes;
  pango_attr_list_insert (attributes, bold);
  gtk_label_set_attributes (label, attributes);
}

void
assay_label_stress_sentence (GtkLabel *label)
{
  const char *text = gtk_label_get_label (label), *stop = strstr (text, ". ");

  assay_label_stress (
      label, MIN (strcspn (text, "\n"), stop != NULL ? (gsize) (stop - text) + 1 : G_MAXSIZE));
}

void
assay_label_keep_end_together (GtkLabel *label)
{
  const gsize shortest = 20, longest = 50;
  const char *text = gtk_label_get_text (label), *start = strrchr (text, ';');
  gsize length = strlen (text);
  g_autoptr (PangoAttrList) attributes = new_attributes (text);

  /* A last clause is the best place to break. */
  if (start != NULL && strlen (start) <= longest)
    start = strchr (start, ' ');
  else
    start = memrchr (text, ' ', length - MIN (length, shortest));
  if (start != NULL && strlen (start) <= longest)
    forbid_breaks (attributes, start + 1 - text, length);
  gtk_label_set_attributes (label, attributes);
}

void
assay_label_show (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

guint
assay_strings_find_or_add (GPtrArray *strings, const char *text)
{
  guint position = strings->len;

  if (!g_ptr_array_find_with_equal_func (strings, text, g_str_equal, &position))
    g_ptr_array_add (strings, (gpointer) text);
  return position;
}

/* A title opens its menu when the pointer enters either of them, and on X11 the pointer enters a
 * menu whenever that opens. With two such events waiting, each brings about the next. */
void
assay_menu_bar_steady (GtkWidget *bar)
{
  for (GtkWidget *title = gtk_widget_get_first_child (bar); title != NULL;
       title = gtk_widget_get_next_sibling (title))
    {
      g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (title);

      for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
        {
          g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

          if (GTK_IS_EVENT_CONTROLLER_MOTION (controller))
            gtk_event_controller_set_propagation_limit (GTK_EVENT_CONTROLLER (controller),
                                                        GTK_LIMIT_SAME_NATIVE);
        }
    }
}

static void
measure_child (GtkWidget *bin, GtkOrientation orientation, int for_size, int *minimum, int *natural,
               int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (gtk_widget_get_first_child (bin), orientation, -1, minimum, natural, NULL,
                      NULL);
}

static void
allocate_child (GtkWidget *bin, int width, int height, int baseline)
{
  GtkWidget *child = gtk_widget_get_first_child (bin);
  int needed;

  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, width, &needed, NULL, NULL, NULL);
  gtk_widget_allocate (child, width, MAX (height, needed), -1, NULL);
}

void
assay_bin_keep_width (GtkWidget *bin)
{
  gtk_widget_set_layout_manager (bin, gtk_custom_layout_new (NULL, measure_child, allocate_child));
}

void
assay_widget_aim_at_threads (gpointer widget, const GArray *threads)
{
  g_autofree char *list = threads != NULL ? assay_list_numbers (threads) : g_strdup ("");

  gtk_widget_activate_action (widget, "thread.aim", "s", list);
}

void
assay_widget_aim_at_thread (gpointer widget, int thread)
{
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (guint));

  assay_widget_aim_at_threads (widget, g_array_append_vals (threads, &thread, thread >= 0));
}
