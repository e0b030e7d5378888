"""The bot against random legal play."""

from gyoji.engine.runtime.bots import BotReferee


def bot_wins(game, state, side, rng):
    """Whether `side` wins a match that the bot plays for it, while its foes choose at random."""

    def for_one_side(policy):
        def choose(state, me, question, rng):
            if me is state.gm or me.side == side:
                return policy(state, me, question, rng)
            return question.sample(rng)

        return choose

    bots = BotReferee(game, state, rng)
    bots.policies = {key: for_one_side(policy) for key, policy in game.bot.items()}
    bots.play_out()
    return state.winners == [side]
