/* One technology constant as users name it. */
#pragma once

#include "model/error.h"
#include "model/tech/technology.h"

/* The name of one of a table's values: a node such as "22", or a unit such as "fp". */
char *cosh_constant_label(const CoshConstant *constant, size_t index);

/* The constant's source, or `origin` if it no longer has its shipped values. */
const char *cosh_constant_source(const CoshConstant *constant, const CoshTechnology *technology, const char *origin);

bool cosh_constant_is_shipped(const CoshConstant *constant, const CoshTechnology *technology);

/* Refuses a value that can only be a slip, such as joules for picojoules. */
bool cosh_constant_check(const CoshConstant *constant, size_t index, double value, GError **error);
