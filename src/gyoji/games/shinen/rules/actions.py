"""What a character can do with an action, and how each choice looks."""

from collections.abc import Iterator

from msgspec import Struct

from gyoji.engine.menus import Menu
from gyoji.engine.prompts import Label
from gyoji.games.shinen.model.formulas import Formulas
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Deed
from gyoji.games.shinen.rules.attacks import price, weapon_of
from gyoji.games.shinen.rules.magic import Cast, cast_label, casts
from gyoji.text.message import Msg, Text, term

INTERRUPT_COST = 2


class Attack(Struct, frozen=True, tag="Attack"):
    """An attack as a choice, with the damage card that goes with it, if any."""

    target: str
    mental: bool = False
    card: int = 0

    @property
    def place(self) -> int:
        """Which of the sheet's weapons it is made with."""
        return 0


class OtherAttack(Attack, frozen=True, tag="OtherAttack"):
    """An attack with a weapon other than the first."""

    weapon: int = 1

    @property
    def place(self) -> int:
        return self.weapon


class Play(Struct, frozen=True, tag="Play"):
    """Playing a card that is an extra action in itself."""

    card: int


type Action = Attack | Cast | Play | Deed


def attack_on(foe: Character, mental: bool, card: int, place: int) -> Attack:
    return OtherAttack(foe.id, mental, card, place) if place else Attack(foe.id, mental, card)


def must_attack(state: ShinenState, who: Character) -> bool:
    """Whether they are berserk and have yet to attack, or to use a free action (SE-12)."""
    return bool(who.berserk and (who.free or (who.hand and not who.acted)) and state.foes(who))


class Actions(Menu[Action]):
    """The actions open to someone for whom each costs `cost`."""

    def __init__(self, state: ShinenState, who: Character, cost: int) -> None:
        self.state, self.who, self.cost = state, who, cost

    def __iter__(self) -> Iterator[Action]:
        state, who = self.state, self.who
        if who.actions >= self.cost:
            cards, kinds = self.damage_cards(), state.deck.kinds
            ways = [(False, 0), (True, 0)]
            ways += [(mental, c) for mental in (False, True) for c in cards if mental in kinds[c]]
            for place in range(len(who.sheet.all_weapons)):
                yield from (attack_on(foe, *way, place) for way in ways for foe in state.foes(who))
            if not who.berserk:
                yield from casts(state, who)
                yield from (Play(card) for card in state.deck.actions if card in who.hand)
        yield from (deed for deed in self._deeds() if not self.why_not(deed))

    def damage_cards(self) -> list[int]:
        """The cards that can go with an attack (SE-29). One cannot also buy its action."""
        who, kinds = self.who, self.state.deck.kinds
        cards = [card for card in who.hand if card in kinds]
        return sorted({*cards}) if cards and who.actions > self.cost else []

    def _deeds(self) -> list[Deed]:
        """The deeds that are shown, barred or not."""
        mends = [Deed.STAND] * self.who.prone + [Deed.PICK_UP] * self.who.disarmed
        on_own_turn = (Deed.REST, Deed.DELAY) if self.cost == 1 else ()
        return [*mends, Deed.MOVE, Deed.OTHER, *on_own_turn, Deed.END]

    def why_not(self, deed: Deed) -> str:
        """The key of the message that bars a deed, or "" if it is open (SE-12, SE-38)."""
        who = self.who
        if deed is Deed.END:
            return "barred.berserk" if self.cost == 1 and must_attack(self.state, who) else ""
        if who.berserk and deed not in (Deed.STAND, Deed.PICK_UP):
            return "barred.berserk"
        if who.actions < self.cost:
            return "barred.no_action"
        if deed is Deed.REST:
            return "barred.acted" if who.acted else "" if who.free else "barred.no_free"
        return "barred.prone" if deed is Deed.MOVE and who.prone else ""

    def barred(self) -> list[tuple[Action, Text]]:
        return [(deed, Msg(why)) for deed in self._deeds() if (why := self.why_not(deed))]

    def label(self, action: Action) -> Label:
        state, who = self.state, self.who
        if isinstance(action, Attack):
            return self._attack_label(action)
        if isinstance(action, Cast):
            return cast_label(state, who, action)
        if isinstance(action, Play):
            card = state.deck.faces[action.card]
            return Label(card.title, card.note, Msg("group.cards"), card=card)
        if action is Deed.END and self.cost > 1:
            return Label(Msg("choice.withdraw"), group=Msg("group.other"))
        hint = Msg(f"hint.deed.{action.name.lower()}", cost=price(who, self.cost))
        return Label(term(action), hint, Msg("group.other"))

    def _attack_label(self, attack: Attack) -> Label:
        state, who = self.state, self.who
        kind = "mental" if attack.mental else "normal"
        text = Msg(f"choice.{kind}", target=state.fighter(attack.target))
        weapon = weapon_of(state, who, attack.place)
        if attack.place:
            text = Msg("choice.with_weapon", attack=text, weapon=weapon)
        if attack.card:
            card = state.deck.faces[attack.card]
            text = Msg("choice.with_card", attack=text, card=card.title)
            return Label(text, card.note, Msg("group.cards"), card=card)
        is_usual = state.formulas == Formulas() and not (weapon.pierces or state.options.by_hand)
        numbers = {
            "effect": weapon.effect,
            "pierces": weapon.pierces,
            "cost": price(who, self.cost),
        }
        hint = Msg(f"hint.{kind}" if is_usual else "hint.attack", **numbers)
        return Label(text, hint, Msg(f"group.{kind}"))
