#include "assay-drafts.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>

#define TEMPLATE ".assay-XXXXXX"

static GRecMutex lock;
static GSList *drafts;

GRecMutexLocker *
assay_drafts_hold (void)
{
  return g_rec_mutex_locker_new (&lock);
}

AssayDraft *
assay_draft_new_file (const char *folder, int mode, int *fd)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) hold = assay_drafts_hold ();
  g_autofree char *path = g_build_filename (folder, TEMPLATE, NULL);

  *fd = g_mkstemp_full (path, O_WRONLY | O_CLOEXEC, mode);
  if (*fd < 0)
    return NULL;
  drafts = g_slist_prepend (drafts, path);
  return g_steal_pointer (&path);
}

AssayDraft *
assay_draft_new_folder (const char *folder)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) hold = assay_drafts_hold ();
  g_autofree char *path = g_build_filename (folder, TEMPLATE, NULL);

  if (g_mkdtemp (path) == NULL)
    return NULL;
  drafts = g_slist_prepend (drafts, path);
  return g_steal_pointer (&path);
}

/* Another thread may still be adding files. */
void
assay_folder_remove (const char *folder)
{
  for (gboolean has_shrunk = TRUE; g_rmdir (folder) != 0 && has_shrunk;)
    {
      g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

      has_shrunk = FALSE;
      for (const char *entry; entries != NULL && (entry = g_dir_read_name (entries)) != NULL;)
        {
          g_autofree char *path = g_build_filename (folder, entry, NULL);

          has_shrunk |= g_unlink (path) == 0;
        }
    }
}

static void
discard (const char *draft)
{
  if (g_unlink (draft) != 0)
    assay_folder_remove (draft);
}

void
assay_draft_free (AssayDraft *draft)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) hold = assay_drafts_hold ();

  discard (draft);
  drafts = g_slist_remove (drafts, draft);
  g_free (draft);
}

static gpointer
await_end (gpointer endings)
{
  int number;

  sigwait (endings, &number);
  g_rec_mutex_lock (&lock);
  for (const GSList *link = drafts; link != NULL; link = link->next)
    discard (link->data);
  pthread_sigmask (SIG_UNBLOCK, endings, NULL);
  (void) raise (number);
  return NULL;
}

void
assay_drafts_guard (void)
{
  static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
  static sigset_t endings;

  (void) signal (SIGXFSZ, SIG_IGN);
  sigemptyset (&endings);
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      struct sigaction present;

      /* One that is ignored, as under nohup, stays so. */
      if (sigaction (numbers[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
        sigaddset (&endings, numbers[i]);
    }
  pthread_sigmask (SIG_BLOCK, &endings, NULL);
  g_thread_unref (g_thread_new ("assay-drafts", await_end, &endings));
}
