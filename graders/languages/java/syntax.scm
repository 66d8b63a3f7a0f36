(_ name: (_) @name (superclass)? @bases [(super_interfaces) (extends_interfaces)]? @bases body: [(class_body) (interface_body) (annotation_type_body)] @body) @class
(enum_declaration name: (_) @name body: (_) @body) @enum
(enum_body_declarations) @group
(_ name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(variable_declarator name: (_) @declared)
[(string_literal) (character_literal)] @string
(statement) @statement

["," ";" "{" "}" "final" "new" (this) (integral_type) (type_arguments)] @noise
((type_identifier) @noise (#eq? @noise "var"))
((expression_statement) @noise (#match? @noise "^System[.](out|err)"))
(assert_statement) @noise
