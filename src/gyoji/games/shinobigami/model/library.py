"""Looks up the abilities that a sheet names: in the scenario's list, then in those shipped."""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict, replace

from gyoji.engine.abilities.checking import learned
from gyoji.engine.reading import Misfit
from gyoji.engine.tables import look_up
from gyoji.errors import BadInput
from gyoji.games.shinobigami.model.grid import COLUMNS, FIELD_OF, Skill
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo, shipped_ninpo
from gyoji.games.shinobigami.model.ninpo.verbs import Afflict, Modify
from gyoji.games.shinobigami.model.ninpo.words import Kind, SkillRule, Trigger
from gyoji.games.shinobigami.model.sheet import NinjaSheet
from gyoji.games.shinobigami.model.terms import FIELDS
from gyoji.text.message import Msg
from gyoji.text.typed import fold, nearest

BASIC_ATTACK = "接近戦攻撃"
_LEARNED = (Kind.ATTACK, Kind.SUPPORT, Kind.EQUIPMENT)
_UNSAID = asdict(Ninpo(name=""))


class Library:
    """The definitions that a sheet can name. The scenario's replace shipped ones."""

    def __init__(self, own: Sequence[Ninpo] = ()) -> None:
        self._by_name = {fold(ninpo.name): ninpo for ninpo in (*shipped_ninpo(), *own)}

    def ailments(self) -> list[Ninpo]:
        return [ninpo for ninpo in self._by_name.values() if ninpo.type is Kind.AILMENT]

    def ailment(self, name: str) -> Ninpo:
        return look_up(name, [(ailment.name, ailment) for ailment in self.ailments()])

    def beside(self, sheets: Iterable[NinjaSheet]) -> Library:
        """Give a library of these ailments and of those that the sheets bring. These stand."""
        brought = [each for sheet in sheets for each in sheet.ailments if isinstance(each, Ninpo)]
        return Library((*brought, *self.ailments()))

    def complete(self, sheet: NinjaSheet, place: str = "") -> NinjaSheet:
        """Put a whole definition in place of each name on a sheet."""
        ninpo = self._all(sheet, sheet.ninpo, _LEARNED, f"{place}ninpo")
        if not any(one.type is Kind.ATTACK for one in ninpo):
            ninpo = (*ninpo, self._one(sheet, BASIC_ATTACK, _LEARNED))
        background = self._all(sheet, sheet.background, (Kind.BACKGROUND,), f"{place}background")
        kinds = (Kind.STRENGTH, Kind.WEAKNESS)
        ougi = tuple(
            replace(
                one,
                traits=self._all(sheet, one.traits, kinds, f"{place}ougi[{at}].traits"),
                ninpo=self._all(sheet, one.ninpo, _LEARNED, f"{place}ougi[{at}].ninpo"),
            )
            for at, one in enumerate(sheet.ougi, 1)
        )
        tools = self._all(sheet, sheet.special_tools, (Kind.SUPPORT,), f"{place}special_tools")
        for at, tool in enumerate(tools, 1):
            if tool.trigger not in (Trigger.ANY_TIME, Trigger.AFTER_CHECK):
                raise Misfit(f"{place}special_tools[{at}]", Msg("bad.tool_trigger", name=tool.name))
        reserve = self._all(sheet, sheet.reserve, _LEARNED, f"{place}reserve")
        sheet = replace(sheet, ninpo=ninpo, reserve=reserve, background=background)
        ailments = self._all(sheet, sheet.ailments, (Kind.AILMENT,), f"{place}ailments")
        return replace(sheet, ougi=ougi, special_tools=tools, ailments=ailments)

    def inflicted_by(self, sheet: NinjaSheet) -> tuple[Ninpo, ...]:
        """List the table's own ailments that a complete sheet can bring about."""
        secret = [each for ougi in sheet.ougi for each in (*ougi.traits, *ougi.ninpo)]
        sources = [*sheet.ninpo, *sheet.reserve, *sheet.background, *sheet.special_tools, *secret]
        found: dict[str, Ninpo] = {}
        for source in sources:  # it grows, since an ailment can inflict another
            for effect in source.effects if isinstance(source, Ninpo) else ():
                if isinstance(effect, Afflict) and effect.own_ailment:
                    ailment = self.beside([sheet]).ailment(effect.own_ailment)
                    sources += [] if ailment.name in found else [ailment]
                    found[ailment.name] = ailment
        return tuple(found.values())

    def _all(
        self, sheet: NinjaSheet, entries: Sequence[str | Ninpo], kinds: Sequence[Kind], place: str
    ) -> tuple[Ninpo, ...]:
        found: list[Ninpo] = []
        for at, entry in enumerate(entries, 1):
            try:
                ninpo = self._one(sheet, entry, kinds)
            except BadInput as error:
                raise Misfit(f"{place}[{at}]", error.message) from None
            again = any(ninpo.name == earlier.name for earlier in found)
            found.append(_further_copy(ninpo) if again else ninpo)
        return tuple(found)

    def _one(self, sheet: NinjaSheet, entry: str | Ninpo, kinds: Sequence[Kind]) -> Ninpo:
        """Resolve one entry. What it says itself amends the definition of its name."""
        ninpo = Ninpo(name=entry) if isinstance(entry, str) else entry
        # What a player defines must not take on a secret definition that has the same name.
        known = Library()._by_name if sheet.own_sheet and ninpo.type else self._by_name
        if ninpo.provisional and fold(ninpo.name) in known:
            ninpo = replace(ninpo, effects=(), provisional=False)
        if not ninpo.effects and (saved := known.get(fold(ninpo.name))):
            said = {key: value for key, value in asdict(ninpo).items() if value != _UNSAID[key]}
            # `uses = 0` lifts the definition's limit.
            ninpo = replace(saved, **said | {"name": saved.name})
            ninpo = replace(ninpo, uses=ninpo.uses or "")
            ninpo.validate()
        if ninpo.type is None:
            names = [one.name for one in self._by_name.values() if one.type in kinds]
            raise BadInput("bad.unknown", name=ninpo.name, nearest=nearest(ninpo.name, names))
        if ninpo.type not in kinds:
            raise BadInput("bad.place", name=ninpo.name, type=ninpo.type, kinds=kinds)
        for effect in ninpo.effects:
            if isinstance(effect, Afflict) and effect.own_ailment:
                self.beside([sheet]).ailment(effect.own_ailment)
        return _with_skill(learned(ninpo), sheet.skills)


def _with_skill(ninpo: Ninpo, skills: Sequence[Skill]) -> Ninpo:
    """Fill in a skill that is the player's to choose: their first that fits."""
    if ninpo.skill and ninpo.field and FIELD_OF[ninpo.skill] is not ninpo.field:
        raise BadInput("bad.field", name=ninpo.name, field=ninpo.field)
    chosen = ninpo.skill_rule is SkillRule.CHOSEN or ninpo.type is Kind.ATTACK
    if ninpo.skill or not chosen or ninpo.skill_rule is SkillRule.RANDOM:
        return ninpo
    fitting = [skill for skill in skills if ninpo.field in (None, FIELD_OF[skill])]
    column = COLUMNS[FIELDS.index(ninpo.field) if ninpo.field else 0]
    return replace(ninpo, skill=(fitting or column)[0])


def _further_copy(ninpo: Ninpo) -> Ninpo:
    """Give a second copy of a ninpo on one sheet its `further` amounts."""
    effects = (
        replace(e, amount=e.further) if isinstance(e, Modify) and e.further is not None else e
        for e in ninpo.effects
    )
    return replace(ninpo, effects=tuple(effects))
