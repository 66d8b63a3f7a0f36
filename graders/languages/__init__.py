"""A folder for each language, and the interface through which the judge sees one."""
