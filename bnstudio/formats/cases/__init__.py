"""Files of cases. `reading` gives a file's columns, and `matching` ties them to a network."""

READ_EXTENSIONS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".cas", ".xlsx", ".xlsm", ".xls", ".ods")
WRITTEN_EXTENSIONS = (".csv", ".tsv", ".xlsx", ".cas")
