#include "assay-sides.h"

#include "assay-run-sets.h"
#include "assay-runs.h"

AssaySides
assay_sides_new (void)
{
  return (AssaySides){ { g_ptr_array_new (), g_ptr_array_new () } };
}

AssaySides
assay_sides_copy (const AssaySides *sides)
{
  return (AssaySides){ { g_ptr_array_copy (sides->runs[0], NULL, NULL),
                         g_ptr_array_copy (sides->runs[1], NULL, NULL) } };
}

void
assay_sides_clear (AssaySides *sides)
{
  g_clear_pointer (&sides->runs[0], g_ptr_array_unref);
  g_clear_pointer (&sides->runs[1], g_ptr_array_unref);
}

AssaySides
assay_sides_of_halves (const GPtrArray *documents)
{
  AssaySides sides = assay_sides_new ();

  for (guint i = 0; documents->len > 1 && i < documents->len; i++)
    g_ptr_array_add (sides.runs[2 * i >= documents->len], documents->pdata[i]);
  return sides;
}

/* Counter traces tell nothing of their program, so those of one format pass. */
gboolean
assay_documents_share_program (AssayDocument *a, AssayDocument *b)
{
  const AssaySignature *of_a = assay_document_get_signature (a),
                       *of_b = assay_document_get_signature (b);

  if (of_a != NULL && of_b != NULL)
    return assay_signatures_match (of_a, of_b);
  return of_a == of_b
         && g_str_equal (assay_trial_get_format (assay_document_get_trial (a)),
                         assay_trial_get_format (assay_document_get_trial (b)));
}

static gboolean
pair_with_nearest (AssaySides *sides, GPtrArray *loaded, AssayDocument *document,
                   gboolean of_its_program)
{
  guint position = 0;

  g_ptr_array_find (loaded, document, &position);
  for (guint distance = 1; distance < loaded->len; distance++)
    for (guint side = 0; side < 2; side++)
      {
        guint other = side == 0 ? position - distance : position + distance;

        if (other < loaded->len
            && (!of_its_program || assay_documents_share_program (document, loaded->pdata[other]))
            && assay_trials_can_meet (assay_document_get_trial (document),
                                      assay_document_get_trial (loaded->pdata[other])))
          {
            g_ptr_array_add (sides->runs[side], loaded->pdata[other]);
            g_ptr_array_add (sides->runs[1 - side], document);
            return TRUE;
          }
      }
  return FALSE;
}

AssaySides
assay_sides_of_neighbours (GPtrArray *loaded, AssayDocument *document)
{
  AssaySides sides = assay_sides_new ();

  if (!pair_with_nearest (&sides, loaded, document, TRUE))
    pair_with_nearest (&sides, loaded, document, FALSE);
  return sides;
}

gboolean
assay_sides_are_filled (const AssaySides *sides)
{
  return sides->runs[0]->len > 0 && sides->runs[1]->len > 0;
}

int
assay_sides_find (const AssaySides *sides, AssayDocument *document)
{
  for (int side = 0; side < 2; side++)
    if (g_ptr_array_find (sides->runs[side], document, NULL))
      return side;
  return -1;
}

GPtrArray *
assay_sides_list_repeats (const AssaySides *sides, AssayDocument *document)
{
  GPtrArray *repeats = g_ptr_array_new_with_free_func (g_object_unref);
  int side = assay_sides_find (sides, document);

  if (side >= 0 && sides->runs[side]->pdata[0] == document)
    for (guint run = 1; run < sides->runs[side]->len; run++)
      g_ptr_array_add (repeats,
                       g_object_ref (assay_document_get_trial (sides->runs[side]->pdata[run])));
  return repeats;
}
