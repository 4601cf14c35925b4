#include "assay-fact-store.h"

#include "assay-memory.h"

#define MIN_BLOCK_SIZE ((gsize) 1 << 16)
#define MAX_DOUBLINGS 8
/* Most fields are asked for only a few values, as in "rank == 1". A search for each of so many
 * takes less than an index of all. */
#define MAX_SEARCHES 8

typedef struct
{
  AssayDatum value;
  GPtrArray *found;
  guint n_searched;
} Search;

typedef struct
{
  Search searches[MAX_SEARCHES];
  guint n_searches;
  /* From a value to the facts that have it. */
  GHashTable *buckets;
  guint n_indexed;
} Index;

/* The facts of one type. */
typedef struct
{
  GPtrArray *facts;
  guint n_fields;
  Index indexes[];
} Shelf;

struct _AssayFactStore
{
  GHashTable *shelves;
  GStringChunk *texts;
  /* The facts and subjects lie in these, since there can be millions and none goes early. */
  GPtrArray *blocks;
  gsize n_free_bytes;
  char *free_bytes;
  /* The subjects' lists. */
  GPtrArray *threads;
  GPtrArray *no_facts;
  guint n_facts;
};

static void
shelf_free (gpointer data)
{
  Shelf *shelf = data;

  for (guint i = 0; i < shelf->n_fields; i++)
    {
      for (guint j = 0; j < shelf->indexes[i].n_searches; j++)
        g_ptr_array_unref (shelf->indexes[i].searches[j].found);
      g_clear_pointer (&shelf->indexes[i].buckets, g_hash_table_unref);
    }
  g_ptr_array_unref (shelf->facts);
  g_free (shelf);
}

AssayFactStore *
assay_fact_store_new (void)
{
  AssayFactStore store = { g_hash_table_new_full (NULL, NULL, NULL, shelf_free),
                           g_string_chunk_new (1 << 16),
                           g_ptr_array_new_with_free_func (g_free),
                           0,
                           NULL,
                           g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
                           g_ptr_array_new () };

  return g_memdup2 (&store, sizeof store);
}

void
assay_fact_store_free (AssayFactStore *store)
{
  g_hash_table_unref (store->shelves);
  g_string_chunk_free (store->texts);
  g_ptr_array_unref (store->blocks);
  g_ptr_array_unref (store->threads);
  g_ptr_array_unref (store->no_facts);
  g_free (store);
}

/* @size is that of a struct with pointers, which keeps the next one aligned. */
static gpointer
allocate (AssayFactStore *store, gsize size)
{
  if (store->n_free_bytes < size)
    {
      store->n_free_bytes = MIN_BLOCK_SIZE << MIN (store->blocks->len, MAX_DOUBLINGS);
      store->free_bytes = g_malloc (store->n_free_bytes);
      assay_memory_advise (store->free_bytes, store->n_free_bytes);
      g_ptr_array_add (store->blocks, store->free_bytes);
    }
  store->n_free_bytes -= size;
  store->free_bytes += size;
  return store->free_bytes - size;
}

static Shelf *
get_shelf (AssayFactStore *store, const AssayFactType *type)
{
  Shelf *shelf = g_hash_table_lookup (store->shelves, type);

  if (shelf == NULL)
    {
      shelf = g_malloc0 (sizeof *shelf + type->n_fields * sizeof (Index));
      shelf->facts = g_ptr_array_new ();
      shelf->n_fields = type->n_fields;
      g_hash_table_insert (store->shelves, (gpointer) type, shelf);
    }
  return shelf;
}

AssayFact *
assay_fact_store_add (AssayFactStore *store, const AssayFactType *type, const AssaySubject *subject,
                      const AssayDatum *values)
{
  AssayFact *fact = allocate (store, sizeof *fact + type->n_fields * sizeof *values);

  *fact = (AssayFact){ type, subject, .id = store->n_facts++ };
  memcpy (fact->values, values, type->n_fields * sizeof *values);
  g_ptr_array_add (get_shelf (store, type)->facts, fact);
  return fact;
}

AssayDatum
assay_fact_store_keep_text (AssayFactStore *store, const char *text)
{
  return assay_datum_of_text (g_string_chunk_insert (store->texts, text));
}

const AssaySubject *
assay_fact_store_keep_subject (AssayFactStore *store, const AssaySubject *subject)
{
  AssaySubject *copy = allocate (store, sizeof *subject);

  *copy = *subject;
  if (subject->evidence.threads != NULL)
    g_ptr_array_add (store->threads, subject->evidence.threads);
  return copy;
}

guint
assay_fact_store_count (const AssayFactStore *store)
{
  return store->n_facts;
}

const GPtrArray *
assay_fact_store_list (AssayFactStore *store, const AssayFactType *type)
{
  return get_shelf (store, type)->facts;
}

static void
bring_up_to_date (Index *index, const GPtrArray *facts, guint field)
{
  const AssayDatum *previous = NULL;
  GPtrArray *bucket = NULL;

  if (index->buckets == NULL)
    index->buckets = g_hash_table_new_full (assay_datum_hash, assay_datum_equal, NULL,
                                            (GDestroyNotify) g_ptr_array_unref);
  for (; index->n_indexed < facts->len; index->n_indexed++)
    {
      AssayFact *fact = facts->pdata[index->n_indexed];
      AssayDatum *value = &fact->values[field];

      /* NaN can never be looked up. */
      if (!assay_datum_equal (value, value))
        continue;
      /* Facts come in long runs of one metric, whose name would be hashed for each. */
      if (previous == NULL || !assay_datum_equal (value, previous))
        bucket = g_hash_table_lookup (index->buckets, value);
      if (bucket == NULL)
        {
          bucket = g_ptr_array_sized_new (1);
          g_hash_table_insert (index->buckets, value, bucket);
        }
      g_ptr_array_add (bucket, fact);
      previous = value;
    }
}

/* NULL once there are too many. */
static Search *
find_search (AssayFactStore *store, Index *index, const AssayDatum *value)
{
  for (guint i = 0; i < index->n_searches; i++)
    if (assay_datum_equal (&index->searches[i].value, value))
      return &index->searches[i];
  if (index->n_searches == MAX_SEARCHES)
    return NULL;
  index->searches[index->n_searches] =
      (Search){ value->kind == ASSAY_DATUM_TEXT ? assay_fact_store_keep_text (store, value->text)
                                                : *value,
                g_ptr_array_new () };
  return &index->searches[index->n_searches++];
}

const GPtrArray *
assay_fact_store_look_up (AssayFactStore *store, const AssayFactType *type, guint field,
                          const AssayDatum *value)
{
  Shelf *shelf = get_shelf (store, type);
  Index *index = &shelf->indexes[field];
  Search *search = index->buckets == NULL ? find_search (store, index, value) : NULL;
  const GPtrArray *bucket;

  for (; search != NULL && search->n_searched < shelf->facts->len; search->n_searched++)
    {
      AssayFact *fact = shelf->facts->pdata[search->n_searched];

      if (assay_datum_equal (&fact->values[field], value))
        g_ptr_array_add (search->found, fact);
    }
  if (search != NULL)
    return search->found;
  bring_up_to_date (index, shelf->facts, field);
  bucket = g_hash_table_lookup (index->buckets, value);
  return bucket != NULL ? bucket : store->no_facts;
}
