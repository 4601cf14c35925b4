/* The program of recorded-word-count.assay. It makes up a text, pauses, counts the words on two
 * threads, and weighs which follows which. Each step is slower than it need be.
 *
 *   cc -O2 -g -pthread word-count.c -o word-count
 */

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum
{
  N_WORDS = 90000,
  N_KINDS = 20000,
  WORD_SIZE = 8,
  N_BUCKETS = 4096,
  N_THREADS = 2,
  TABLE_SIZE = 4096,
  N_PASSES = 4,
};

typedef struct Entry
{
  const char *word;
  int count;
  struct Entry *next;
} Entry;

typedef struct
{
  char **words;
  Entry *buckets[N_BUCKETS], entries[N_KINDS];
  int n_entries;
} Counter;

static char text[N_WORDS * WORD_SIZE + 1], *words[N_WORDS];
static Counter counters[N_THREADS];

static uint32_t
draw_number (void)
{
  static uint64_t state = 1;

  state = state * 6364136223846793005U + 1442695040888963407U;
  return state >> 33;
}

/* Finds the end of the text anew for each word. */
__attribute__ ((noinline)) static void
write_text (void)
{
  for (int i = 0; i < N_WORDS; i++)
    (void) snprintf (text + strlen (text), WORD_SIZE + 1, "w%u ", draw_number () % N_KINDS);
}

/* Most words share a few buckets. */
static unsigned
hash_word (const char *word)
{
  unsigned sum = 0;

  while (*word != '\0')
    sum += (unsigned char) *word++ / 4;
  return sum % N_BUCKETS;
}

static Entry *
find_entry (Entry *entry, const char *word)
{
  while (entry != NULL && strcmp (entry->word, word) != 0)
    entry = entry->next;
  return entry;
}

static void *
count_words (void *data)
{
  Counter *counter = data;

  for (int i = 0; i < N_WORDS / N_THREADS; i++)
    {
      Entry **bucket = &counter->buckets[hash_word (counter->words[i])];
      Entry *entry = find_entry (*bucket, counter->words[i]);

      if (entry == NULL)
        {
          entry = &counter->entries[counter->n_entries++];
          *entry = (Entry){ counter->words[i], 0, *bucket };
          *bucket = entry;
        }
      entry->count++;
    }
  return NULL;
}

__attribute__ ((noinline)) static void
count_in_parallel (void)
{
  pthread_t threads[N_THREADS];
  char *rest = text;

  for (int i = 0; i < N_WORDS; i++)
    words[i] = strsep (&rest, " ");
  for (size_t i = 0; i < N_THREADS; i++)
    {
      counters[i].words = words + i * (N_WORDS / N_THREADS);
      pthread_create (&threads[i], NULL, count_words, &counters[i]);
    }
  for (int i = 0; i < N_THREADS; i++)
    pthread_join (threads[i], NULL);
}

static size_t
get_column (int word)
{
  return strtoul (words[word] + 1, NULL, 10) % TABLE_SIZE;
}

/* Walks down the columns, and so touches another cache line with each step. */
__attribute__ ((noinline)) static long
weigh_pairs (void)
{
  int (*pairs)[TABLE_SIZE] = calloc (TABLE_SIZE, sizeof *pairs);
  long weight = 0;

  for (int i = 1; pairs != NULL && i < N_WORDS; i++)
    pairs[get_column (i - 1)][get_column (i)]++;
  for (int pass = 1; pairs != NULL && pass <= N_PASSES; pass++)
    for (int column = 0; column < TABLE_SIZE; column++)
      for (int row = 0; row < TABLE_SIZE; row++)
        weight += pairs[row][column] % (pass + 1);
  free (pairs);
  return weight;
}

int
main (void)
{
  write_text ();
  usleep (200000);
  count_in_parallel ();
  printf ("%d kinds of word, weight %ld\n", counters[0].n_entries, weigh_pairs ());
  return 0;
}
