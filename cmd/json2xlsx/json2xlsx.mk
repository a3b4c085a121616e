LIBS_json2xlsx += $(call package_libs,libzip)
