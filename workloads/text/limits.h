/* The largest lines and fields that a table may have. */
#pragma once

#define COSH_MAX_LINE_BYTES (1U << 20) /* also of a row whose quoted fields run over several lines */
#define COSH_MAX_COLUMNS 16384U
#define COSH_MAX_NAME_BYTES 4096U /* of a vertex id or a type */
