op_data_type_spec: {global_type: int8}
