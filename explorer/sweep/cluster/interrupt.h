/* Ctrl-C and SIGTERM as a request to stop at the next safe moment. */
#pragma once

#include <stdbool.h>

/* After the first signal, another one a second or more later ends the program at once. */
void cosh_catch_interrupts(void);
bool cosh_was_interrupted(void);
