#pragma once

#include "assay-rule.h"

/* The constants, functions and methods that rules can name. None has any effect. */

#define ASSAY_GET_PERCENTAGE "getPercentage"

typedef struct
{
  const char *name;
  AssayDatum value;
} AssayConstant;

typedef struct
{
  const AssayDatum *arguments;
  guint n_arguments;
  AssayFactSource *source;
  const AssayTimeBasis *basis;
} AssayRuleCall;

struct _AssayRuleFunction
{
  const char *name;
  AssayDatumKind result;
  /* A method's first is what it is called on. */
  guint n_parameters;
  AssayDatumKind parameters[2];
  /* The first gives a number or a truth value, and the second a text. */
  double (*compute) (const AssayDatum *arguments);
  void (*write) (const AssayRuleCall *call, GString *text);
  gboolean takes_more;
};

/* Each ends with an empty entry. */
extern const AssayConstant assay_constants[];
extern const AssayRuleFunction assay_rule_functions[];

const AssayRuleFunction *assay_find_method (const char *name);
