#pragma once

#include "assay-window.h"
#include "support.h"

/* Drives the real application inside the test's process. Keys and clicks come from xdotool, through
 * the X server, as a user's do; what the window shows is read from its widgets. */

/* A new one for each test. */
extern AssayWindow *window;

/* Takes the place of g_test_init(). */
void start_application (int *argc, char ***argv);
void add_window_test (const char *path, GTestFunc test);
#define ADD_WINDOW_TEST(function) add_window_test ("/" #function, function)

/* Closes the window, and runs a test in a new process with the same configuration folder. */
void restart_for (const char *path);
/* Opens a new window in this process, as a start without files does. */
void close_and_start_again (void);
/* The same, after the last has gone. */
void start_again (void);
/* Opens an empty one, after the last has gone. */
void start_afresh (void);
const char *saved_path (const char *name);

/* Runs the main loop until the condition holds. The limit only turns a hang into a failure. */
#define wait_until(condition)                                                                      \
  for (gint64 deadline = g_get_monotonic_time () + 60 * G_TIME_SPAN_SECOND;                        \
       !(condition) && spin (deadline, G_STRLOC, #condition);)                                     \
  continue
gboolean spin (gint64 deadline, const char *place, const char *condition);

/* Until no job runs and the window has been drawn. */
void settle (void);

/* All settle afterwards. @parameter may be NULL. The two that open go on from the overview to the
 * events or the counters. */
void activate (const char *action, const char *parameter);
/* The parameter is written as for g_variant_new_parsed(). */
void activate_with (const char *action, const char *format, ...);
void open_path (const char *path);
void open_samples (const char *which);
gboolean is_enabled (const char *action);

/* Waits until the window has this size, and settles. */
void resize_window (int width, int height);
/* Whether the widget, or any in it, has more content than it shows. */
gboolean needs_scrolling (gpointer widget, GtkOrientation orientation);

/* Runs xdotool with these words, which a shell would split alike. */
void send_input (const char *format, ...) G_GNUC_PRINTF (1, 2);
void give_focus (gpointer toplevel);
/* Moves the pointer to fractions of the widget's width and height. */
void point_at (gpointer widget, double x, double y);
void click (gpointer widget);
void right_click (gpointer widget);
/* Closes the toast with this text, and waits until it has gone. */
void dismiss_toast (const char *text);
/* In the menu that is open. */
void choose_from_menu (const char *label);
/* In the chart that is shown: a point of its scene, and its nth hotspot. */
void point_in_chart (double x, double y);
void point_at_hotspot (guint nth);
void click_hotspot (guint nth);

/* The one on screen with this title or heading, or NULL. */
GtkWindow *find_dialog (const char *title);
GtkWindow *wait_for_dialog (const char *title);
/* Sends it input that has to close it, and gives the focus back to the window. */
void answer_dialog (const char *title, const char *input);

/* Every widget on screen, in the order of the tree. */
GPtrArray *list_widgets (GtkWidget *root);
/* On screen, in or below @root. The first goes by the id in the widget's template, which for a page
 * is the name of its type. */
gpointer find_widget (gpointer root, const char *id);
gpointer find_label (gpointer root, const char *text);
/* The text of every label on screen, with a line break before and after each. */
const char *labels_of (gpointer root);
#define assert_label(root, text) assert_contains (labels_of (root), "\n" text "\n")

AssayDocument *current_document (void);
/* The trials in the sidebar, with spaces between them: "A:before B:after other". */
const char *open_names (void);
guint count_trials (void);

AssayTable *shown_table (void);
/* The names of its rows, in the order shown, with a space between them. */
const char *shown_names (void);
AssayChart *shown_chart (void);
AssayScene *shown_scene (void);

/* Waits for the clipboard's content of this type. */
GString *paste (const char *mime_type);
