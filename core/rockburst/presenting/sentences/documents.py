"""Sentences about a zoning's files."""

SENTENCES = {
    "title_block.too_long": "An entry of the title block may have {limit} characters at most.",
    "output.suffix": "Cannot write {path}: a file's suffix decides its format, and here it must be "
    "{suffixes:quoted_or}.",
    "picture.no_font": "Pictures cannot be drawn in this language, since no Chinese font is installed on the computer "
    "that runs the Workbench. Install one, such as Noto Sans CJK SC (on Debian or Ubuntu: apt install fonts-noto-cjk), "
    "and try again, or choose English.",
    "drawing.title": "Rockburst zoning: {name}",
    "drawing.chainage": "One unit is one metre, and x is the chainage.",
    "drawing.running_metres": "One unit is one metre. x is the chainage up to a line's first equation, and runs on "
    "without a break beyond it.",
    "drawing.coordinates": "One unit is one metre, and each point lies at its own x, y and z.",
    "drawing.no_z": "Points that have no z are drawn at z = 0: {count:,} in all.",
}
