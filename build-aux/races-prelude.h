/* Read before each file that ThreadSanitizer checks. GLib builds its locks on bare futexes, which
 * the sanitizer cannot see, so these tell it of the order that they make. */

#if __has_include(<glib.h>)

#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define AFTER_RELEASING(lock, call) (__tsan_release ((void *) (lock)), call)
#define THEN_ACQUIRING(lock, call)                                                                 \
  ({                                                                                               \
    __auto_type outcome = (call);                                                                  \
    __tsan_acquire ((void *) (lock));                                                              \
    outcome;                                                                                       \
  })

#define g_mutex_lock(mutex) (g_mutex_lock (mutex), __tsan_acquire (mutex))
#define g_mutex_unlock(mutex) AFTER_RELEASING (mutex, g_mutex_unlock (mutex))
#define g_cond_wait(cond, mutex)                                                                   \
  (AFTER_RELEASING (mutex, g_cond_wait (cond, mutex)), __tsan_acquire (mutex))

static inline void
release_locker (GMutexLocker **locker)
{
  if (*locker != NULL)
    g_mutex_unlock ((GMutex *) *locker);
}

#define g_mutex_locker_new(mutex) THEN_ACQUIRING (mutex, g_mutex_locker_new (mutex))
#define glib_autoptr_cleanup_GMutexLocker release_locker

#define g_async_queue_push(queue, item) AFTER_RELEASING (queue, g_async_queue_push (queue, item))
#define g_async_queue_push_front(queue, item)                                                      \
  AFTER_RELEASING (queue, g_async_queue_push_front (queue, item))
#define g_async_queue_pop(queue) THEN_ACQUIRING (queue, g_async_queue_pop (queue))

#undef g_once_init_enter
#undef g_once_init_leave
#define g_once_init_enter(slot) THEN_ACQUIRING (slot, g_once_init_enter (slot))
#define g_once_init_leave(slot, value)                                                             \
  ({                                                                                               \
    gsize made = (gsize) (value);                                                                  \
    AFTER_RELEASING (slot, g_once_init_leave (slot, made));                                        \
  })

#endif
