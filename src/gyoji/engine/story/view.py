"""What a seat sees: the game's widgets, then the scene, the handouts and the GM's own script."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from gyoji.engine.handouts import Card, Secret
from gyoji.engine.scenes import IN_HAND, Coming, Role, Story
from gyoji.engine.secrets import SecretOf, is_out, name_of, secrets_of, title_of
from gyoji.engine.state import GM, State
from gyoji.engine.story import flow
from gyoji.engine.widgets import Action, FighterCard, Note, Notes, Roster, Tag, Widget
from gyoji.text.message import Msg, term

if TYPE_CHECKING:
    from gyoji.engine.game import Game

_ABSENT = Tag(Msg("engine.tag.absent"), "dim")
_UNSEEN = Tag(Msg("engine.tag.unseen"), "secret")
_CLOSED = Tag(Msg("engine.tag.closed"), "secret", Msg("engine.tag.closed_hint"))


def view(game: Game[Any], known: State[Any], seat: str) -> list[Widget]:
    """Draw a state that `story.known` has made."""
    story = known.story
    widgets = list(game.view(known, seat))
    if seat == GM or story.absent or story.closed or story.roles:
        widgets = [
            Roster([_marked(game, known, seat, card) for card in each.cards])
            if isinstance(each, Roster)
            else each
            for each in widgets
        ]
    if story.summary or story.number:
        talking = story.stage != "fight" and game.story.in_scene(known)
        notes = list(_story_notes(story, talking, seat == GM))
        talk = story.stage in ("talk", "lineup")
        widgets.append(Notes("story", Msg("engine.notes.story"), notes, talk))
    if story.cards:
        cards = [_handout(known, card, seat == GM) for card in story.cards]
        widgets.append(Notes("handouts", Msg("engine.notes.handouts"), cards))
    if seat == GM:
        widgets += _script(story)
    return widgets


def _action(control: str, *, ready: bool = True, **values: object) -> Action:
    return Action(Msg(f"engine.action.{control}"), control, values, ready)


def _marked(game: Game[Any], known: State[Any], seat: str, card: FighterCard) -> FighterCard:
    """Mark a card as out of the scene or closed and, for the GM, with what players cannot see."""
    story, tags, actions = known.story, [], []
    absent, unseen = card.id in story.absent, seat == GM and _is_unseen(game, known, card.id)
    role = story.role_of(card.id)
    for applies, tag, action in (
        (unseen, _UNSEEN, ""),
        (absent, _ABSENT, "call_back"),
        (card.id in story.closed, _CLOSED, "open_sheet"),
        (role and role.alias, role and _secret_tag("name", role.name), "reveal_name"),
        (role and role.side, role and _secret_tag("side", role.side), "reveal_side"),
    ):
        if applies and tag:
            tags.append(tag)
            actions += [_action(action, who=card.id)] if action and seat == GM else []
    if not tags:
        return card
    return replace(card, tags=[*card.tags, *tags], actions=actions, absent=absent, unseen=unseen)


def _secret_tag(what: str, value: str) -> Tag:
    return Tag(Msg(f"engine.tag.{what}", value=value), "secret")


def _is_unseen(game: Game[Any], known: State[Any], fighter_id: str) -> bool:
    fighter, players = known.fighter(fighter_id), [seat for seat in known.seats if seat != GM]
    return bool(players) and not any(game.sees(known, seat, fighter) for seat in players)


def _story_notes(story: Story, talking: bool, for_gm: bool) -> Iterator[Note]:
    if story.number:
        scene = story.scene
        title = Msg("engine.scene.opened", n=story.number, title=flow.title_of(scene))
        text = scene.get("text", "")
        edit = [_action("write_scene", ready=False, scene=IN_HAND)] if for_gm else []
        yield Note(IN_HAND, title, text, actions=edit, current=talking, notes=_private_notes(scene))
    if story.summary:
        yield Note("summary", Msg("engine.field.summary"), story.summary)


def _private_notes(scene: dict[str, Any]) -> Sequence[Note]:
    text = scene.get("notes")
    return [Note("notes", Msg("engine.field.notes"), text, unseen=True)] if text else ()


def _handout(known: State[Any], card: Card, for_gm: bool) -> Note:
    tags = [Tag(term(card.kind))] if card.kind else []
    if card.name and card.who:
        tags.append(Tag(name_of(known, card.who)))
    if card.holder or card.secret_holder:
        holder = name_of(known, card.holder) or Msg("engine.prize.unknown")
        tags.append(
            Tag(Msg("engine.prize.held", who=holder), "secret" if card.secret_holder else "plain")
        )
    secrets = [_secret(known, which, for_gm) for which in secrets_of(known, card)]
    former = Msg("engine.secret.former")
    secrets += [
        Note("former", former, s.text or "", unseen=not s.public, picture=s.picture)
        for s in card.former
    ]
    note = Note(
        card.id, title_of(known, card), card.text, tags, notes=secrets, picture=card.picture
    )
    if not for_gm:
        return note
    actions = [_action("show_handout", handout=card.id)] if card.offstage else []
    actions += [_action("hand_over_prize", ready=False, prize=card.id)] if card.is_prize else []
    actions.append(_action("write_handout", ready=False, handout=card.id))
    return replace(note, actions=actions, unseen=not is_out(known, card))


def _secret(known: State[Any], which: SecretOf, for_gm: bool) -> Note:
    secret, actions = which.secret, []
    if for_gm and not secret.public:
        actions.append(_action("give_secret", ready=False, secret=which.id))
        actions += [_action("reveal_secret", secret=which.id)] if is_out(known, which.card) else []
    if for_gm and which.card.replacements:
        first = f"{which.card.id}+1"
        actions.append(_action("swap_secret", ready=False, secret=which.id, replacement=first))
    text = Msg("engine.secret.unknown") if secret.text is None else secret.text
    unseen = secret.text is not None and not secret.public
    tags = _knowers(known, secret)
    return Note(which.id, which.label(), text, tags, actions, unseen, picture=secret.picture)


def _knowers(known: State[Any], secret: Secret) -> list[Tag]:
    if secret.public:
        return [Tag(Msg("engine.secret.public"), "good")]
    pairs = secret.knowers.items()
    return [Tag(name_of(known, id_), "plain" if openly else "secret") for id_, openly in pairs]


def _script(story: Story) -> Iterator[Notes]:
    """Draw what only the GM has: the scenes to come, and who waits offstage."""
    if story.directed:
        scenes = [_coming(each, at) for at, each in enumerate(story.coming)]
        yield Notes("scenes", Msg("engine.notes.scenes"), scenes)
    if waiting := [_waiting(role) for role in story.roles if role.waiting]:
        yield Notes("offstage", Msg("engine.notes.offstage"), waiting)


def _coming(coming: Coming, place: int) -> Note:
    scene, id_ = coming.written, coming.id
    tags = [Tag(Msg("engine.scene.fight"), "bad")] if scene.get("fight") else []
    tags += [Tag(name) for name in scene.get("cast", ())]
    actions = [_action("go_to_scene", scene=id_)]
    actions += [_action("move_scene", scene=id_, place=place)] if place else []
    actions += [_action("write_scene", ready=False, scene=id_), _action("skip_scene", scene=id_)]
    title, text = flow.title_of(scene), scene.get("text", "")
    notes, picture = _private_notes(scene), scene.get("stage", {}).get("picture", "")
    return Note(id_, title, text, tags, actions, unseen=True, notes=notes, picture=picture)


def _waiting(role: Role) -> Note:
    tags = [Tag(Msg("engine.tag.alias", value=role.alias))] if role.alias else []
    actions = [_action("bring_on", role=role.id), _action("write_sheet", ready=False, role=role.id)]
    return Note(role.id, role.name, "", tags, actions, unseen=True)
