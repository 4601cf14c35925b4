#pragma once

#include "assay-evidence.h"

/* Facts, and the values that their fields and a rule's expressions have. */

typedef struct _AssayFact AssayFact;
typedef struct _AssayFactSource AssayFactSource;

typedef enum
{
  /* As the kind of a field or an expression: any value. */
  ASSAY_VALUE_NULL,
  ASSAY_VALUE_BOOLEAN,
  /* A number that is printed without a fraction. */
  ASSAY_VALUE_INTEGER,
  ASSAY_VALUE_NUMBER,
  ASSAY_VALUE_TEXT,
  ASSAY_VALUE_FACT,
} AssayValueKind;

/* It owns nothing. */
typedef struct
{
  AssayValueKind kind;
  /* Of a text. */
  guint length;
  union
  {
    double number;
    const char *text;
    AssayFact *fact;
  };
} AssayValue;

#define ASSAY_BOOLEAN(value) ((AssayValue){ ASSAY_VALUE_BOOLEAN, .number = (value) ? 1 : 0 })
#define ASSAY_INTEGER(value) ((AssayValue){ ASSAY_VALUE_INTEGER, .number = (value) })
#define ASSAY_NUMBER(value) ((AssayValue){ ASSAY_VALUE_NUMBER, .number = (value) })

/* NULL gives null. */
AssayValue assay_value_of_text (const char *text);

static inline gboolean
assay_value_kind_is_numeric (AssayValueKind kind)
{
  return kind == ASSAY_VALUE_INTEGER || kind == ASSAY_VALUE_NUMBER;
}

/* NaN for what is no number. */
double assay_value_get_number (const AssayValue *value);
gboolean assay_value_is_true (const AssayValue *value);

/* For sorting: the larger first, and NaN last. */
int assay_compare_amounts (double left, double right);

/* For a GHashTable of values. NaN equals nothing. */
gboolean assay_value_equal (gconstpointer a, gconstpointer b);
guint assay_value_hash (gconstpointer value);

/* As Java prints it, in every locale. */
void assay_value_append (const AssayValue *value, GString *text);

typedef struct
{
  const char *name;
  AssayValueKind kind;
} AssayField;

typedef struct
{
  const char *name;
  const AssayField *fields;
  guint n_fields;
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
} AssayTimeBasis;

/* What a fact is about. Many facts share one. */
typedef struct
{
  AssayEvidence evidence;
  /* Its share of the run; NaN where it has none. */
  double severity;
  const AssayTimeBasis *basis;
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
  AssayValue values[];
};
