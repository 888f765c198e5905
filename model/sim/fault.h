/* Faults that tests put into a run, to show that they are noticed. */
#pragma once

#include "model/sim/simulate.h"
#include "model/sim/task.h"

/* Spoils one operation of a task's program, or is false if it has none of the kind that the fault needs. */
bool cosh_fault_inject(CoshTask *task, CoshFault fault);
