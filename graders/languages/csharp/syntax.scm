(namespace_declaration name: (_) @name body: (_) @body) @namespace
(file_scoped_namespace_declaration) @group
(_ name: (_) @name @provided (base_list)? @bases body: (declaration_list) @body) @class
(enum_declaration name: (_) @name @provided body: (_) @body) @enum
(_ name: (_) @name parameters: (_) @parameters body: [(block) @body (arrow_expression_clause (_) @body)]) @function
(variable_declarator name: (_) @declared)
(property_declaration name: (_) @declared)
[(record_declaration name: (_) @declared @provided) (class_declaration name: (_) @declared @provided)]
(using_directive "global" name: (_) @provided)
((modifier) @provided (#eq? @provided "partial"))
((method_declaration name: (_) @provided parameters: (_) @_all) (#match? @_all "^[(]\\s*this\\b"))
[(string_literal) (verbatim_string_literal) (raw_string_literal) (character_literal) (interpolated_string_expression)] @string
(statement) @statement
(local_function_statement name: (_) @local)
(local_declaration_statement (variable_declaration (variable_declarator name: (_) @local (lambda_expression))))
(parameter name: (_) @parameter)

["," ";" "{" "}" "new" "this" (implicit_type) (type_argument_list)] @noise
((predefined_type) @noise (#any-of? @noise int long))
((expression_statement) @noise (#match? @noise "^(System[.])?Console\\b"))
