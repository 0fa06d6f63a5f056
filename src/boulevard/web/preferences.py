"""The settings that a player can change, with their defaults."""

from pydantic import BaseModel, ConfigDict

from boulevard.store.settings import load_settings
from boulevard.web.visitor import Visitor


class Settings(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    marks: bool = True
    autoplay: bool = False
    verdicts: bool = False
    fair_hints: bool = False
    cards_seen: bool | None = None
    """Until it is chosen, the page decides by the level and the size of the screen."""
    shortcuts: bool = True


def settings_of(visitor: Visitor) -> Settings:
    return Settings.model_validate(load_settings(visitor.engine, visitor.player))
