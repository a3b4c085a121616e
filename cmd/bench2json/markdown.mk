LIBS_bench2json += $(call package_libs,libcmark-gfm gumbo)
