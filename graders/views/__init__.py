"""Views of reports: for terminals, browsers, spreadsheets and CI servers."""
