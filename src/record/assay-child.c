#include "assay-child.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "assay-error.h"
#include "assay-file.h"

#define GRACE_PERIOD (2 * G_TIME_SPAN_SECOND)
#define GROUP_POLL (10 * G_TIME_SPAN_MILLISECOND)
#define NEVER G_MAXINT64

struct _AssayChild
{
  /* 0 once reaped. Until then no other process can have this id, so signals reach no stranger. */
  GPid pid;
  char *name;
  gboolean has_session;
  /* A byte on it releases the child, which answers with errno if it cannot run its program. */
  int channel;
  GThread *watcher;

  GMutex lock;
  GCond changed;
  gboolean has_ended;
  gint64 kill_at;
};

static char *
find_program (const char *name, const char *folder, GError **error)
{
  g_autofree char *shown = g_filename_display_name (name);
  g_autofree char *base = g_canonicalize_filename (folder != NULL ? folder : ".", NULL);
  g_autofree char *in_folder =
      g_path_is_absolute (name) ? g_strdup (name) : g_build_filename (base, name, NULL);
  char *found = strchr (name, '/') == NULL ? g_find_program_in_path (name) : NULL;

  if (found != NULL)
    return found;
  if (strchr (name, '/') != NULL && g_file_test (in_folder, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&in_folder);

  if (strchr (name, '/') != NULL)
    assay_fail (error, ASSAY_ERROR_MISSING,
                _ ("There is no program “%s”. Check its path, and the folder that it runs in"),
                shown);
  else if (g_file_test (in_folder, G_FILE_TEST_IS_REGULAR))
    assay_fail (error, ASSAY_ERROR_MISSING,
                _ ("There is no program “%s” on the PATH. For the file of that name, write ./%s"),
                shown, shown);
  else
    assay_fail (error, ASSAY_ERROR_MISSING,
                _ ("There is no program “%s” on the PATH. Install it, or give its path"), shown);
  return NULL;
}

/* The kernel takes all counters off a process that gains rights. It gives none to a script, on a
 * file system with nosuid, or to a process that has renounced them. */
static gboolean
check_recordable (const char *program, const char *name, GError **error)
{
  g_autoptr (GMappedFile) content = NULL;
  g_autofree char *shown = g_filename_display_name (name);
  struct statvfs system;
  struct stat file;

  if (stat (program, &file) != 0 || !S_ISREG (file.st_mode) || statvfs (program, &system) != 0
      || (system.f_flag & ST_NOSUID) || prctl (PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) == 1
      || !(((file.st_mode & S_ISUID) && file.st_uid != geteuid ())
           || ((file.st_mode & S_ISGID) && (file.st_mode & S_IXGRP) && file.st_gid != getegid ())))
    return TRUE;
  content = g_mapped_file_new (program, FALSE, NULL);
  return (content != NULL && g_mapped_file_get_length (content) >= 2
          && memcmp (g_mapped_file_get_contents (content), "#!", 2) == 0)
         || assay_fail (
             error, ASSAY_ERROR_INVALID_VALUE,
             _ ("“%s” cannot be recorded, because it is set-user-ID or set-group-ID, and "
                "the kernel stops counting when such a program starts. Run Assay as the "
                "program’s user and group, or record a copy of the program"),
             shown);
}

/* Other threads may hold locks at the fork, so this calls only what a signal handler may. */
G_NORETURN static void
become_program (const char *program, const char *const *arguments, const char *folder, int output,
                int channel)
{
  sigset_t none;
  char go;
  int cause;

  sigemptyset (&none);
  sigprocmask (SIG_SETMASK, &none, NULL);
  /* GIO ignores it, and programs inherit that. */
  (void) signal (SIGPIPE, SIG_DFL);
  if (output >= 0)
    {
      setsid ();
      dup2 (output, STDOUT_FILENO);
      dup2 (output, STDERR_FILENO);
      dup2 (open ("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    }
  if (TEMP_FAILURE_RETRY (read (channel, &go, 1)) != 1)
    _exit (EXIT_FAILURE);
  if (folder == NULL || chdir (folder) == 0)
    execv (program, (char *const *) arguments);
  cause = errno;
  send (channel, &cause, sizeof cause, MSG_NOSIGNAL);
  _exit (EXIT_FAILURE);
}

static gpointer
watch (gpointer data)
{
  AssayChild *child = data;
  siginfo_t information;

  TEMP_FAILURE_RETRY (waitid (P_PID, child->pid, &information, WEXITED | WNOWAIT));
  g_mutex_lock (&child->lock);
  child->has_ended = TRUE;
  g_cond_signal (&child->changed);
  g_mutex_unlock (&child->lock);
  return NULL;
}

AssayChild *
assay_child_new (const char *const *arguments, const char *folder, int output, GError **error)
{
  g_autofree char *program = NULL;
  AssayChild *child;
  int channel[2];
  GPid pid;

  if (folder != NULL && !g_file_test (folder, G_FILE_TEST_IS_DIR))
    {
      g_autofree char *shown = g_filename_display_name (folder);

      assay_fail (error, ASSAY_ERROR_MISSING, _ ("There is no folder “%s” to run the command in"),
                  shown);
      return NULL;
    }
  program = find_program (arguments[0], folder, error);
  if (program == NULL || !check_recordable (program, arguments[0], error)
      || (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0
          && !assay_fail_with_errno (error)))
    return NULL;

  pid = fork ();
  if (pid == 0)
    {
      close (channel[0]);
      become_program (program, arguments, folder, output, channel[1]);
    }
  if (pid < 0)
    {
      assay_fail_with_errno (error);
      close (channel[0]);
      close (channel[1]);
      return NULL;
    }
  close (channel[1]);

  child = g_new (AssayChild, 1);
  *child = (AssayChild){ pid, g_filename_display_name (arguments[0]), output >= 0, channel[0],
                         .kill_at = NEVER };
  g_mutex_init (&child->lock);
  g_cond_init (&child->changed);
  child->watcher = g_thread_new ("assay-child", watch, child);
  return child;
}

static void
send_signal (const AssayChild *child, int number)
{
  if (child->pid > 0 && (!child->has_session || kill (-child->pid, number) != 0))
    kill (child->pid, number);
}

void
assay_child_free (AssayChild *child)
{
  if (child->pid > 0)
    {
      send_signal (child, SIGKILL);
      assay_child_reap (child, &(double){ 0 });
    }
  close (child->channel);
  g_mutex_clear (&child->lock);
  g_cond_clear (&child->changed);
  g_free (child->name);
  g_free (child);
}

GPid
assay_child_get_pid (const AssayChild *child)
{
  return child->pid;
}

static const char *
advise (int cause)
{
  switch (cause)
    {
    case EACCES:
      return _ ("Check that it is a program, and make it executable with chmod +x");
    case ENOEXEC:
      return _ ("A script needs a first line such as #!/bin/sh");
    case ENOENT:
      return _ ("The interpreter that it names is missing");
    default:
      return _ ("Try it in a terminal");
    }
}

gboolean
assay_child_release (AssayChild *child, GError **error)
{
  int cause;

  if (send (child->channel, "", 1, MSG_NOSIGNAL) != 1)
    return assay_fail_with_errno (error);
  if (TEMP_FAILURE_RETRY (read (child->channel, &cause, sizeof cause)) != sizeof cause)
    return TRUE;
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), _ ("Could not run “%s”: %s. %s"),
               child->name, g_strerror (cause), advise (cause));
  return FALSE;
}

gboolean
assay_child_wait_until (AssayChild *child, gint64 deadline)
{
  gboolean has_ended;

  g_mutex_lock (&child->lock);
  for (gint64 now; !child->has_ended && (now = g_get_monotonic_time ()) < deadline;)
    {
      if (now >= child->kill_at)
        send_signal (child, SIGKILL);
      g_cond_wait_until (&child->changed, &child->lock,
                         now < child->kill_at ? MIN (deadline, child->kill_at) : deadline);
    }
  has_ended = child->has_ended;
  g_mutex_unlock (&child->lock);
  return has_ended;
}

void
assay_child_stop (AssayChild *child)
{
  g_mutex_lock (&child->lock);
  child->kill_at = MIN (child->kill_at, g_get_monotonic_time () + GRACE_PERIOD);
  send_signal (child, SIGTERM);
  g_cond_signal (&child->changed);
  g_mutex_unlock (&child->lock);
}

/* The group keeps its id for as long as it has a member. */
static void
end_rest_of_group (GPid group, gint64 kill_at)
{
  for (; kill (-group, 0) == 0; g_usleep (GROUP_POLL))
    if (g_get_monotonic_time () >= kill_at)
      {
        kill (-group, SIGKILL);
        return;
      }
}

int
assay_child_reap (AssayChild *child, double *user_time)
{
  struct rusage usage = { 0 };
  GPid pid = child->pid;
  gint64 kill_at;
  int status = 0;

  g_thread_join (child->watcher);
  g_mutex_lock (&child->lock);
  child->pid = 0;
  kill_at = child->kill_at;
  g_mutex_unlock (&child->lock);

  TEMP_FAILURE_RETRY (wait4 (pid, &status, 0, &usage));
  *user_time = (double) usage.ru_utime.tv_sec * G_USEC_PER_SEC + (double) usage.ru_utime.tv_usec;
  if (child->has_session && kill_at != NEVER)
    end_rest_of_group (pid, kill_at);
  return status;
}
