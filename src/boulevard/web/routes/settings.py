"""Saving settings."""

from fastapi import APIRouter

from boulevard.store.settings import save_settings
from boulevard.web.preferences import Settings, settings_of
from boulevard.web.visitor import Returning

router = APIRouter()


@router.patch("/settings")
def change_settings(changes: Settings, visitor: Returning) -> Settings:
    save_settings(visitor.engine, visitor.player, changes.model_dump(exclude_unset=True))
    return settings_of(visitor)
