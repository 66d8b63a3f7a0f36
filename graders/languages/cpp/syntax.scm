(function_definition (function_declarator (_ (MISSING "::") name: (_) @name) parameters: (_) @parameters) body: (_) @body) @function
(function_definition declarator: [
  (function_declarator declarator: (_) @name parameters: (_) @parameters)
  (_ (function_declarator declarator: (_) @name parameters: (_) @parameters))
  (_ (_ (function_declarator declarator: (_) @name parameters: (_) @parameters)))] body: (_) @body) @function
(init_declarator declarator: (_) @name value: (lambda_expression (_ parameters: (_) @parameters) body: (_) @body)) @function
(_ name: (_)? @name (base_class_clause)? @bases body: (field_declaration_list) @body) @class
(enum_specifier name: (_)? @name body: (_) @body) @enum
(_ name: (_)? @name body: (declaration_list) @body) @namespace
(_ declarator: [(identifier) (field_identifier) (type_identifier)] @declared)
(reference_declarator (identifier) @declared)
(function_definition declarator: (_ declarator: (qualified_identifier name: (_) @provided)))
(declaration declarator: [(function_declarator declarator: (_) @required) (_ (function_declarator declarator: (_) @required))])
(field_declaration declarator: (function_declarator declarator: (_) @required))
[(string_literal) (raw_string_literal) (char_literal)] @string
[(statement) (declaration)] @statement

["," ";" "{" "}" "&" "::" "inline" "new" (this) (auto) (type_qualifier) (sized_type_specifier) (template_argument_list)] @noise
((primitive_type) @noise (#any-of? @noise int size_t))
((qualified_identifier scope: (_) @noise) (#eq? @noise "std"))
((expression_statement) @noise (#match? @noise "^(std::)?(cout|cerr|printf|assert)\\b"))
((type_identifier) @library (#any-of? @library map pair string vector))
