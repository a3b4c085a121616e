#include "sim/simulator.h"

#include "io/path.h"
#include "process/words.h"
#include "sim/command.h"
#include "sim/depends.h"
#include "sim/logs.h"
#include "sim/placeholders.h"

static void read_launcher(const char *line, Strings *words)
{
	const char *problem = split_words(str(line), words);
	if (problem)
		usage_error("--launcher: %s", problem);
	if (!find_program(words->at[0]))
		die("cannot run the launcher '%s': no such program", words->at[0]);
	if (strchr(words->at[0], '/'))
		words->at[0] = path_absolute(words->at[0]);
}

static const Backend *choose_backend(const Simulator *simulator, const Option *option,
                                     Operands operands)
{
	bool has_command = operands.n > operands.before_dashes;
	if (has_command == (simulator->polaris.root != NULL))
		usage_error("give either --polaris DIR or a command after --");
	if (!has_command)
		return polaris_backend(&simulator->polaris, simulator->cache);
	while (option->target != &simulator->polaris.root)
		option++;
	for (; option->name; option++)
		if (option_given(option->name))
			usage_error("--%s needs --polaris", option->name);
	return command_backend(operands.at + operands.before_dashes, simulator->cache,
	                       !simulator->launcher);
}

static Digest shared_digest(const Simulator *simulator)
{
	Digest digest = digest_start();
	digest_item(&digest, str(simulator->version));
	for (size_t i = 0; i < simulator->depends.n; i++) {
		if (is_folder(simulator->depends.at[i]))
			digest_folder(&digest, simulator->depends.at[i]);
		else
			digest_file(&digest, simulator->depends.at[i]);
	}
	if (simulator->runner.backend->fingerprint)
		simulator->runner.backend->fingerprint(&digest);
	return digest;
}

Operands simulator_open(Simulator *simulator, const Option *table, Operands operands)
{
	Runner *runner = &simulator->runner;
	if (runner->parallel > MAX_CHILDREN)
		usage_error("-j must be at most %d", MAX_CHILDREN);
	if (simulator->launcher)
		read_launcher(simulator->launcher, &runner->launcher);
	runner->backend = choose_backend(simulator, table, operands);
	if (simulator->cache) {
		digest_exclude(simulator->cache);
		digest_exclude(simulator->logs);
		runner->cache = cache_at(simulator->cache, shared_digest(simulator));
	}
	operands.n = operands.before_dashes;
	return operands;
}

void simulator_check_name(const char *option, Str name)
{
	if (!is_placeholder_name(name))
		usage_error("%s: a name has letters, digits and '_', and starts with no digit; got '%.*s'",
		            option, STR_ARG(name));
}

void simulator_expect_parameter(const Simulator *simulator, const char *name)
{
	if (simulator->runner.backend->uses_field(name))
		return;
	if (simulator->polaris.root)
		usage_error("no --arch-set has {%s}, so Polaris would not see it", name);
	alert("no argument has {%s}; the command gets it only in the record on its input", name);
}

static bool is_json_number(const char *text)
{
	Buf object = {0};
	Record record = {0};
	ScanError error;
	buf_printf(&object, "{\"value\":%s}", text);
	bool is_number = record_scan(&record, buf_str(&object).p, &error) &&
	                 record.fields.at[0].type == VALUE_NUMBER &&
	                 str_is(record.fields.at[0].json, text);
	record_release(&record);
	buf_release(&object);
	return is_number;
}

void set_parameter(Builder *record, const char *name, const char *value)
{
	const Field *existing = record_get(&record->record, name);
	Str spelling = str(existing ? keep(existing->name) : name);
	if (is_json_number(value))
		builder_set_json(record, spelling, str(value));
	else
		builder_set_text(record, spelling, str(value));
}

Job simulator_plan(const Simulator *simulator, const Record *record)
{
	const Runner *runner = &simulator->runner;
	Job job = {.place = record->place, .settings = digest_start()};
	runner->backend->plan(&job, record);
	job.cached = job.status == JOB_PENDING && cache_fetch(&runner->cache, runner->backend, &job);
	return job;
}

void simulator_check_input(const Simulator *simulator, const Feed *feed)
{
	if (simulator->polaris.root)
		feed_require(feed, "model");
	placeholders_check(feed);
}

void simulator_start(const Simulator *simulator)
{
	if (simulator->cache)
		folder_make(simulator->runner.cache.folder);
	logs_open(simulator->logs || !simulator->cache ? simulator->logs
	                                               : path_join(simulator->cache, "logs"));
}

void simulator_close(void)
{
	logs_close();
}
