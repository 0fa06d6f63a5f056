"""The settings that a player can change, with their defaults."""

from pydantic import BaseModel, ConfigDict

from boulevard.store.settings import load_settings
from boulevard.web.visitor import Visitor


class Settings(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    marks: bool = True
    autoplay: bool = False
    verdicts: bool = False
    shortcuts: bool = True


def settings_of(visitor: Visitor) -> Settings:
    return Settings.model_validate(load_settings(visitor.engine, visitor.player))
