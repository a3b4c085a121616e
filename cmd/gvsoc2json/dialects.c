#include "dialects.h"

const DialectTraits dialects[] = {
    [NO_DIALECT] = {NULL, true, true, false},        [ARES] = {"ares", true, false, false},
    [DORY_OLD] = {"dory-old", false, true, true},    [DORY_NEW] = {"dory-new", false, true, true},
    [AUTOTILER] = {"autotiler", false, true, false}, [DEEPLOY] = {"deeploy", false, true, false},
    [TRAINLIB] = {"trainlib", false, true, false},
};

const Rule rules[] = {
    {ARES, "Total cluster cycles: #", CLUSTER_CYCLES},
    {ARES, "Total cycles: #", CYCLES},
    {ARES, "Max error: #", MAX_ERROR},
    {ARES, "max_diff = #", MAX_DIFF},
    {ARES, "PERF @ : total=# compute=# dma_load=# dma_store=# idle=# overlap=#", PERF_LAYER},
    {ARES, "Test PASSED", PASSED},
    {ARES, "Network test completed successfully", PASSED},
    {ARES, "Golden validation DISABLED - marking test as PASSED", PASSED},

    {DORY_OLD, "] : num_cycles: #", CYCLES},
    {DORY_OLD, "] : MACs: #", MACS},
    {DORY_OLD, "] Layer @ : num_cycles: # , MACs: #", LAYER},
    {DORY_OLD, "Checksum final : Ok", PASSED},
    {DORY_OLD, "Checksum final : Failed", FAILED},
    {DORY_OLD, "Checksum in/out Layer : Ok", LAYER_OK},
    {DORY_OLD, "Checksum in/out Layer : Failed", LAYER_FAILED},

    {DORY_NEW, "performance:", BLOCK_TITLE},
    {DORY_NEW, "- num cycles: #", CYCLES},
    {DORY_NEW, "- MACs: #", MACS},
    {DORY_NEW, "Checking final output: Checksum OK", PASSED},
    {DORY_NEW, "Checking final output: * Failed", FAILED},

    {AUTOTILER, "Cycles: # , * Operations: # ,", TABLE_ROW},
    {AUTOTILER, "Test success", PASSED},
    {AUTOTILER, "TEST FAILURE", FAILED},
    {AUTOTILER, "Wrong results", FAILED},

    {DEEPLOY, "Runtime: # cycles", CYCLES},
    {DEEPLOY, "Errors: # out of #", ERROR_COUNT},

    {TRAINLIB, "] cycles = #", CYCLES},
    {TRAINLIB, ">>>TENSOR MATCHING", PASSED},
    {TRAINLIB, "NOT MATCHING", FAILED},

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
};

const size_t rule_count = COUNT(rules);
