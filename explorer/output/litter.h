/* Temporary files that must not outlive the process when Ctrl-C, SIGTERM or a hang-up ends it. */
#pragma once

/* `path` must stay valid until it is forgotten. A signal that is ignored, or that the command catches, is left alone.
 */
void cosh_litter_note(const char *path);
void cosh_litter_forget(const char *path);
