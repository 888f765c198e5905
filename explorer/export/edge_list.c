#include "explorer/export/edge_list.h"
#include "workloads/text/digits.h"

#include <unistd.h>
#include <zlib.h>

#define BLOCK_BYTES 65536
#define MAX_ROW_BYTES (6 * COSH_NUMBER_CHARS)

typedef struct {
    gzFile stream;
    uLong crc;
    char *end;
    char block[BLOCK_BYTES + MAX_ROW_BYTES];
} Writer;

/* A type has a column only where there is more than one. */
static char *header_of(const CoshGraph *graph)
{
    return g_strconcat("src,dst,time", graph->edge_type_count > 1 ? ",edge_type" : "",
                       graph->vertex_type_count > 1 ? ",src_type,dst_type" : "", NULL);
}

static bool flush_block(Writer *writer)
{
    unsigned length = (unsigned)(writer->end - writer->block);
    writer->crc = crc32(writer->crc, (const Bytef *)writer->block, length);
    writer->end = writer->block;
    return gzwrite(writer->stream, writer->block, length) == (int)length;
}

static char *put_field(char *at, uint32_t value)
{
    char *end = cosh_put_number(at, value);
    *end = ',';
    return end + 1;
}

static bool put_snapshot(Writer *writer, const CoshGraph *graph, const CoshWindow *window, uint32_t t)
{
    for (uint32_t i = 0; i < window->target_count; i++) {
        for (uint64_t e = window->first_edge[i]; e < window->first_edge[i + 1]; e++) {
            if (!(window->present[e] >> t & 1))
                continue;
            CoshRelation relation = graph->relations[window->relation[e]];
            char *at = put_field(put_field(writer->end, window->src[e]), window->targets[i]);
            at = put_field(at, window->first_snapshot + t);
            if (graph->edge_type_count > 1)
                at = put_field(at, relation.edge_type);
            if (graph->vertex_type_count > 1)
                at = put_field(put_field(at, relation.src_type), relation.dst_type);
            at[-1] = '\n';
            writer->end = at;
            if (at >= writer->block + BLOCK_BYTES && !flush_block(writer))
                return false;
        }
    }
    return true;
}

static bool put_graph(Writer *writer, const CoshGraph *graph)
{
    g_autofree char *columns = header_of(graph);
    writer->end = g_stpcpy(g_stpcpy(writer->block, columns), "\n");
    for (const CoshWindow *window = graph->windows; window < graph->windows + graph->window_count; window++)
        for (uint32_t t = 0; t < window->snapshot_count; t++)
            if (!put_snapshot(writer, graph, window, t))
                return false;
    return flush_block(writer);
}

bool cosh_edge_list_write(const CoshGraph *graph, CoshOutputFile *file, const char *path, bool gzip, uint32_t *crc,
                          GError **error)
{
    g_autofree Writer *writer = g_new0(Writer, 1);
    writer->stream = gzdopen(dup(fileno(cosh_output_stream(file))), gzip ? "w1" : "wT");
    bool written = writer->stream && put_graph(writer, graph);
    if (gzclose(writer->stream) != Z_OK || !written)
        return cosh_fail_to_write(path, error);
    *crc = (uint32_t)writer->crc;
    return true;
}

bool cosh_edge_list_checksum(const char *path, uint32_t *crc)
{
    g_autofree Bytef *block = g_malloc(BLOCK_BYTES);
    gzFile stream = gzopen(path, "r");
    *crc = 0;
    for (int length; (length = gzread(stream, block, BLOCK_BYTES)) > 0;)
        *crc = (uint32_t)crc32(*crc, block, (unsigned)length);
    return gzclose(stream) == Z_OK;
}
