#pragma once

#include "assay-fact.h"

/* The working memory of one diagnosis. A retracted fact stays in it, marked as such. */
typedef struct _AssayFactStore AssayFactStore;

AssayFactStore *assay_fact_store_new (void);
void assay_fact_store_free (AssayFactStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayFactStore, assay_fact_store_free)

/* @subject and the texts among @values have to last as long as the store. */
AssayFact *assay_fact_store_add (AssayFactStore *store, const AssayFactType *type,
                                 const AssaySubject *subject, const AssayDatum *values);

/* Each gives a copy that does. The second takes the subject's threads. */
AssayDatum assay_fact_store_keep_text (AssayFactStore *store, const char *text);
const AssaySubject *assay_fact_store_keep_subject (AssayFactStore *store,
                                                   const AssaySubject *subject);

/* The id that the next fact will have. */
guint assay_fact_store_count (const AssayFactStore *store);

/* Both give facts in the order of their ids. A field that is often looked up gets an index. */
const GPtrArray *assay_fact_store_list (AssayFactStore *store, const AssayFactType *type);
const GPtrArray *assay_fact_store_look_up (AssayFactStore *store, const AssayFactType *type,
                                           guint field, const AssayDatum *value);
