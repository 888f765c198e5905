/* The same bytes for any threads and ranks, and whatever stopped a run on its way. */
#include "tests/support/sweeps.h"

#define AXES                                                                                                           \
    "axes:\n"                                                                                                          \
    "  fp_macs: {from: 256, to: 8192, step: 256}\n"                                                                    \
    "  fa_count: {from: 1, to: 16}\n"                                                                                  \
    "  pa_macs: {from: 32, to: 256, step: 32}\n"                                                                       \
    "  fallback_scope: [window, off]\n"                                                                                \
    "  agg_buffer_bytes: {from: 64KiB, to: 8MiB, factor: 2}\n"                                                         \
    "  hidden_dim: [16, 32]\n"                                                                                         \
    "constraints: {mac_units: {max: 7000}}\n"

static const char *const methods[] = {
    "keep_points: 9000\nverify: 4",
    "search: random\nbudget: 4000\nkeep_points: 3000\nverify: 2",
    "search: sobol\nbudget: 4000\nkeep_points: 3000\nverify: 0",
    "search: evolve\nbudget: 4000\nkeep_points: 3000\nverify: 2",
    "search: evolve\nbudget: 36\nengine: simulator",
};

/* Starts the sweep as $pid, and waits until it has taken the folder. */
#define START                                                                                                          \
    "cosh sweep sweep.yaml -o out --threads 1 >log 2>&1 & pid=$!; until [ -f out/checkpoint ] || ! kill -0 $pid; do "  \
    "sleep 0.002; done; "

static void run_reference(const char *method)
{
    test_write_sweep(AXES "%s\n", method);
    test_succeed("rm -rf out && cosh sweep sweep.yaml -o reference --force --threads 1");
}

TEST(threads_interrupts_and_reruns_change_nothing)
{
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        run_reference(methods[i]);
        test_succeed("cosh sweep sweep.yaml -o three --force --threads 3");
        test_same_results("three", "reference");
        test_succeed(START "kill -INT $pid; wait $pid; cosh sweep sweep.yaml -o out --threads 2");
        test_same_results("out", "reference");
        test_succeed("echo '# a comment' >> sweep.yaml; mkdir -p far; cd far; echo spoilt >> ../out/points.csv; "
                     "cosh sweep ../sweep.yaml -o ../out --threads 1 && cmp ../out/points.csv ../reference/points.csv");
    }
}

TEST(two_ranks_change_nothing)
{
    g_autofree char *mpirun = g_find_program_in_path("mpirun");
    if (!mpirun || !g_file_test(COSH_BINARY_DIR "/lib/cosh/mpi.so", G_FILE_TEST_EXISTS)) {
        test_skip("MPI is not installed");
        return;
    }
    /* MPI libraries keep memory to the end. */
#define MPIRUN "ASAN_OPTIONS=detect_leaks=0 timeout 300 mpirun -n 2 cosh sweep sweep.yaml -o out"
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        if (strstr(methods[i], "random") || strstr(methods[i], "sobol"))
            continue;
        run_reference(methods[i]);
        test_succeed(i ? MPIRUN : START "kill -INT $pid; wait $pid; " MPIRUN);
        test_same_results("out", "reference");
    }
    CHECK_REFUSED("a different sweep", MPIRUN " --set node_nm=7");
}

/* Held for longer than the period of checkpoints, a sweep writes one as soon as it goes on. */
TEST(a_killed_sweep_resumes_and_a_second_process_is_refused)
{
    run_reference("search: evolve\nbudget: 40000\nkeep_points: 3000\nverify: 0");
    test_succeed(START
                 "kill -STOP $pid; ln out/checkpoint first; sleep 1.1; kill -CONT $pid; "
                 "while [ first -ef out/checkpoint ] && kill -0 $pid; do sleep 0.002; done; kill -KILL $pid; wait; "
                 "touch out/pareto.csv.part-abc123; cosh sweep sweep.yaml -o out && ! ls out/*.part*");
    test_same_results("out", "reference");
    CHECK_REFUSED("another sweep is running", "flock out/.lock cosh sweep sweep.yaml -o out --force");
}

TEST(a_full_disk_loses_nothing)
{
    run_reference(methods[0]);
    test_succeed("cosh sweep sweep.yaml -o out --set node_nm=7 && cp -r out earlier");
    g_autoptr(TestRun) full = test_run("ulimit -f 2000; cosh sweep sweep.yaml -o out --force");
    CHECK_EQUAL(full->status, 1);
    CHECK_CONTAINS(full->err, "run the same command again");
    test_same_results("out", "earlier");
    g_autoptr(TestRun) resumed = test_run("cp -r out spoilt; cosh sweep sweep.yaml -o out");
    CHECK_CONTAINS(resumed->err, "resuming");
    test_same_results("out", "reference");
    test_succeed(
        "printf X | dd of=spoilt/points.csv.part bs=1 seek=5000 conv=notrunc && cosh sweep sweep.yaml -o spoilt");
    test_same_results("spoilt", "reference");
}

TEST(an_endless_sweep_says_so_and_ctrl_c_leaves_its_front)
{
    test_write_sweep(
        "axes: {fp_macs: {from: 64, to: 9999}, max_tasks: {from: 1, to: 9999}, max_outstanding: {from: 1, to: 9999}, "
        "fa_count: {from: 1, to: 100}}\nobjectives: [area_mm2]");
    g_autoptr(TestRun) run = test_run(
        START "for i in $(seq 6000); do grep -q 'will take' log && break; kill -0 $pid || break; sleep 0.05; done; "
              "kill -INT $pid; wait $pid; status=$?; cat log; exit $status");
    CHECK_EQUAL(run->status, 1);
    CHECK_CONTAINS(run->out, "this sweep will take about");
    CHECK_CONTAINS(run->out, "interrupted");
    g_autoptr(json_t) summary = test_run_json("cat out/summary.json"), front = test_read_rows("out/pareto.csv");
    CHECK(json_is_true(json_object_get(summary, "partial")) && json_array_size(front) == 1);
    CHECK(test_number(summary, "points_evaluated") < test_number(summary, "points_total"));
}
