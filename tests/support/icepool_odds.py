"""A case's odds by icepool, written apart from `rules` to check it and to be timed beside it."""

import icepool


def case_odds(investigate, gather, dc, length_sides, meet_or_beat=False, strict_clock=False):
    """A die of (checks passed, last week), over the Lucky Break and the length."""
    skills = sorted((investigate, gather), reverse=True)

    def play(dc, length):
        def week(state):
            number, passes, cuts, over = state
            if over:
                return state

            def after(d20):
                margin = d20 + skills[passes] - dc if passes < 2 else -1
                passed = margin > 0 or (meet_or_beat and margin == 0)
                now_passes, now_cuts = passes + passed, cuts + passed * 3 * (margin // 5)
                counted = now_cuts if strict_clock or now_passes == 2 else 0
                return number + 1, now_passes, now_cuts, number + 1 >= length - counted

            return icepool.d20.map(after)

        ended = icepool.Die([(0, 0, 0, False)]).map(week, repeat=length, star=False)
        return ended.map(lambda state: (state[1], state[0]), star=False)

    return icepool.map(play, dc + icepool.d10 - icepool.d10, sum(icepool.d(sides) for sides in length_sides))
