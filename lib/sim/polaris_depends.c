/* What a cached result of Polaris depends on. It has no version number, and a checkout may be
 * edited, so its source is its version. */
#include "io/path.h"
#include "sim/depends.h"
#include "sim/polaris.h"

static const char *resolve(const char *folder, const char *name)
{
	return *name == '/' ? name : path_join(folder, name);
}

static bool is_fingerprinted(const PolarisConfig *config, const char *path)
{
	return is_among_sources(path, config->root, "py") ||
	       is_among_sources(path, path_join(config->root, "config"), NULL);
}

void polaris_digest_named_file(Digest *digest, const PolarisConfig *config, const char *folder,
                               const char *name)
{
	Str remote = str(name);
	/* Polaris keeps what it downloads from its large-file server under __ext. */
	const char *path = str_take(&remote, "lfc://") ? keepf("%s/__ext/%s", config->root, remote.p)
	                                               : resolve(folder, name);
	if (is_file(path) && !is_fingerprinted(config, path))
		digest_file(digest, path);
}

static void digest_named_files(Digest *digest, const PolarisConfig *config, const char *folder,
                               const Node *node)
{
	if (node && node->kind == NODE_SCALAR)
		polaris_digest_named_file(digest, config, folder, node->text);
	for (size_t i = 0; node && i < node->count; i++)
		digest_named_files(digest, config, folder, node->items[i].value);
}

void polaris_digest_checkout(Digest *digest, const PolarisConfig *config)
{
	digest_sources(digest, config->root, "py");
	if (is_folder(path_join(config->root, "config")))
		digest_sources(digest, path_join(config->root, "config"), NULL);
	digest_file(digest, config->workloads_path);
	digest_file(digest, config->architecture_path);
	digest_file(digest, config->mapping_path);
	digest_named_files(digest, config, config->root, config->architecture.file);
}

/* A module is "FILE.py" or "Class@FILE.py", and may import its neighbours. */
static void digest_module(Digest *digest, const PolarisConfig *config, const char *base,
                          const char *module)
{
	const char *at = strchr(module, '@');
	const char *path = resolve(base, at ? at + 1 : module);
	if (is_file(path) && !is_fingerprinted(config, path))
		digest_sources(digest, keep(str_between(path, path_name(path).p)), "py");
}

void polaris_digest_workload(Digest *digest, const PolarisConfig *config, const Node *workload,
                             const Node *instance)
{
	const char *base = resolve(config->root, node_text(workload, "basedir"));
	if (is_folder(base) && !is_fingerprinted(config, base))
		digest_sources(digest, base, "py");
	if (node_text(workload, "module"))
		digest_module(digest, config, base, node_text(workload, "module"));
	const char *const folders[] = {config->root, base};
	for (size_t i = 0; i < COUNT(folders); i++) {
		digest_named_files(digest, config, folders[i], node_get(workload, "params"));
		digest_named_files(digest, config, folders[i], instance);
	}
}
