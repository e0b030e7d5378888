"""Random play in two rooms: open moves in both, and secret ones that differ between them."""

from random import Random
from unittest.mock import patch

from gyoji import GyojiError, Match
from gyoji.engine.runtime import timeline
from gyoji.engine.runtime.dice_source import throw_with
from gyoji.engine.state import GM
from tests.support.play import open_prompts, random_answer, random_values
from tests.table.secrecy.pairs import HIDDEN, WORD


def done(*replies):
    assert all(reply["type"] == "done" for reply in replies), replies
    return replies


def hidden_ids(match):
    return [who.id for who in match.timeline.state.fighters if who.sheet.name == HIDDEN]


def rehearsed(room, act):
    """Try an act on a copy of the room's match, which throws the same dice. None if refused."""
    match = Match.at(room.match.timeline.record)
    try:
        act(match)
    except GyojiError:
        return None
    return match


def is_out(rooms, match):
    """Whether the rules have shown the secret to an outsider, as when a search finds it."""
    state = match.timeline.state
    seen = any(
        match.game.sees(state, seat, state.fighter(id_))
        for id_ in hidden_ids(match)
        for seat in rooms.outsiders
    )
    return seen or match.over or rooms.pair.is_out(state)


def lie_low(rooms):
    """Pass whenever a hidden fighter is asked. Only the time that this takes may differ."""
    room = rooms.both[1]
    for prompt in room.match.prompts(GM)[:1]:
        actor, question, *_ = room.match.asking(GM, prompt.id).open
        if actor.id in hidden_ids(room.match):
            value = question.write(question.default())
            done(room.clients[GM].send("answer", prompt=prompt.id, value=value))
            lie_low(rooms)


def answer(rooms, rng):
    """Answer one prompt at random. An insider who is asked different things takes the default."""
    lie_low(rooms)
    matches = [room.match for room in rooms.both]
    seat, _ = rng.choice(open_prompts(matches[0]))
    prompts = [match.prompts(seat)[0] for match in matches]
    asked = [
        match.asking(seat, p.id).open.question for match, p in zip(matches, prompts, strict=True)
    ]
    values = [question.write(question.default()) for question in asked]
    if prompts[0].fields == prompts[1].fields:
        values = [random_answer(matches[0], seat, prompts[0], rng)] * 2
    answers = list(zip(rooms.both, prompts, values, strict=True))
    for room, prompt, value in answers:
        after = rehearsed(room, lambda match, p=prompt, v=value: match.answer(seat, p.id, v))
        if after is None or is_out(rooms, after):
            return False
    for room, prompt, value in answers:
        done(room.clients[seat].send("answer", id=prompt.id, prompt=prompt.id, value=value))
    return True


def answer_when_offered(rooms, seat, values):
    """Give each room its own answer, and every default that must come before it."""
    for room, value in zip(rooms.both, values, strict=True):
        for _ in range(20):
            asked, prompt = open_prompts(room.match)[0]
            field = prompt.fields[0]
            offered = asked == seat and value in [choice.value for choice in field.choices]
            given = value if offered else field.default
            done(room.clients[asked].send("answer", id=prompt.id, prompt=prompt.id, value=given))
            if offered:
                break
        assert offered


def answer_and_undo(rooms, rng):
    return answer(rooms, rng) and done(*rooms.send(GM, "control", key="undo"))


def talk_in_secret(rooms, rng):
    """An insider whispers, rolls in secret and writes a palette, in other words in each room."""
    seat = rng.choice(rooms.pair.insiders)
    for room, word in zip(rooms.both, ("様子見", WORD), strict=True):
        client, speaker = room.clients[seat], seat
        if seat == GM and (hidden := hidden_ids(room.match)):
            speaker = hidden[0]
            done(client.send("dress", speaker=speaker, voice={"colour": "#123456"}))
        done(
            client.send("dress", speaker=seat, voice={"palette": word}),
            client.send("say", speaker=speaker, text="2d6 物音がする"),
            client.send("say", speaker=speaker, text=f"S{len(word)}d6 {word}"),
            client.send("say", speaker=speaker, text=f"S2d6 {word}", to=rooms.pair.insiders),
        )
        secret = client.lines[-1].get("secret") or client.lines[-2]["secret"]
        done(client.send("reveal", secret=secret))
        client.send("say", speaker=speaker, text=f"S2d6{word}")
    return True


def control_the_hidden(rooms, rng):
    """In the second room alone, the GM uses a control on a hidden fighter, and may undo it."""
    room = rooms.both[1]
    match = room.match
    if not (hidden := hidden_ids(match)):
        return False
    everyone = [who.id for who in match.timeline.state.fighters]

    def owner(choice):
        return str(choice.value).partition(".")[0]

    forms = [
        (form, field, choices)
        for form in match.controls(GM)
        for field in form.fields
        if sum(any(owner(c) in everyone for c in f.choices) for f in form.fields) == 1
        and (choices := [choice.value for choice in field.choices if owner(choice) in hidden])
    ]
    form, field, choices = rng.choice(forms)
    target = [rng.choice(choices)] if field.kind == "some" else rng.choice(choices)
    values = random_values(form.fields, rng) | {field.key: target}
    after = rehearsed(room, lambda copy: copy.control(GM, form.key, **values))
    # A secret roll is no leak, but undo would keep its dice for the next open one.
    if not after or is_out(rooms, after) or thrown(after) != thrown(match):
        return False
    done(room.clients[GM].send("control", key=form.key, values=values))
    rooms.compare(f"after {form.key} {values}")
    return done(room.clients[GM].send("control", key="undo"))


def thrown(match):
    return match.timeline.record.pending.thrown


def seat_late_player(rooms, name):
    """Add a player to both rooms, invite them and connect them. Returns their seat."""
    done(
        *rooms.send(
            GM, "control", key="add", values={"sheet": f'name = "{name}"\n{rooms.pair.late}'}
        )
    )
    seat = rooms.both[0].match.seats[-1]
    for room, reply in zip(rooms.both, done(*rooms.send(GM, "invite", seat=seat)), strict=True):
        room.tokens[f"old {name}"] = room.tokens[seat] = reply["token"]
        room.clients[seat] = room.connect(seat)
    return seat


def add_and_undo_a_seat(rooms, rng):
    """A late player leaves secrets behind and is undone. The next one is an outsider."""
    gone = seat_late_player(rooms, f"遅刻{rng.randrange(999)}")
    for room, word in zip(rooms.both, ("様子見", WORD), strict=True):
        client = room.clients[gone]
        own = next(seat for seat in client.state["seats"] if seat["id"] == gone)["fighters"]
        done(*(client.send("dress", speaker=s, voice={"palette": word}) for s in (gone, *own)))
        done(client.send("say", text=word, to=rooms.pair.insiders))
        done(client.send("say", text=f"S2d6 {word}"))
    done(*rooms.send(GM, "control", key="undo"))
    rooms.outsiders.append(seat_late_player(rooms, f"後任{rng.randrange(999)}"))
    rooms.compare("as the next late player")
    rooms.outsiders.pop()
    return done(*rooms.send(GM, "control", key="undo"))


MOVES = [
    *[answer] * 12,
    *[control_the_hidden] * 10,
    *[answer_and_undo] * 2,
    talk_in_secret,
    add_and_undo_a_seat,
]


def play(rooms, rng, moves):
    """Make each move in a random order, and compare after each. Returns those that fitted."""
    made = []
    for move in rng.sample(moves, len(moves)):
        with dice_from(rng.random()):
            if move(rooms, rng):
                made.append(move)
                rooms.compare(f"after move {len(made)}, {move.__name__}")
    return made


def dice_from(seed):
    """Start each input's dice afresh, so that an earlier secret roll does not shift them."""
    return patch.object(timeline, "throw_with", lambda _: throw_with(Random(seed)))
