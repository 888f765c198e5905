#include "explorer/export/edge_list.h"

#include <errno.h>
#include <unistd.h>
#include <zlib.h>

#define BLOCK_BYTES 65536
#define MAX_ROW_BYTES 64

typedef struct {
    gzFile stream;
    uLong crc;
    char *end;
    char block[BLOCK_BYTES + MAX_ROW_BYTES];
} Writer;

char *cosh_edge_list_columns(const CoshGraph *graph)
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

/* printf would take most of the command's time. */
static char *put_field(char *at, uint32_t value)
{
    char *end = at + 1;
    for (uint32_t rest = value; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > at; value /= 10)
        *--digit = (char)('0' + value % 10);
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
    g_autofree char *columns = cosh_edge_list_columns(graph);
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
        return cosh_fail(error, "%s: %s; make room and run again", path, g_strerror(errno));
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
