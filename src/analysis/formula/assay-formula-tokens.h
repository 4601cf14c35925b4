#pragma once

#include "assay-scope.h"

typedef enum
{
  ASSAY_TOKEN_END,
  ASSAY_TOKEN_NUMBER,
  ASSAY_TOKEN_NAME,
  /* A name with an opening parenthesis after it, which the token includes. */
  ASSAY_TOKEN_FUNCTION,
  /* Any other single character. */
  ASSAY_TOKEN_SYMBOL,
  ASSAY_TOKEN_OPEN_QUOTE,
} AssayTokenKind;

typedef struct
{
  AssayTokenKind kind;
  const char *start, *end;
  double number;
  gunichar symbol;
  /* Without quotes. */
  GString *name;
} AssayToken;

/* Reads the token that follows token->end, which is valid UTF-8. The scope lets a name with odd
 * characters go without quotes where it can mean nothing else, as PerfExplorer writes them. */
void assay_token_advance (AssayToken *token, const AssayScope *scope);
