/* A sweep's folder, read back. Anyone may have edited it, so nothing in it is taken on trust. */
#pragma once

#include "explorer/output/print.h"
#include "explorer/sweep/folder/format.h"
#include "model/design/result.h"

#define COSH_MOST_FRONT_ROWS 2000
#define COSH_FOLDER_REMEDY "run the sweep into this folder again"

typedef struct {
    char *path;
    json_t *summary, *study;
    json_t *front, *verified; /* the rows of pareto.csv, thinned, and of verified.csv, as objects */
    CoshFigure objectives[COSH_FIGURE_COUNT];
    size_t objective_count;
    GError *damage; /* the first field that was asked for and was not as it should be */
} CoshFolder;

CoshFolder *cosh_folder_read(const char *path, GError **error);
void cosh_folder_free(CoshFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshFolder, cosh_folder_free)

/* One of the folder's JSON files, if it is of a format that this version knows. */
json_t *cosh_folder_load_json(const char *path, const char *name, GError **error);

/* Fields of any object of the folder. One that is missing or of another type is noted in `damage` and reads as NULL,
 * NAN, "" or false, so that a reader can carry on and check once, at its end. A null is a NULL object or a NAN. */
json_t *cosh_field_object(CoshFolder *folder, json_t *parent, const char *name);
json_t *cosh_field_array(CoshFolder *folder, json_t *parent, const char *name);
double cosh_field_number(CoshFolder *folder, json_t *parent, const char *name);
const char *cosh_field_text(CoshFolder *folder, json_t *parent, const char *name);
bool cosh_field_flag(CoshFolder *folder, json_t *parent, const char *name);

/* The figure that a text, such as a constraint's `figure`, names. */
CoshFigure cosh_field_figure(CoshFolder *folder, const char *text);

static inline double cosh_figure_of(CoshFolder *folder, json_t *record, CoshFigure figure)
{
    return cosh_field_number(folder, record, cosh_figures[figure].name);
}

/* Notes a field as damaged unless it `holds`, which it returns. */
bool cosh_field_expect(CoshFolder *folder, bool holds, const char *name);

/* Gives the damage as the error, if there is any. */
bool cosh_folder_is_sound(CoshFolder *folder, GError **error);
