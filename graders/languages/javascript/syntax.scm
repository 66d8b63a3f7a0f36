((assignment_expression left: (_) @_target right: (_ name: (_) @name parameters: (_) @parameters body: (_) @body)) @function
  (#match? @_target "exports$"))
(_ name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(assignment_expression left: (_) @name right: (_ [parameters: (_) parameter: (_)] @parameters body: (_) @body)) @function
(variable_declarator name: (_) @name value: (_ [parameters: (_) parameter: (_)] @parameters body: (_) @body)) @function
(export_statement "default" @name value: (_ [parameters: (_) parameter: (_)] @parameters body: (_) @body)) @function
(pair key: (_) @name value: (_ [parameters: (_) parameter: (_)] @parameters body: (_) @body)) @function
(class_body (_ [name: (_) property: (_)] @name value: (_ [parameters: (_) parameter: (_)] @parameters body: (_) @body)) @function)
(class_declaration name: (_) @name (class_heritage)? @bases body: (_) @body) @class
[(assignment_expression left: (_) @name right: (class body: (_) @body))
 (variable_declarator name: (_) @name value: (class body: (_) @body))
 (export_statement "default" @name value: (class body: (_) @body))] @class
[(assignment_expression left: (_) @name right: (object) @body) (pair key: (_) @name value: (object) @body)
 (variable_declarator name: (_) @name value: (object) @body) (export_statement "default" @name (object) @body)] @object
(variable_declarator name: (identifier) @declared)
(assignment_expression left: (_) @declared)
(class_body (_ [name: (_) property: (_)] @declared))
[(string) (template_string) (regex)] @string
(statement) @statement

["," ";" "{" "}" "const" "let" "var" "new"] @noise
(member_expression (this) @noise)
((member_expression [(identifier) (property_identifier)] @noise) (#any-of? @noise module prototype))
((expression_statement) @noise (#match? @noise "^(console|assert)\\b"))
