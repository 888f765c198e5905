/* The vectors that each dataflow reads, on their way to its reuse meter. */
#pragma once

#include "model/analytic/profile/profile.h"

typedef struct CoshReferences CoshReferences;

CoshReferences *cosh_references_new(const CoshWorkload *workload, GError **error);
void cosh_references_free(CoshReferences *references);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshReferences, cosh_references_free)

/* Gives the cursors at which the layer's visits append their references, target by target. */
CoshReferenceCursors *cosh_references_begin_layer(CoshReferences *references, const CoshVersions *versions);

/* What was appended since the last such call is one visit: FLAG's, or that of each other dataflow in a snapshot. */
void cosh_references_end_flag_visit(CoshReferences *references, uint32_t level);
void cosh_references_end_snapshot_visits(CoshReferences *references, uint32_t snapshot, uint32_t level,
                                         uint32_t race_level);

/* Only after this have the meters seen all of the layer. */
void cosh_references_end_layer(CoshReferences *references, const CoshVersions *versions, CoshProfileScope scope);

const CoshReuseMeter *cosh_references_meter(const CoshReferences *references, CoshDataflow dataflow);
