"""Why a simulation of a scenario may say little about the real evening."""

from collections.abc import Iterator

from gyoji.foresight.results import Results
from gyoji.text.message import Msg


def caveats(results: Results) -> Iterator[Msg]:
    sheets = results.arena.scenario.fighters
    players = [sheet for sheet in sheets if not sheet.is_npc]
    foes = [s for s in sheets if s.is_npc and not s.bystander and s.side != results.arena.party]
    fought = results.tally.entrances
    absent = [s for s in foes if s.offstage and not any(n.startswith(s.name) for n in fought)]
    apart = foes and len(players) > 1 and len(set(results.arena.players_sides)) >= len(players)
    named = {
        "unarmed": [sheet for sheet in foes if not sheet.has_attack],
        "open_place": [sheet for sheet in sheets if sheet.own_sheet],
        "apart": players if apart else [],
        "offstage": absent,
    }
    if not results.tally.stages:
        yield Msg("foresight.caveat.no_fight")
    for key, those in named.items():
        if those:
            yield Msg(f"foresight.caveat.{key}", who=[sheet.name for sheet in those])
