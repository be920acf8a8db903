"""Sentences about the command's options, files that are written, and numbers that are typed."""

SENTENCES = {
    "command.no_file": "Give a FILE to zone, or --saved NAME.",
    "command.saved_alone": "--saved gives a zoning exactly as it was saved, so it takes no FILE and no option but "
    "--json, --report, -o, --workspace, --language, and those of revisions and the record as driven.",
    "command.sensitivity_unused": "--sensitivity adds to the report and the workbook, so it needs --report, -o or "
    "--save.",
    "command.settle_elsewhere": "{question} Settle it in that file, or upload it on the Cases page.",
    "command.unplaced": "{place} could not be placed. {why:sentences}",
    "command.not_assessed": "{place} is not assessed. {why:sentences}",
    "command.bad_port": "The port must lie between 1 and 65535, not {port}.",
    "output.overwrites": "Writing to {path} would overwrite another file of this command. Choose another name.",
    "output.failed": "Cannot write {path}: {reason}.",
    "output.not_printed": "Cannot write to standard output: {reason}. What it received is incomplete.",
    "output.database": "Cannot write {path}: it belongs to a workspace or another database. Choose another name.",
    "output.is_folder": "Cannot write {path}: it is a folder. Name a file in it.",
    "output.read_only": "Cannot write {path}: it is read-only. Choose another name, or allow writing to it.",
    "output.long_cell": "Row {row:,}, column {column:,} of the sheet '{sheet}' is longer than the {limit:,} characters "
    "that a cell of a workbook holds, so no workbook was made. Shorten it; a CSV file has no such limit.",
    "output.too_wide": "The sheet '{sheet}' would have {count:,} columns and a workbook holds {limit:,}, so none was "
    "made. Remove some columns; a CSV file has no such limit.",
    "output.too_long": "The sheet '{sheet}' would have {count:,} rows and a workbook holds {limit:,}, so none was "
    "made. Split the table.",
    "typed.not_a_number": "{name}: '{text}' is not a number, or not in a unit that fits.",
    "typed.in_doubt": "{name}: '{text}' may hold a decimal mark or a thousands mark. Write {as_thousands} or "
    "{as_decimal}.",
    "typed.comma_in_doubt": "The entry was not taken: the comma in {number} may be a decimal mark or a thousands "
    "mark. Write {as_thousands}, or {number}0 for the decimal number.",
    "typed.range": "{name} takes one number, not a range such as '{text}'.",
    "typed.no_upper_end": "{name}: '{text}' has no upper end, so the worst case is unknown. Give both ends.",
    "typed.outside": "{name} must lie between {least:g} and {greatest:,g}, and '{text}' does not.",
}
