# Which counters of a profiler and a simulator count the same thing. Each is written under the name
# at the left. A list has alternatives, of which the first that the input has is taken. One may be a
# sum (a + b) of those that are there, be scaled (a / 32), and have a * in a name, which adds up
# all that match or, after "max", takes the largest. GPGPU-Sim's running totals are turned into
# those of each launch.

time_us:
  ncu: [Duration, gpu__time_duration.sum, gpu__time_duration.avg, gpu__time_duration]
cycles:
  ncu: [Elapsed Cycles, gpc__cycles_elapsed.max, gpc__elapsed_cycles_max, gpc__cycles_elapsed.avg]
  gpgpusim: [gpu_sim_cycle, gpu_tot_sim_cycle]
  # perf adds up all threads. For a program that has several, take out the max.
  gem5: max *.numCycles
  perf: [cpu-cycles, cpu_*/cycles/, cpu_*/cpu-cycles/]
instructions: # on a GPU, for each warp
  ncu: [Executed Instructions, smsp__inst_executed.sum, smsp__inst_executed_sum]
  gpgpusim: gpgpu_n_tot_w_icount
  gem5: [simInsts, sim_insts]
  perf: cpu_*/instructions/

# GPUs. Caches count sectors of 32 bytes of global memory, as GPGPU-Sim does from version 4.
# It may print no line for 0 hits, hence the "* 0".
thread_instructions:
  ncu: smsp__thread_inst_executed_pred_on.sum
  gpgpusim: [gpu_sim_insn, gpu_tot_sim_insn]
l1_reads:
  ncu: l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum
  gpgpusim:
    - Total_core_cache_stats_breakdown[GLOBAL_ACC_R][TOTAL_ACCESS]
    - Total_core_cache_stats_breakdown[GLOBAL_ACC_R][*MISS] + Total_core_cache_stats_breakdown[GLOBAL_ACC_R][HIT*]
l1_read_hits:
  ncu: l1tex__t_sectors_pipe_lsu_mem_global_op_ld_lookup_hit.sum
  gpgpusim: Total_core_cache_stats_breakdown[GLOBAL_ACC_R][HIT] + Total_core_cache_stats_breakdown[GLOBAL_ACC_R][MSHR_HIT] + Total_core_cache_stats_breakdown[GLOBAL_ACC_R][MISS] * 0
l1_writes:
  ncu: l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum
  gpgpusim:
    - Total_core_cache_stats_breakdown[GLOBAL_ACC_W][TOTAL_ACCESS]
    - Total_core_cache_stats_breakdown[GLOBAL_ACC_W][*MISS] + Total_core_cache_stats_breakdown[GLOBAL_ACC_W][HIT*]
l1_write_hits:
  ncu: l1tex__t_sectors_pipe_lsu_mem_global_op_st_lookup_hit.sum
  gpgpusim: Total_core_cache_stats_breakdown[GLOBAL_ACC_W][HIT] + Total_core_cache_stats_breakdown[GLOBAL_ACC_W][MISS] * 0
l2_reads:
  ncu: lts__t_sectors_srcunit_tex_op_read.sum
  gpgpusim:
    - L2_cache_stats_breakdown[GLOBAL_ACC_R][TOTAL_ACCESS]
    - L2_cache_stats_breakdown[GLOBAL_ACC_R][*MISS] + L2_cache_stats_breakdown[GLOBAL_ACC_R][HIT*]
l2_read_hits:
  ncu: lts__t_sectors_srcunit_tex_op_read_lookup_hit.sum
  gpgpusim: L2_cache_stats_breakdown[GLOBAL_ACC_R][HIT] + L2_cache_stats_breakdown[GLOBAL_ACC_R][MISS] * 0
l2_writes:
  ncu: lts__t_sectors_srcunit_tex_op_write.sum
  gpgpusim:
    - L2_cache_stats_breakdown[GLOBAL_ACC_W][TOTAL_ACCESS]
    - L2_cache_stats_breakdown[GLOBAL_ACC_W][*MISS] + L2_cache_stats_breakdown[GLOBAL_ACC_W][HIT*]
l2_write_hits:
  ncu: lts__t_sectors_srcunit_tex_op_write_lookup_hit.sum
  gpgpusim: L2_cache_stats_breakdown[GLOBAL_ACC_W][HIT] + L2_cache_stats_breakdown[GLOBAL_ACC_W][MISS] * 0
l1_misses:
  gpgpusim: L1D_total_cache_misses
l2_misses:
  gpgpusim: L2_total_cache_misses

dram_read_bytes:
  ncu: [dram__bytes_read.sum, dram__read_bytes, dram__sectors_read.sum * 32]
  gpgpusim: total dram reads * 32
  gem5: ["*.dram.bytesRead::total", "*.dram.bytes_read::total", "*.mem_ctrl*.bytesRead::total",
    "*.mem_ctrl*.bytes_read::total", "*.physmem.bytes_read::total"]
  perf: uncore_imc*/cas_count_read/
dram_write_bytes:
  ncu: [dram__bytes_write.sum, dram__write_bytes, dram__sectors_write.sum * 32]
  gpgpusim: total dram writes * 32
  gem5: ["*.dram.bytesWritten::total", "*.dram.bytes_written::total", "*.mem_ctrl*.bytesWritten::total",
    "*.mem_ctrl*.bytes_written::total", "*.physmem.bytes_written::total"]
  perf: uncore_imc*/cas_count_write/

# CPUs, under the names of perf's own events. gem5's caches are named by its configuration.
branches:
  gem5: ["*.branchPred.committed_*::total", "*.commit.branches"]
  perf: [branch-instructions, cpu_*/branches/]
branch_misses:
  gem5: ["*.branchPred.mispredicted_*::total", "*.branchPred.condIncorrect"]
  perf: cpu_*/branch-misses/
l1_dcache_loads:
  gem5: ["*dcache*.ReadReq.accesses::total", "*l1d-cache*.ReadReq.accesses::total", "*dcache*.ReadReq_accesses::total"]
  perf: cpu_*/L1-dcache-loads/
l1_dcache_load_misses: # lines that were fetched, which is what Intel's and AMD's event counts
  gem5: ["*dcache*.overallMshrMisses::total", "*l1d-cache*.overallMshrMisses::total", "*dcache*.overall_mshr_misses::total",
    "*Dcache.*demand_misses"]
  perf: cpu_*/L1-dcache-load-misses/
l1_icache_load_misses:
  gem5: ["*icache*.overallMshrMisses::total", "*l1i-cache*.overallMshrMisses::total", "*icache*.overall_mshr_misses::total",
    "*Icache.*demand_misses"]
  perf: cpu_*/L1-icache-load-misses/
cache_references: # of the last level
  gem5: ["*.l3*.overallAccesses::total", "*.l2*.overallAccesses::total", "*.l3*.overall_accesses::total", "*.l2*.overall_accesses::total",
    "*.L2cache.*demand_accesses"]
  perf: cpu_*/cache-references/
cache_misses:
  gem5: ["*.l3*.overallMisses::total", "*.l2*.overallMisses::total", "*.l3*.overall_misses::total", "*.l2*.overall_misses::total",
    "*.L2cache.*demand_misses"]
  perf: cpu_*/cache-misses/
