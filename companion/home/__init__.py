"""Where the user's things are kept."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

_APP = "table-companion"


@dataclass(frozen=True)
class Home:
    data: Path
    config: Path

    @classmethod
    def find(cls) -> "Home":
        if folder := os.environ.get("COMPANION_HOME"):
            return cls.at(Path(folder).expanduser())
        return cls(platformdirs.user_data_path(_APP, False), platformdirs.user_config_path(_APP, False))

    @classmethod
    def at(cls, folder: Path) -> "Home":
        return cls(folder, folder)

    @property
    def database(self) -> Path:
        return self.data / "history.sqlite"

    @property
    def decks(self) -> Path:
        return self.data / "decks"

    @property
    def games(self) -> Path:
        return self.data / "games"

    @property
    def imports(self) -> Path:
        return self.data / "imports"

    @property
    def sheet_answers(self) -> Path:
        return self.config / "sheets.json"

    @property
    def saved_table(self) -> Path:
        return self.config / "table.json"

    @property
    def preferences(self) -> Path:
        return self.config / "preferences.json"
