((assignment_expression left: (_) @_target right: (_ name: (_) @name parameters: (_) @parameters body: (_) @body)) @function
  (#match? @_target "exports$"))
(_ name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(_ [name: (_) property: (_) key: (_) left: (_) "default"] @name
  [(arrow_function [parameters: (_) parameter: (_)] @parameters body: (_) @body)
   (function_expression parameters: (_) @parameters body: (_) @body)
   (generator_function parameters: (_) @parameters body: (_) @body)]) @function
(_ [name: (_) left: (_) "default"] @name (class body: (_) @body)) @class
(class_declaration name: (_) @name (class_heritage)? @bases body: (_) @body) @class
(_ [name: (_) key: (_) left: (_) "default"] @name (object) @body .) @object
(variable_declarator name: (identifier) @declared)
(assignment_expression left: (_) @declared)
(class_body (_ [name: (_) property: (_)] @declared))
[(string) (template_string) (regex)] @string
(statement) @statement

["," ";" "{" "}" "const" "let" "var" "new"] @noise
(member_expression (this) @noise)
((member_expression [(identifier) (property_identifier)] @noise) (#any-of? @noise module prototype))
((expression_statement) @noise (#match? @noise "^(console|assert)\\b"))
