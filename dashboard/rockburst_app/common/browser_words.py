"""What is written in the browser, by Streamlit, Plotly or our number fields, and so cannot be worded on the server.

Each text is looked for only within its own widget, where no user's text can be taken for it.
"""

from rockburst.language import Phrase, looked_up

_UPLOADER = (
    Phrase("Upload", "browser"),
    Phrase("{size} per file", "browser"),
    Phrase("Drag and drop a file here", "browser"),
    Phrase("Drag and drop files here", "browser"),
)
_TOOLTIPS = (
    Phrase("Search", "browser"),
    Phrase("Fullscreen", "browser"),
    Phrase("Close fullscreen", "browser"),
    Phrase("Show/hide columns", "browser"),
    Phrase("Add row", "browser"),
    Phrase("Delete row(s)", "browser"),
    Phrase("Clear selection", "browser"),
    Phrase("{kind} files are not allowed.", "browser"),
    Phrase("File must be {size} or smaller.", "browser"),
    Phrase("Only one file is allowed.", "browser"),
    Phrase("Number is outside the allowed range. Please enter a value between {least} and {greatest}.", "browser"),
    Phrase("Number is below the allowed range. Please enter a value greater than or equal to {least}.", "browser"),
    Phrase("Number is above the allowed range. Please enter a value less than or equal to {greatest}.", "browser"),
)
_LISTS = (
    Phrase("No results", "browser"),
    Phrase("Select all", "browser"),
    Phrase("Select {count} matches", "browser"),
)
_TABLE_SEARCH = (
    Phrase("1 result", "browser"),
    Phrase("{count} results", "browser"),
    Phrase("{number} of 1 result", "browser"),
    Phrase("{number} of {count} results", "browser"),
    Phrase("Type to search", "browser"),
)
_COLUMN_MENU = (
    Phrase("Sort ascending", "browser"),
    Phrase("Sort descending", "browser"),
    Phrase("Statistics", "browser"),
    Phrase("Format", "browser"),
    Phrase("Autosize", "browser"),
    Phrase("Pin column", "browser"),
    Phrase("Unpin column", "browser"),
    Phrase("Hide column", "browser"),
)
_MAIN_MENU = (
    Phrase("System", "browser theme"),
    Phrase("Light", "browser theme"),
    Phrase("Dark", "browser theme"),
    Phrase("Print", "browser"),
    Phrase("Record screen", "browser"),
    Phrase("Rerun", "browser"),
    Phrase("{count} more", "browser"),
    Phrase("Stop", "browser"),
    Phrase("Connecting", "browser"),
)
_DIALOGS = (
    Phrase("Connection error", "browser"),
    Phrase(
        "Is Streamlit still running? If you accidentally stopped Streamlit, just restart it in your terminal:",
        "browser",
    ),
    Phrase("Streamlit server is not responding. Are you connected to the internet?", "browser"),
    Phrase("Page not found", "browser"),
)
_CHART_TOOLS = (
    Phrase("Download plot as a PNG", "browser"),
    Phrase("Zoom", "browser"),
    Phrase("Pan", "browser"),
    Phrase("Zoom in", "browser"),
    Phrase("Zoom out", "browser"),
    Phrase("Autoscale", "browser"),
    Phrase("Reset axes", "browser"),
    Phrase("Orbital rotation", "browser"),
    Phrase("Turntable rotation", "browser"),
    Phrase("Reset camera to default", "browser"),
    Phrase("Reset camera to last save", "browser"),
    Phrase("Fullscreen", "browser"),
    Phrase("Close fullscreen", "browser"),
    Phrase("Double-click to zoom back out", "browser"),
    Phrase("Double-click on legend to isolate one trace", "browser"),
)
_BY_SELECTOR = {
    "[data-testid=stFileUploaderDropzone] button, [data-testid=stFileUploaderDropzoneInstructions]": _UPLOADER,
    "[role=tooltip], [data-testid=stFileUploader] [role=alert]": _TOOLTIPS,
    "[data-testid=InputInstructions]": (Phrase("Press Enter to apply", "browser"),),
    "[role=listbox], [data-testid=stDataFrameColumnVisibilityMenu]": _LISTS,
    "[data-testid=stDataFrameColumnMenu] [role=menuitem]": _COLUMN_MENU,
    ".gdg-search-status": _TABLE_SEARCH,
    "[data-testid=stHeader], [data-testid=stMainMenuPopover]": _MAIN_MENU,
    "[data-testid=stDialog]": _DIALOGS,
    ".modebar, .plotly-notifier": _CHART_TOOLS,
}
_NUMBER_FIELD = {
    "notPlain": Phrase("Type one plain number here, with no range, unit or space. The value was not changed."),
    "inDoubt": Phrase(
        "{whole},{rest} may hold a decimal mark or a thousands mark. Type {whole}{rest} or {whole}.{rest}. "
        "The value was not changed."
    ),
}
_UNSENT = Phrase("You have filled in a form and not sent it. Changing the language clears it. Change it anyway?")


def _with_places(phrase: Phrase) -> str:
    return looked_up(phrase.english, phrase.context)


def browser_words() -> dict[str, object]:
    """For each selector its English texts with their translations, and our own messages."""
    return {
        "widgets": {
            selector: translated
            for selector, phrases in _BY_SELECTOR.items()
            if (translated := {p.english: _with_places(p) for p in phrases if _with_places(p) != p.english})
        },
        "numberField": {name: _with_places(phrase) for name, phrase in _NUMBER_FIELD.items()},
        "unsentForm": str(_UNSENT),
    }
