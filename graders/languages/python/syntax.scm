(function_definition name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(class_definition name: (_) @name body: (_) @body) @class
[(block) (if_statement) (else_clause) (try_statement) (except_clause) (with_statement)] @group
(string) @string
(block (_) @statement)
(aliased_import name: (_ . (_) @original .) alias: (_) @alias)
(import_statement name: (dotted_name . (_) @original @alias .))

(_ ":" @noise (block))
["," ";" "." "->" (decorator) (import_statement) (import_from_statement) (pass_statement)] @noise
[(assert_statement) (global_statement) (nonlocal_statement) (print_statement)] @noise
(expression_statement . (string) .) @noise
((expression_statement (call function: (_) @_called)) @noise (#match? @_called "^(print$|logging[.])"))
(assignment ":" @noise type: (_) @noise)
(parenthesized_expression ["(" ")"] @noise)
(tuple ["(" ")"] @noise)
(tuple_pattern ["(" ")"] @noise)
((attribute object: (_) @noise) (#any-of? @noise self cls collections string))
(function_definition "def" @noise parameters: (_) @noise return_type: (_)? @noise)
((identifier) @library (#any-of? @library
  abs all any ascii_lowercase bool chr combinations defaultdict deque dict enumerate frozenset
  heappop heappush int len list map max min ord range reversed set sorted str sum tuple zip))
