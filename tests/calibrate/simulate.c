/*
 * usage: simulate DESIGN FIRST COUNT EFFECT_PCT
 *
 * Writes the samples of COUNT seeded studies, numbered from FIRST. Times have 4% of AR(1) noise; in
 * rounds, each block is also offset by 1%, and the machine slows by 3% over the study.
 */
#include <math.h>

#include "io/output.h"
#include "ndjson/write.h"
#include "noise.h"

enum { ROUNDS = 20, BLOCK = 5, MOST_ARMS = 7 };

static const double noise = 0.04, block_offset = 0.01, drift = 0.03;

typedef struct {
	const char *name;
	size_t workloads, arms; /* of a study in rounds; else 0 */
	size_t length, block;   /* of a series or an unpaired arm, and of its offset blocks */
	double correlation;
} StudyDesign;

static const StudyDesign designs[] = {
    {"pair", 1, 2, 0, 0, 0.5},       {"family", 9, 7, 0, 0, 0.5},
    {"levels", 1, 7, 0, 0, 0.5},     {"unpaired", 0, 2, 10, 0, 0},
    {"series", 0, 1, 1000, 0, 0.5},  {"blocks", 0, 1, 1000, 100, 0.5},
    {"sticky", 0, 1, 1000, 0, 0.95}, {"short", 0, 1, 100, 0, 0.8},
};

typedef struct {
	const StudyDesign *design;
	Random random;
	size_t number;
	double effect, state;
} SimulatedStudy;

static void write_sample(SimulatedStudy *study, size_t workload, size_t arm, size_t round,
                         double factor)
{
	double keep = study->design->correlation;
	study->state = keep * study->state + sqrt(1 - keep * keep) * draw_normal(&study->random);
	Buf *out = record_begin();
	put_count(out, "run", study->number);
	put_count(out, "name", workload);
	put_json(out, "arm", arm ? STR("\"b\"") : STR("\"control\""));
	put_number(out, "level", arm ? (double)arm : NAN);
	if (round)
		put_count(out, "round", round);
	put_number(out, "time_us", floor(1e6 * factor * (1 + noise * study->state)));
	record_end();
}

static void write_rounds(SimulatedStudy *study, size_t workload)
{
	size_t arms = study->design->arms, blocks = 0;
	for (size_t round = 1; round <= ROUNDS; round++) {
		size_t order[MOST_ARMS] = {0};
		for (size_t i = 0; i < arms; i++) {
			size_t place = random_below(&study->random, i + 1);
			order[i] = order[place];
			order[place] = i;
		}
		for (size_t i = 0; i < arms; i++) {
			double factor = (1 + block_offset * draw_normal(&study->random)) *
			                (1 + drift * (double)blocks++ / (double)(ROUNDS * arms));
			for (size_t sample = 0; sample < BLOCK; sample++)
				write_sample(study, workload, order[i], round,
				             factor * (order[i] ? 1 + study->effect : 1));
		}
	}
}

/* With one arm, the effect is a steady rise. */
static void write_series(SimulatedStudy *study, size_t arm)
{
	const StudyDesign *design = study->design;
	double offset = 0;
	for (size_t i = 0; i < design->length; i++) {
		if (design->block && i % design->block == 0)
			offset = block_offset * draw_normal(&study->random);
		double share = design->arms == 1 ? (double)i / (double)design->length : (double)arm;
		write_sample(study, 0, arm, 0, 1 + offset + study->effect * share);
	}
}

int main(int argc, char **argv)
{
	const StudyDesign *design = designs;
	while (argc == 5 && design < designs + COUNT(designs) && strcmp(design->name, argv[1]) != 0)
		design++;
	if (argc != 5 || design == designs + COUNT(designs))
		die("usage: simulate DESIGN FIRST COUNT EFFECT_PCT");
	output_init(true);
	size_t first = strtoul(argv[2], NULL, 10), count = strtoul(argv[3], NULL, 10);
	for (size_t number = first; number < first + count; number++) {
		SimulatedStudy study = {design,
		                        {number * COUNT(designs) + (size_t)(design - designs)},
		                        number,
		                        strtod(argv[4], NULL) / 100,
		                        0};
		study.state = draw_normal(&study.random);
		for (size_t workload = 0; workload < design->workloads; workload++)
			write_rounds(&study, workload);
		for (size_t arm = 0; !design->workloads && arm < design->arms; arm++)
			write_series(&study, arm);
	}
	output_close();
	return 0;
}
