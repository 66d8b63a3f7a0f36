"""The `practice` command's loop, with its reviews, drills, mock interviews and progress reports."""
