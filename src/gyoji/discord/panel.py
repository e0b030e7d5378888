"""Buttons and menus. Each one's id is `user:form:verb:argument`; `clicks` acts on them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discord import ButtonStyle, SelectOption, ui
from msgspec.structs import replace

from gyoji.discord.form import PAGE, Form
from gyoji.discord.markup import Pen, clip
from gyoji.discord.mirror import Mirror
from gyoji.engine.cells import cell_name
from gyoji.engine.prompts import Choice, ControlForm, Field, Label, Prompt
from gyoji.text.message import Msg

# Holds nothing that a restart forgets, and is the same for every user.
MY_PROMPT = "gyoji:my-prompt"
ANYONE = "anyone"  # in place of the user, where the room decides who may click
MOST_BUTTONS = 10
_PRIMARY = ButtonStyle.primary
_CHOICES, _PAGES, _FIELDS, _OTHERS, _ACTS = range(5)  # rows


class Option(NamedTuple):
    value: str
    text: object
    hint: object = ""
    chosen: bool = False


def _unwatched() -> ui.View:
    """Make a view that is only drawn: discord.py neither keeps it nor lets it expire."""
    view = ui.View(timeout=None)
    view.stop()
    return view


def my_prompt_button(pen: Pen) -> ui.View:
    label = pen.plain(Msg("discord.button.prompt"))
    return _unwatched().add_item(
        ui.Button(style=ButtonStyle.primary, label=label, custom_id=MY_PROMPT)
    )


def grant_buttons(pen: Pen, seat: str) -> ui.View:
    """Make the GM's two answers to a seat's 今の待った, for the channel."""
    view = _unwatched()
    for verb, style in (("grant", ButtonStyle.success), ("decline", ButtonStyle.secondary)):
        label = pen.plain(Msg(f"discord.button.{verb}"))
        view.add_item(ui.Button(style=style, label=label, custom_id=f"{ANYONE}::{verb}:{seat}"))
    return view


class Panel:
    """What one user sees in one ephemeral message."""

    def __init__(self, pen: Pen, user: str, mirror: Mirror, form: Form | None = None) -> None:
        self.pen, self.mirror, self.form = pen, mirror, form
        self.lines: list[str] = []
        self.view = _unwatched()
        self._prefix = f"{user}:{form.id if form else ''}"

    def button(
        self, row: int, act: str, text: object, style: ButtonStyle = ButtonStyle.secondary
    ) -> None:
        label, id_ = self.pen.label(text, 80) or "…", f"{self._prefix}:{act}"
        self.view.add_item(ui.Button(style=style, label=label, custom_id=id_, row=row))

    def menu(
        self, row: int, act: str, title: object, options: Sequence[Option], most: int | None = None
    ) -> None:
        """Add a menu. With `most`, any number up to that can be chosen."""
        label = self.pen.label
        drawn = [
            SelectOption(
                label=label(o.text, 100) or "…",
                value=o.value,
                description=label(o.hint, 100) or None,
                default=o.chosen,
            )
            for o in options
        ]
        select: ui.Select[ui.View] = ui.Select(
            custom_id=f"{self._prefix}:{act}",
            placeholder=label(title, 100),
            options=drawn,
            min_values=1 if most is None else 0,
            max_values=max(1, min(most or 1, len(drawn))),
            row=row,
        )
        self.view.add_item(select)

    def pages(self, act: str, page: int, count: int) -> slice:
        """Add the buttons that turn a page of `count` things, and return the page's share."""
        last = (count - 1) // PAGE
        for to, key in ((page - 1, "discord.button.back"), (page + 1, "discord.button.next")):
            if 0 <= to <= last:
                self.button(_PAGES, f"{act}{to}", Msg(key, page=to + 1, pages=last + 1))
        return slice(page * PAGE, (page + 1) * PAGE)

    def list_controls(self, controls: Sequence[ControlForm], page: int) -> None:
        title = Msg("discord.panel.controls" if controls else "discord.panel.no_controls")
        self.lines += self.pen.lines(title)
        options = [Option(control.key, control.title) for control in controls]
        if listed := options[self.pages("controls:", page, len(options))]:
            self.menu(_CHOICES, "control:", title, listed)

    def list_prompts(self) -> None:
        """Add the seat's other prompts, and the answers that it can still change."""
        here = self.form and self.form.subject
        others = [p for p in (*self.mirror.prompts, *self.mirror.changeable) if p != here]
        options = [Option(prompt.id, _heading(prompt)) for prompt in others[:PAGE]]
        if options:
            self.menu(_OTHERS, "open:", Msg("discord.panel.others"), options)

    def list_reactions(self) -> None:
        """Add "stop for me", and a 今の待った for each of the latest reactions that were missed."""
        reactions = self.mirror.reactions
        turn = "off" if reactions.stops else "on"
        self.button(_FIELDS, f"stop:{turn}", Msg(f"discord.button.stop_{turn}"))
        for missed in reactions.missed[:4]:
            label = Msg("discord.button.ask_back", what=missed.label.text)
            self.button(_FIELDS, f"back:{missed.value}", label, ButtonStyle.danger)

    def list_acts(self) -> None:
        """Add the last row: the ways to everything else."""
        acts = ["prompt", "status", "controls", *(["board"] if self.mirror.has_board else [])]
        room = 5 - sum(item.row == _ACTS for item in self.view.children)
        for act in acts[-room:]:
            self.button(_ACTS, f"{act}:", Msg(f"discord.button.{act}"))

    def draw_form(self) -> None:
        form = self.form
        assert form
        subject = form.subject
        title = _heading(subject) if isinstance(subject, Prompt) else subject.title
        self.lines.append(f"**{self.pen.inline(title, 600)}**")
        if isinstance(subject, Prompt) and subject.countdown:
            self._draw_countdown(subject)
        if not (form.is_prompt and form.fields[0].kind == "one"):
            self.button(_ACTS, "send:", Msg("discord.button.send"), ButtonStyle.success)
        if form.fields:
            self._draw_fields(form)
            self._draw_focus(form, form.fields[form.focus])

    def _draw_countdown(self, prompt: Prompt) -> None:
        """Say how long a reaction stays open, unless it waits until it is answered."""
        mirror = self.mirror
        if mirror.deadline:
            when = f"<t:{int(mirror.deadline)}:R>"
            self.lines.append(self.pen.plain(Msg("discord.panel.countdown", when=when)))
        elif prompt.answered or all(seat.id != mirror.connection.seat for seat in mirror.awaited):
            self.lines.append(self.pen.plain(Msg("discord.panel.optional")))
        else:
            return
        if not prompt.answered:
            self.button(_ACTS, "hold:", Msg("discord.button.hold"), ButtonStyle.danger)

    def _draw_fields(self, form: Form) -> None:
        for at in form.shown:
            field = form.fields[at]
            if at or not form.is_prompt or field.kind != "one" or field.key in form.values:
                mark = "▶" if at == form.focus else "・"
                title = field.title if at or not form.is_prompt else Msg("discord.panel.chosen")
                told = Msg("discord.panel.field", title=title, value=self._value(form, field))
                self.lines.append(f"{mark} {self.pen.inline(told, 300)}")
        others = [Option(str(at), form.fields[at].title) for at in form.shown if at != form.focus]
        if len(others) > 5:
            self.menu(_FIELDS, "field:", Msg("discord.panel.fields"), others[:PAGE])
        else:
            for option in others:
                self.button(_FIELDS, f"field:{option.value}", f"✎ {self.pen.plain(option.text)}")

    def _value(self, form: Form, field: Field) -> object:
        value = form.value(field)
        if field.kind == "split":
            parts = zip(field.choices, value, strict=True)
            return [f"{self.pen.plain(part.label.text)} {share}" for part, share in parts]
        if field.kind in ("one", "some"):
            value = [self._name(field.choices[at].label) for at in form.picked(field)]
        return Msg("discord.panel.nothing") if value in ([], "", None) else value

    def _draw_focus(self, form: Form, field: Field) -> None:
        act, choices = f"pick:{form.focus}", _choices(field)
        if field.kind == "some" and choices:
            key = "discord.panel.some" if field.least < field.most else "discord.panel.exactly"
            self.lines += self.pen.lines(Msg(key, least=field.least, most=field.most))
        if not choices:
            if field.kind not in ("one", "some"):
                self.lines += self.pen.lines(_how_to_type(field))
                self.button(_CHOICES, f"type:{form.focus}", Msg("discord.button.type"), _PRIMARY)
            return
        if form.focus == 0:
            choices = self._with_odds(form, choices)
        offered = [(at, choice) for at, choice in enumerate(choices) if not choice.barred]
        shown = offered[self.pages(f"field:{form.focus}.", form.page, len(offered))]
        if field.kind != "some" and len(offered) <= MOST_BUTTONS:
            for at, choice in shown:
                self.button(_CHOICES + at // 5, f"{act}.{at}", self._name(choice.label), _PRIMARY)
            self.lines += self._notes([choice for _, choice in shown if choice.label.hint])
        else:
            ticked = form.picked(field) if field.kind == "some" else ()
            options = [
                Option(str(at), self._name(choice.label), choice.label.hint, at in ticked)
                for at, choice in shown
            ]
            self.menu(
                _CHOICES, act, field.title, options, field.most if field.kind == "some" else None
            )
        self.lines += self._notes([choice for choice in choices if choice.barred][:MOST_BUTTONS])

    def _with_odds(self, form: Form, choices: Sequence[Choice]) -> Sequence[Choice]:
        """Put each choice's odds at the start of its hint."""
        odds = self.mirror.odds
        if not (odds and isinstance(form.subject, Prompt) and odds.prompt == form.subject.id):
            return choices
        self.lines += self.pen.lines(odds.note, "-# {}")

        def told(choice: Choice) -> Choice:
            texts = [each.text for each in odds.choices if each.value == choice.value]
            hint = " / ".join(map(self.pen.plain, filter(None, [*texts, choice.label.hint])))
            return replace(choice, label=replace(choice.label, hint=hint))

        return list(map(told, choices))

    def _name(self, label: Label) -> str:
        name = self.pen.plain(label.text)
        if label.card and label.card.number not in name:
            name = f"{self.pen.plain(label.card.suit)}{label.card.number} {name}"
        if label.cell and self.mirror.has_board and cell_name(label.cell) not in name:
            name += f" {cell_name(label.cell)}"
        group = self.pen.plain(label.group)
        return name if group in name else f"{clip(group, 30)}: {name}"

    def _notes(self, choices: Sequence[Choice]) -> Iterator[str]:
        for choice in choices:
            name = self.pen.inline(self._name(choice.label), 80)
            note = self.pen.inline(choice.barred or choice.label.hint, 150)
            yield f"- ~~{name}~~ {note}" if choice.barred else f"- **{name}** {note}"


def _heading(prompt: Prompt) -> Msg:
    key = "discord.panel.change" if prompt.answered else "discord.panel.prompt"
    return Msg(key, who=prompt.name, title=prompt.fields[0].title)


def _choices(field: Field) -> Sequence[Choice]:
    """List a field's choices. One that is typed has none."""
    if field.kind == "number" and field.most - field.least < PAGE:
        return [Choice(n, Label(str(n))) for n in range(field.least, field.most + 1)]
    return field.choices if field.kind in ("one", "some") else ()


def _how_to_type(field: Field) -> Msg:
    parts = [choice.label.text for choice in field.choices]
    return Msg(f"discord.panel.{field.kind}", least=field.least, most=field.most, parts=parts)


def typing_box(pen: Pen, id_: str, form: Form, field: Field) -> ui.Modal:
    value, words = form.value(field), field.kind == "words"
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        label=pen.label(field.title, 45),
        custom_id="text",
        placeholder=pen.label(_how_to_type(field), 100),
        default=" ".join(map(str, value)) if field.kind == "split" else str(value) or None,
        required=not words,
        max_length=min(field.most, 4000) if words else None,
    )
    modal = ui.Modal(title=pen.label(field.title, 45), custom_id=id_).add_item(box)
    modal.stop()
    return modal
