#pragma once

#include "assay-evidence.h"
#include "assay-units.h"

/* Facts, and the values that their fields and a rule's expressions have. */

typedef struct _AssayFact AssayFact;
typedef struct _AssayFactSource AssayFactSource;

typedef enum
{
  /* As the kind of a field or an expression: any value. */
  ASSAY_DATUM_NULL,
  ASSAY_DATUM_BOOLEAN,
  /* A number that is printed without a fraction. */
  ASSAY_DATUM_INTEGER,
  ASSAY_DATUM_NUMBER,
  ASSAY_DATUM_TEXT,
  ASSAY_DATUM_FACT,
} AssayDatumKind;

/* It owns nothing. */
typedef struct
{
  AssayDatumKind kind;
  /* Of a text. */
  guint length;
  union
  {
    double number;
    const char *text;
    AssayFact *fact;
  };
} AssayDatum;

#define ASSAY_BOOLEAN(value) ((AssayDatum){ ASSAY_DATUM_BOOLEAN, .number = (value) ? 1 : 0 })
#define ASSAY_INTEGER(value) ((AssayDatum){ ASSAY_DATUM_INTEGER, .number = (value) })
#define ASSAY_NUMBER(value) ((AssayDatum){ ASSAY_DATUM_NUMBER, .number = (value) })

/* NULL gives null. */
AssayDatum assay_datum_of_text (const char *text);

static inline gboolean
assay_datum_kind_is_numeric (AssayDatumKind kind)
{
  return kind == ASSAY_DATUM_INTEGER || kind == ASSAY_DATUM_NUMBER;
}

/* NaN for what is no number. */
double assay_datum_get_number (const AssayDatum *value);
gboolean assay_datum_is_true (const AssayDatum *value);

/* For a GHashTable of values. NaN equals nothing. */
gboolean assay_datum_equal (gconstpointer a, gconstpointer b);
guint assay_datum_hash (gconstpointer value);

/* As Java prints it, in every locale. */
void assay_datum_append (const AssayDatum *value, GString *text);

typedef struct
{
  const char *name;
  AssayDatumKind kind;
} AssayField;

typedef enum
{
  ASSAY_OF_PROFILE = 1 << 0,
  ASSAY_OF_TRACE = 1 << 1,
  ASSAY_OF_TWO_TRIALS = 1 << 2,
} AssayFactNeeds;

typedef struct
{
  const char *name;
  const AssayField *fields;
  guint n_fields;
  AssayFactNeeds needs;
  /* Adds the facts of this type, or says why the trial has none. */
  gboolean (*supply) (AssayFactSource *source, GError **error);
} AssayFactType;

/* -1 where it has none of that name. */
int assay_fact_type_find_field (const AssayFactType *type, const char *name);

/* What the times of a fact are measured in and against. */
typedef struct
{
  /* The length of the run. */
  double whole;
  /* NULL for seconds; else the counter that stands in for a clock. */
  const char *counter;
  /* The counter's. */
  AssayUnit unit;
} AssayTimeBasis;

/* What a fact is about. Many facts share one. */
typedef struct
{
  AssayEvidence evidence;
  /* Its share of the run; NaN where it has none. */
  double severity;
  const AssayTimeBasis *basis;
  /* Above 0 where each fact is about one thread: the field that has its index. */
  guint thread_field;
} AssaySubject;

struct _AssayFact
{
  const AssayFactType *type;
  const AssaySubject *subject;
  /* The rule that inserted it, and how many firings in a row led to it. */
  gconstpointer maker;
  guint16 generation;
  guint16 is_retracted;
  /* Rises in the order of insertion. */
  guint id;
  AssayDatum values[];
};
