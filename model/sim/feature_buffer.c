#include "model/sim/feature_buffer.h"

typedef struct CoshLine {
    uint64_t filled; /* the cycle of its data's arrival; a second request before then waits for the first */
    uint32_t older, newer;
    uint32_t vector;
    bool dirty; /* the HBM has no copy */
} Line;

bool cosh_feature_buffer_init(CoshFeatureBuffer *buffer, const CoshWorkload *workload, const CoshDesign *design,
                              int64_t latency_cycles, CoshMemoryPort *port, GError **error)
{
    const CoshNetwork *network = &workload->network;
    *buffer = (CoshFeatureBuffer){
        .banks = cosh_banks_new(design->feature_buffer_banks, cosh_buffer_words(network->hidden_dim), latency_cycles),
        .port = port,
        .vector_bytes = cosh_stored_bytes(network->hidden_dim),
        .capacity = (uint32_t)cosh_feature_buffer_lines(design, network)};
    return (buffer->lines = cosh_try_array(MIN(buffer->capacity, workload->vector_count) + 1, sizeof(Line), error)) &&
           (buffer->line_of = cosh_try_array(workload->vector_count, sizeof *buffer->line_of, error));
}

void cosh_feature_buffer_clear(CoshFeatureBuffer *buffer)
{
    g_free(buffer->banks.free_at);
    g_free(buffer->lines);
    g_free(buffer->line_of);
}

static void unlink_line(Line *lines, uint32_t line)
{
    lines[lines[line].older].newer = lines[line].newer;
    lines[lines[line].newer].older = lines[line].older;
}

static void link_newest(Line *lines, uint32_t line)
{
    uint32_t newest = lines[0].older;
    lines[line].older = newest;
    lines[line].newer = 0;
    lines[newest].newer = lines[0].older = line;
}

/* Gives the vector an unused line, or else the oldest, whose `filled` says by when it is free. */
static uint32_t allocate(CoshFeatureBuffer *buffer, uint64_t now, uint32_t vector)
{
    Line *lines = buffer->lines;
    uint32_t line = lines[0].newer;
    uint64_t free_at = now;
    if (buffer->used < buffer->capacity) {
        line = ++buffer->used;
    } else {
        unlink_line(lines, line);
        buffer->line_of[lines[line].vector] = 0;
        if (lines[line].dirty) {
            uint64_t read = cosh_banks_read(&buffer->banks, now, line - 1);
            uint64_t written = cosh_port_write(buffer->port, now, COSH_REGION_VECTORS,
                                               lines[line].vector * buffer->vector_bytes, buffer->vector_bytes);
            free_at = MAX(read, written);
        }
    }
    uint64_t stored = cosh_banks_write(&buffer->banks, now, line - 1);
    lines[line] = (Line){.filled = MAX(free_at, stored), .vector = vector};
    link_newest(lines, line);
    buffer->line_of[vector] = line;
    return line;
}

uint64_t cosh_feature_buffer_put(CoshFeatureBuffer *buffer, uint64_t now, uint32_t vector)
{
    Line *line = &buffer->lines[allocate(buffer, now, vector)];
    line->dirty = true;
    return line->filled;
}

uint64_t cosh_feature_buffer_fetch(CoshFeatureBuffer *buffer, uint64_t now, uint32_t vector, uint32_t *line)
{
    Line *lines = buffer->lines;
    uint32_t found = buffer->line_of[vector];
    if (found) {
        unlink_line(lines, found);
        link_newest(lines, found);
    } else {
        found = allocate(buffer, now, vector);
        uint64_t arrived =
            cosh_port_read(buffer->port, now, COSH_REGION_VECTORS, vector * buffer->vector_bytes, buffer->vector_bytes);
        lines[found].filled = MAX(lines[found].filled, arrived);
        buffer->misses++;
    }
    *line = found - 1;
    return lines[found].filled;
}
