/* pprof's protocol buffer. Its tables may come after the stacks, so it is read whole. */
#include "base/number.h"
#include "base/snake_case.h"
#include "formats.h"
#include "pprof.pb-c.h"

/* Ids are not places. */
typedef struct {
	Map ids;
	Sizes meanings;
} Ids;

typedef struct {
	Profile *profile;
	const Pprof__File *file;
	Ids objects, names, sites; /* a site means a place in `frames` */
	Sizes frames;              /* the functions of each site, and then NOT_FOUND */
} Pprof;

static Str text_at(const Pprof *pprof, uint64_t place)
{
	if (place >= pprof->file->n_texts)
		die_at(pprof->profile->place, "a name is not in the table of texts; is the file cut off?");
	const ProtobufCBinaryData *text = &pprof->file->texts[place];
	return text->len ? (Str){(const char *)text->data, text->len} : STR("");
}

static void define(Ids *ids, uint64_t id, size_t meaning)
{
	if (map_add(&ids->ids, BYTES_OF(id)))
		PUSH(ids->meanings, meaning);
}

static size_t meaning_of(const Pprof *pprof, const Ids *ids, uint64_t id)
{
	size_t place = map_find(&ids->ids, BYTES_OF(id));
	if (place == NOT_FOUND)
		die_at(pprof->profile->place, "a stack names a place that the file lacks; is it cut off?");
	return ids->meanings.at[place];
}

static void read_tables(Pprof *pprof)
{
	Profile *profile = pprof->profile;
	const Pprof__File *file = pprof->file;
	define(&pprof->objects, 0, profile_object(profile, STR("")));
	for (size_t i = 0; i < file->n_objects; i++)
		define(&pprof->objects, file->objects[i]->id,
		       profile_object(profile, text_at(pprof, file->objects[i]->path)));
	define(&pprof->names, 0, profile_name(profile, STR("")));
	for (size_t i = 0; i < file->n_symbols; i++)
		define(&pprof->names, file->symbols[i]->id,
		       profile_name(profile, text_at(pprof, file->symbols[i]->name)));
	for (size_t i = 0; i < file->n_sites; i++) {
		const Pprof__Site *site = file->sites[i];
		size_t object = meaning_of(pprof, &pprof->objects, site->object);
		define(&pprof->sites, site->id, pprof->frames.n);
		for (size_t line = 0; line < site->n_lines || !line; line++)
			PUSH(pprof->frames,
			     profile_function(profile, object,
			                      meaning_of(pprof, &pprof->names,
			                                 site->n_lines ? site->lines[line]->symbol : 0)));
		PUSH(pprof->frames, NOT_FOUND);
	}
}

typedef struct {
	size_t event;
	int shift; /* the power of ten that gives the field's unit */
} CostKind;

static CostKind kind_of(const Pprof *pprof, const Pprof__Kind *kind)
{
	static const struct {
		const char *unit;
		int shift;
	} times[] = {{"nanoseconds", -3}, {"microseconds", 0}, {"milliseconds", 3}, {"seconds", 6}};
	Str unit = text_at(pprof, kind->unit);
	CostKind found = {0};
	for (size_t i = 0; i < COUNT(times); i++) {
		if (str_is(unit, times[i].unit)) {
			found.shift = times[i].shift;
			unit = STR("us");
		}
	}
	Buf field = {0};
	snake_case(&field, str(keepf("%.*s %.*s", STR_ARG(text_at(pprof, kind->name)),
	                             STR_ARG(str_is(unit, "count") ? STR("") : unit))));
	found.event = profile_event(pprof->profile, field.n ? buf_str(&field) : STR("samples"));
	buf_release(&field);
	return found;
}

static void add_stack(const Pprof *pprof, const Pprof__Stack *stack, const CostKind *kinds)
{
	Profile *profile = pprof->profile;
	if (stack->n_costs != pprof->file->n_kinds)
		die_at(profile->place, "a stack has %zu values for %zu kinds", stack->n_costs,
		       pprof->file->n_kinds);
	StackWalk walk = {0};
	for (size_t i = 0; i < stack->n_sites && !walk.is_settled; i++)
		for (const size_t *frame =
		         &pprof->frames.at[meaning_of(pprof, &pprof->sites, stack->sites[i])];
		     *frame != NOT_FOUND && !walk.is_settled; frame++)
			stack_add_frame(&walk, profile, *frame);
	if (!walk.frames)
		stack_add_frame(
		    &walk, profile,
		    profile_function(profile, pprof->objects.meanings.at[0], pprof->names.meanings.at[0]));
	for (size_t i = 0; i < stack->n_costs; i++) {
		if (stack->costs[i] < 0)
			die_at(profile->place,
			       "a cost is below 0, as in a saved difference; give the two profiles");
		stack_add_cost(&walk, profile, kinds[i].event,
		               number_shift((double)stack->costs[i], kinds[i].shift));
	}
}

void read_pprof(Profile *profile, ProfileLines *lines)
{
	while (source_fill(&lines->source))
		if (lines->source.text.n >> 20 >= MAX_PPROF_MB)
			die_at(profile->place, "larger than the limit of %d MB for pprof", MAX_PPROF_MB);
	Str bytes = source_pending(&lines->source);
	Pprof__File *file = pprof__file__unpack(NULL, bytes.n, (const uint8_t *)bytes.p);
	if (!file || !file->n_kinds || file->n_kinds > MAX_EVENTS)
		die_at(profile->place, "this is neither text nor a whole profile of pprof's");
	Pprof pprof = {profile, .file = file};
	/* The first event is the one that callers are kept for, and that profdiff takes. */
	size_t chief = file->n_kinds - 1;
	for (size_t i = 0; i < file->n_kinds && file->default_kind; i++)
		chief = str_eq(text_at(&pprof, file->kinds[i]->name), text_at(&pprof, file->default_kind))
		            ? i
		            : chief;
	kind_of(&pprof, file->kinds[chief]);
	CostKind kinds[MAX_EVENTS] = {0};
	for (size_t i = 0; i < file->n_kinds; i++)
		kinds[i] = kind_of(&pprof, file->kinds[i]);
	read_tables(&pprof);
	for (size_t i = 0; i < file->n_stacks; i++)
		add_stack(&pprof, file->stacks[i], kinds);
	Ids *tables[] = {&pprof.objects, &pprof.names, &pprof.sites};
	for (size_t i = 0; i < COUNT(tables); i++) {
		map_release(&tables[i]->ids);
		free(tables[i]->meanings.at);
	}
	free(pprof.frames.at);
	pprof__file__free_unpacked(file, NULL);
}
