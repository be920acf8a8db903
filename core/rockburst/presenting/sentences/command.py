"""Sentences about the command's options and output."""

SENTENCES = {
    "command.no_file": "Give a FILE to zone, or --saved NAME.",
    "command.saved_alone": "--saved gives a zoning exactly as it was saved, so it takes no FILE and no option but "
    "--json, --report, -o and --workspace.",
    "command.sensitivity_unused": "--sensitivity adds to the report and the workbook, so it needs --report, -o or "
    "--save.",
    "command.settle_elsewhere": "{question} Settle it in that file, or upload it on the Cases page.",
    "command.bad_port": "The port must lie between 1 and 65535, not {port}.",
    "output.overwrites": "Writing to {path} would overwrite another file of this command. Choose another name.",
    "output.failed": "Cannot write {path}: {reason}.",
}
