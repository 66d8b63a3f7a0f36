(function_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(method_declaration receiver: (_ (_ type: (_) @name)) name: (_) @name @provided parameters: (_) @parameters body: (_) @body) @function
(var_spec name: (_) @name value: (_ . (func_literal parameters: (_) @parameters body: (_) @body))) @function
(source_file (_ [(_ name: (_) @declared @provided) (var_spec_list (_ name: (_) @provided))]))
[(interpreted_string_literal) (raw_string_literal) (rune_literal)] @string
(_statement) @statement

["," ";" "{" "}" "&" "const" "var" (type_arguments)] @noise
((type_identifier) @noise (#eq? @noise "int"))
((expression_statement) @noise (#match? @noise "^(fmt[.]|print(ln)?[(])"))
([(identifier) (type_identifier)] @library (#any-of? @library append bool byte delete len make rune string))
