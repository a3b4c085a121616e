#include "dialects.h"

const DialectTraits dialects[] = {
    [NO_DIALECT] = {NULL, NO_DIALECT, .one_run = true, .needs_cycles = true},
    [ARES] = {"ares", ARES, .one_run = true},
    [DORY_OLD] = {"dory-old", DORY_NEW, .needs_cycles = true, .needs_macs = true,
                  .checks_layers = true},
    [DORY_NEW] = {"dory-new", DORY_NEW, .needs_cycles = true, .needs_macs = true,
                  .checks_layers = true},
    [AUTOTILER] = {"autotiler", AUTOTILER, .needs_cycles = true},
    [DEEPLOY] = {"deeploy", DEEPLOY, .needs_cycles = true},
    [TRAINLIB] = {"trainlib", TRAINLIB, .needs_cycles = true},
};

const Words perf_columns = WORDS("compute", "dma_load", "dma_store", "idle", "overlap_pct");

const LinePattern rules[] = {
    {ARES, "Total cluster cycles: #", CLUSTER_CYCLES},
    {ARES, "Total cycles: #", CYCLES},
    {ARES, "Max error: ~", MAX_ERROR},
    {ARES, "max_diff = ~", MAX_DIFF},
    {ARES, "PERF @ : total= # compute= # dma_load= # dma_store= # idle= # overlap= ~", PERF_LAYER},
    {ARES, "Test PASSED", PASSED},
    {ARES, "TEST PASSED", PASSED},
    {ARES, "Network test completed successfully", PASSED},
    {ARES, "Golden validation DISABLED - marking test as PASSED", PASSED},

    {DORY_OLD, "] : num_cycles: #", CYCLES},
    {DORY_OLD, "] : MACs: #", MACS},
    {DORY_OLD, "] Layer @ : num_cycles: # , MACs: #", LAYER},
    {DORY_OLD, "Checksum final : Ok", PASSED},
    {DORY_OLD, "Checksum final : Failed", FAILED},
    {DORY_OLD, "Checksum in/out Layer : Ok", LAYER_OK},
    {DORY_OLD, "Checksum in/out Layer : Failed", LAYER_FAILED},
    {DORY_OLD, "Checksum weight/bias Layer : Failed", LAYER_FAILED},
    {DORY_OLD, ", Check FAILED", LAYER_FAILED},

    {DORY_NEW, "performance:", BLOCK_TITLE},
    {DORY_NEW, "- num cycles: #", CYCLES},
    {DORY_NEW, "- MACs: #", MACS},
    {DORY_NEW, "Checking final output: Checksum OK", PASSED},
    {DORY_NEW, "Checking final layer: Checksum OK", PASSED},
    {DORY_NEW, "Checking final @ : * Failed", FAILED},
    {DORY_NEW, "Checking L@ : Checksum OK", LAYER_OK},
    {DORY_NEW, "Checking L@ : Checksum Failed", LAYER_FAILED},

    {AUTOTILER, "Cycles: # , * Operations: # ,", TABLE_ROW},
    {AUTOTILER, "Test success", PASSED},
    {AUTOTILER, "TEST FAILURE", FAILED},
    {AUTOTILER, "Wrong results", FAILED},

    {DEEPLOY, "Runtime: # cycles", CYCLES},
    {DEEPLOY, "Errors: # out of #", ERROR_COUNT},

    {TRAINLIB, "] cycles = #", CYCLES},
    {TRAINLIB, ">>>TENSOR MATCHING", PASSED},
    {TRAINLIB, "NOT MATCHING", FAILED},
    {TRAINLIB, "Error at index:", FAILED},

    {NO_DIALECT, "Test FAILED", FAILED},
    {NO_DIALECT, "Invalid access (pc:", CRASHED},
    {NO_DIALECT, "Invalid access from the UDMA", CRASHED},
    {NO_DIALECT, "Accessing memory while it is down", CRASHED},
    {NO_DIALECT, "Cluster stack overflow", CRASHED},
    {NO_DIALECT, "Fatal error", CRASHED},
    {NO_DIALECT, "FATAL:", CRASHED},
    {NO_DIALECT, "Segmentation fault", CRASHED},
    {NO_DIALECT, "Bus error", CRASHED},
    {NO_DIALECT, "Abort signal", CRASHED},
    {NO_DIALECT, "double free", CRASHED},
    {NO_DIALECT, "heap corruption", CRASHED},
    {NO_DIALECT, "stack smashing", CRASHED},
    {NO_DIALECT, "out of memory", CRASHED},
    {NO_DIALECT, "malloc failed", CRASHED},
    {NO_DIALECT, "assertion failed", CRASHED},
    {NO_DIALECT, "(core dumped)", CRASHED},
    {NO_DIALECT, "DUE TO TIME LIMIT", KILLED},
    {NO_DIALECT, "Killed$", KILLED},
    {NO_DIALECT, "Terminated$", KILLED},
    {NO_DIALECT, "Aborted$", KILLED},
    {NO_DIALECT, "Illegal instruction$", KILLED},
    /* make's report of timeout(1), SIGKILL and SIGTERM */
    {NO_DIALECT, "] Error 124$", KILLED},
    {NO_DIALECT, "] Error 137$", KILLED},
    {NO_DIALECT, "] Error 143$", KILLED},
};

const size_t rule_count = COUNT(rules);
