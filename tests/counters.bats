#!/usr/bin/env bats
load helpers

# launches CYCLES...: Nsight Compute's details of a kernel, whose k-th launch has k times the work.
launches() {
	echo '"ID","Process ID","Process Name","Kernel Name","Metric Name","Metric Unit","Metric Value"'
	local k=0
	for cycles; do
		k=$((k + 1))
		printf "\"$k\",\"7\",\"app\",\"ns::bfs(int *)\",\"%s\",\"%s\",\"%s\"\n" gpc__cycles_elapsed.avg cycle "$cycles" \
			smsp__inst_executed.sum inst $((500 * k)) dram__bytes_read.sum Kbyte "$((k * 32)).00" sm__own.sum '' 1
	done
}

# simulated CYCLES...: GPGPU-Sim's log of the same, with its running totals.
simulated() {
	echo '*** GPGPU-Sim Simulator Version 4.2.0 ***'
	local k=0 sum=0
	for cycles; do
		k=$((k + 1)) sum=$((sum + k))
		lines 'kernel_name = _ZN2ns3bfsEPi ' "kernel_launch_uid = $k" "gpu_sim_cycle = $cycles" 'gpu_sim_insn = 9' \
			"gpgpu_n_tot_w_icount = $((500 * sum))" "total dram reads = $((2000 * sum))" "own_count = $((3 * sum))"
	done
	echo 'GPGPU-Sim: *** exit detected ***'
}

agreement() {
	bench2json "${@:3}" "$1" >hardware
	bench2json "${@:3}" "$2" | exits 0 joincorr --stats hardware
}

@test "the k-th launch meets the k-th, counter by counter, and what is left out is said" {
	launches 1,000 9,000 >hw.csv
	simulated 9000 1000 >sim.log
	agreement hw.csv sim.log
	gives '[.name, .simulator, .n, .error_factor]' \
		'["cycles","GPGPU-Sim",2,9] ["instructions","GPGPU-Sim",2,1] ["dram_read_bytes","GPGPU-Sim",2,2]'
	has out 'only the profiler has them: gpc_cycles_elapsed_avg_cycles, sm_own_sum'
	same "$(json2md out | grep -o '^| [a-z_]* ' | tr -d '| ' | paste -sd,)" cycles,dram_read_bytes,instructions
	exits 0 bench2json sim.log
	has err 'passed over own_count'
	head -n -8 sim.log >cut.log
	agreement hw.csv cut.log
	mv out stats && exits 1 benchgate --max-value mape_pct=1000 stats
}

@test "the table of counters can be printed, edited and used" {
	launches 1,000 9,000 >hw.csv
	simulated 1000 9000 >sim.log
	{ bench2json --show-counters && echo 'own: {ncu: sm__own.* * 6, gpgpusim: [absent, own_count + own_count]}'; } >table
	agreement hw.csv sim.log --counters table
	gives 'select(.name == "own") | [.n, .worst_factor]' '[2,2]'
	echo 'own: {ncu: a / 0}' >table
	refuses 'table:1: a counter is scaled by a number above 0' bench2json --counters table hw.csv
	echo 'own: {nsight: a}' >table
	refuses nsight bench2json --counters table hw.csv
}

@test "a raw page of many metrics gives those of the table, and names the others" {
	{
		echo "ID,Process ID,Process Name,Kernel Name,gpc__cycles_elapsed.avg$(printf ',sm__x%s.sum' $(seq 50))"
		echo ",,,,cycle$(printf ',inst%.0s' $(seq 50))"
		echo "0,7,app,k(int),1000$(printf ',%s' $(seq 50))"
	} | exits 0 bench2json -v
	gives .cycles 1000
	has err sm__x50.sum
}

@test "Accel-Sim's get_stats, either way round, meets folders of profiles" {
	block() { lines "$(printf -- '-%.0s' $(seq 100)),," "$1,," "${@:2}" ''; }
	{
		block Accel-Sim-build APPS,old,new bfs/1k--all_kernels,a,b nn/--n_4--all_kernels,a,b
		block 'gpu_tot_sim_cycle\s*=\s*(.*)' APPS,old,new,AVG bfs/1k--_Z3bfsPi--0,500.0,1000.0,750 bfs/1k--_Z3bfsPi--1,9000.0,NA,9000
		block '\s+L2_cache_stats_breakdown\[GLOBAL_ACC_R\]\[HIT\]\s*=\s*(.*)' CFG,bfs/1k--_Z3bfsPi--0 old,7.0 new,8.0
	} >stats.csv
	exits 0 bench2json stats.csv
	gives '[.name, .simulator, .launch, .cycles // .status, .l2_read_hits]' \
		'["bfs/1k","old",1,500,7] ["bfs/1k","new",1,1000,8] ["bfs/1k","old",2,9000,null] ["bfs/1k","new",2,"failed",null] ["nn/--n_4","old",null,"failed",null] ["nn/--n_4","new",null,"failed",null]'
	mkdir -p hw/bfs/1k && launches 1,000 9,000 >hw/bfs/1k/run.csv.nsight
	grep -v ^nn stats.csv >bfs.csv
	agreement hw bfs.csv
	gives '[.simulator, .n, .worst_factor, .failed_candidate]' '["old",2,2,0] ["new",1,1,1]'
	head -c -6 stats.csv | refuses 'cut off' bench2json
}

@test "perf stat meets gem5, a workload to a file or a folder" {
	mkdir -p hw sim/mcf sim/gcc
	for workload in mcf:1 gcc:2; do
		name=${workload%:*} k=${workload#*:}
		lines " Performance counter stats for './$name input':" "${k}000 cycles:u" "${k}00 branch-misses:u" \
			"${k}0 cpu_core/cache-misses/u" "0.00000$k seconds time elapsed" >"hw/$name.txt"
		lines '---------- Begin Simulation Statistics ----------' "simSeconds 0.00000$k" "system.cpu.numCycles $((k * 1500))" \
			"system.cpu.branchPred.condIncorrect ${k}00" "system.l2.overallMisses::total $((k * 40))" \
			'---------- End Simulation Statistics   ----------' >"sim/$name/stats.txt"
	done
	agreement hw sim
	gives '[.name, .n, .worst_factor]' '["cycles",2,1.5] ["branch_misses",2,1] ["time_us",2,1] ["cache_misses",2,4]'
}

@test "each kind of core counts for its share of the time, and a crash after the last kernel is one" {
	lines " Performance counter stats for './app':" '1000 cpu_core/cycles/ (90.00%)' '2000 cpu_atom/cycles/ (10.00%)' \
		'1.0 seconds time elapsed' | exits 0 bench2json
	gives .cycles 1100
	{ simulated 5 | sed 's/4.2.0/3.2.2/; s/own_count/L2_cache_stats_breakdown[GLOBAL_ACC_W][MISS]/; $d' && echo 'Segmentation fault'; } |
		exits 0 bench2json
	gives '.status // [.l2_writes, .l2_write_hits]' '[3,0] "failed"'
}
