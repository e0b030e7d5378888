"""A seat's latest state, kept from the updates that its room sends."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence

from msgspec import UNSET

from gyoji.discord.form import Form
from gyoji.engine.prompts import ControlForm, Prompt, Seat
from gyoji.engine.widgets import Board, Widget
from gyoji.table.protocol import Line, Message, PromptOdds, Reactions, Settings, Update
from gyoji.table.stage.model import Stage
from gyoji.table.sync.connection import Connection
from gyoji.table.sync.patches import fill
from gyoji.text.message import Lang

KEPT_SECRETS = 30
RECALLED_SECRETS = 5
KEPT_FORMS = 20

_WHOLE_PARTS = ("seats", "prompts", "changeable", "odds", "over", "settings", "reactions", "stage")


class Mirror:
    def __init__(
        self,
        seat: str,
        lang: Lang,
        changed: Callable[[], None],
        expel: Callable[[], None] = lambda: None,
    ) -> None:
        self.connection = Connection(seat, lang, self._hear, expel)
        self.seats: Sequence[Seat] = ()
        self.widgets: Sequence[Widget] = ()
        self.prompts: Sequence[Prompt] = ()
        self.changeable: Sequence[Prompt] = ()
        self.odds: PromptOdds | None = None
        self.stage = Stage()
        self.pictures_sent: set[str] = set()  # keys
        self.over = False
        self.settings = Settings()
        self.reactions = Reactions()
        self.deadline: float | None = None  # of the countdown, by the wall clock
        # The lines that the channel does not get; and those since the seat last acted.
        self.secrets: deque[Line] = deque(maxlen=KEPT_SECRETS)
        self.unread: deque[Line] = deque(maxlen=KEPT_SECRETS)
        self.forms: deque[Form] = deque(maxlen=KEPT_FORMS)
        # Shows a new prompt unasked, which Discord allows only in answer to a recent click.
        self.follow_up: Callable[[], Awaitable[None]] | None = None
        # Draws the latest panel again, when its odds arrive. One panel is sent at a time.
        self.redraw: Callable[[], None] | None = None
        self.drawing = asyncio.Lock()
        self._changed = changed

    @property
    def awaited(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.awaited]

    @property
    def has_board(self) -> bool:
        return any(isinstance(widget, Board) for widget in self.widgets)

    @property
    def due(self) -> list[Prompt]:
        """List the seat's prompts, and then the reactions that it is offered early."""
        return [*self.prompts, *(prompt for prompt in self.changeable if prompt.countdown)]

    @property
    def has_unseen_prompt(self) -> bool:
        seen = {form.subject.id for form in self.forms if isinstance(form.subject, Prompt)}
        return bool(self.due) and seen.isdisjoint(prompt.id for prompt in self.due)

    def open_form(self, subject: Prompt | ControlForm) -> Form:
        self.forms.append(Form(subject))
        return self.forms[-1]

    def is_open(self, form: Form) -> bool:
        if not isinstance(form.subject, Prompt):
            return True
        return any(prompt.id == form.subject.id for prompt in (*self.prompts, *self.changeable))

    def _hear(self, update: Message) -> None:
        assert isinstance(update, Update)
        for part in _WHOLE_PARTS:
            if (value := getattr(update, part)) is not UNSET:
                setattr(self, part, value)
        if update.widgets is not UNSET:
            self.widgets = fill(update.widgets, self.widgets)
        if update.countdown is not UNSET:
            seconds = update.countdown.seconds
            self.deadline = None if seconds is None else time.time() + seconds
        private = [line for line in update.lines if line.private or line.kind == "note"]
        if update.fresh_log:
            self.secrets.clear()
            self.unread.clear()
        self.secrets += (line for line in private if line.private)
        self.unread += private[-RECALLED_SECRETS:] if update.fresh_log else private
        if update.odds is not UNSET and self.redraw:
            self.redraw()
        self._changed()
