"""The dashboard: which screen it opens on, and the way between the home screen and a match."""

from companion.application import Application
from companion.dashboard.phone_desk import PhoneDesk
from companion.dashboard.screens.match import MatchScreen
from companion.dashboard.shell import AppScreen, Shell
from companion.table.live import LiveTable


class CompanionApp(Shell):
    CSS_PATH = "app.tcss"

    def __init__(self, application: Application, first: AppScreen | None = None, speak: bool = False) -> None:
        """By default it opens on the application's table, or with none on the home screen."""
        super().__init__(application, speak)
        self._first = first or (MatchScreen(application.table) if application.table else _home_screen())
        self._phone_desk = PhoneDesk(self)

    def on_mount(self) -> None:
        self.push_screen(self._first)
        self._phone_desk.open()

    def action_phones(self) -> None:
        if self.application.phones:
            self._phone_desk.show()
        else:
            self._phone_desk.offer()

    def go_home(self) -> None:
        self.application.close()
        self.visit(_home_screen())

    def show_table(self, table: LiveTable) -> None:
        self.visit(MatchScreen(table))


def _home_screen() -> AppScreen:
    from companion.dashboard.screens.home import HomeScreen  # not on the way to a match's first frame

    return HomeScreen()
