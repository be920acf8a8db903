"""Zonings that are being worked on. Every change is stored at once, so nothing depends on a server's memory."""

import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Literal

from sqlalchemy import Connection, delete, select, update

from rockburst.assessment.setup import ModelSetup
from rockburst.reading.ground.source import Source
from rockburst.reading.ground.tables import Investigation
from rockburst.workspace import zoning_format as stored_as
from rockburst.workspace.database import Workspace, insert_row
from rockburst.workspace.schema import DRAFTS, now
from rockburst.workspace.snapshots import Snapshot, delete_snapshot, read_snapshot, rewrite_snapshot, write_snapshot
from rockburst.workspace.zonings import SavedAs, SavedZoning, write_zoning
from rockburst.zoning.assumptions import Assumptions
from rockburst.zoning.issued import IssuedZoning
from rockburst.zoning.sensitivity import Variations
from rockburst.zoning.title_block import TitleBlock

# The id of a run, the default model, or the model of the saved zoning that the draft began from.
ModelChoice = int | Literal["default", "saved"]
# The id of a case set, no site, the sheet's own observed grades, or the saved zoning's copy of its site's cases.
SiteChoice = int | Literal["none", "sheet", "saved"]


@dataclass(frozen=True, eq=False)
class Draft:
    """One that was `begun_from` a saved zoning keeps that zoning's model as `saved_setup`.

    The secret `token` opens it. `browser` names the browser that began it, which alone lists it.
    """

    name: str
    source: Source | Investigation
    assumptions: Assumptions = field(default_factory=Assumptions)
    model: ModelChoice = "default"
    site: SiteChoice = "none"
    variations: Variations | None = None
    reports_sensitivity: bool = False
    title_block: TitleBlock = field(default_factory=TitleBlock)
    begun_from: SavedAs | None = None
    saved_setup: ModelSetup | None = None
    browser: str | None = None
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    version: int = 0


@dataclass(frozen=True)
class ListedDraft:
    token: str
    name: str
    saved: str


def _store(draft: Draft) -> Snapshot:
    record = {
        "choice": {"model": draft.model, "site": draft.site, "reports_sensitivity": draft.reports_sensitivity},
        "begun_from": draft.begun_from and asdict(draft.begun_from),
        "title_block": asdict(draft.title_block),
    }
    given = stored_as.store_source(draft.source) | stored_as.store_assumptions(draft.assumptions)
    setup = stored_as.store_setup(draft.saved_setup) if draft.saved_setup else Snapshot()
    return Snapshot(record) | given | stored_as.store_variations(draft.variations) | setup


def _read(connection: Connection, token: str, known: Draft | None) -> Draft | None:
    row = connection.execute(select(DRAFTS).where(DRAFTS.c.token == token)).first()
    if row is None:
        return None
    if known and (known.token, known.version) == (token, row.version):
        return known
    stored = read_snapshot(connection, row.snapshot_id)
    begun_from = stored.record["begun_from"]
    return Draft(
        row.name,
        stored_as.restore_source(stored),
        stored_as.restore_assumptions(stored),
        **stored.record["choice"],
        variations=stored_as.restore_variations(stored),
        title_block=TitleBlock(**stored.record.get("title_block", {})),
        begun_from=begun_from and SavedAs(**begun_from),
        saved_setup=stored_as.restore_setup(stored) if "model" in stored.record else None,
        browser=row.browser,
        token=token,
        version=row.version,
    )


def _insert(connection: Connection, draft: Draft) -> Draft:
    draft = replace(draft, version=draft.version + 1)
    values = {"token": draft.token, "browser": draft.browser, "name": draft.name, "version": draft.version}
    insert_row(connection, DRAFTS, **values, snapshot_id=write_snapshot(connection, _store(draft)))
    return draft


def _delete(connection: Connection, token: str) -> None:
    for snapshot in connection.scalars(select(DRAFTS.c.snapshot_id).where(DRAFTS.c.token == token)).all():
        delete_snapshot(connection, snapshot)
    connection.execute(delete(DRAFTS).where(DRAFTS.c.token == token))


def create_draft(workspace: Workspace, draft: Draft) -> Draft:
    with workspace.writing() as connection:
        return _insert(connection, draft)


def load_draft(workspace: Workspace, token: str, known: Draft | None = None) -> Draft | None:
    """None if it has been saved or discarded. The `known` copy is returned itself if it is still the latest."""
    with workspace.reading() as connection:
        return _read(connection, token, known)


def change_draft(workspace: Workspace, known: Draft, change: Callable[[Draft], Draft]) -> Draft:
    """Applies the change to the latest stored draft, so that two tabs add to each other's work and undo none.

    A draft that has meanwhile been saved or discarded elsewhere comes back, so that the change is not lost.
    """
    with workspace.writing() as connection:
        latest = _read(connection, known.token, known)
        if latest is None:
            return _insert(connection, change(known))
        draft, own = replace(change(latest), version=latest.version + 1), DRAFTS.c.token == known.token
        connection.execute(update(DRAFTS).where(own).values(saved=now(), name=draft.name, version=draft.version))
        snapshot = connection.execute(select(DRAFTS.c.snapshot_id).where(own)).scalar_one()
        rewrite_snapshot(connection, snapshot, _store(latest), _store(draft))
        return draft


def list_drafts(workspace: Workspace, browser: str) -> list[ListedDraft]:
    """Last changed first."""
    query = select(*DRAFTS.c["token", "name", "saved"]).where(DRAFTS.c.browser == browser)
    return [ListedDraft(*row) for row in workspace.rows(query.order_by(DRAFTS.c.saved.desc(), DRAFTS.c.id.desc()))]


def discard_draft(workspace: Workspace, token: str) -> None:
    with workspace.writing() as connection:
        _delete(connection, token)


def save_draft(workspace: Workspace, draft: Draft, issued: IssuedZoning) -> SavedZoning:
    """The draft becomes a saved zoning, in one transaction. It stays if another tab has changed it since."""
    with workspace.writing() as connection:
        saved = write_zoning(connection, issued, draft.begun_from)
        if _read(connection, draft.token, draft) is draft:
            _delete(connection, draft.token)
        return saved
