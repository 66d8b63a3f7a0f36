(abstract_class_declaration name: (_) @name body: (_) @body) @class
(internal_module name: (_) @name body: (_) @body) @namespace
(variable_declarator name: (_) @name value: [(as_expression . (object) @body) (satisfies_expression . (object) @body)]) @object
(enum_declaration name: (_) @declared)
[(type_annotation) (type_arguments)] @noise
