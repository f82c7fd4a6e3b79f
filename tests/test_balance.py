from tools.balance import crews, watches


def test_a_crew_that_chooses_well_is_convicted_least():
    none, lying_low, cover_ups, tampering, at_random, careful, early, _ = (
        crews.averages(policy, years=12)[0] for policy in crews.POLICIES.values()
    )
    assert min(none, lying_low, cover_ups) > max(tampering, at_random)
    assert min(tampering, at_random) > max(careful, early)


def test_no_one_pace_or_beat_is_best_for_both_disorder_and_the_gang():
    found = {name: watches.averages(policy, years=40) for name, policy in watches.POLICIES.items()}
    fewest_strikes, calmest = (min(found, key=lambda name: found[name][figure]) for figure in (0, 1))
    assert (fewest_strikes, calmest) == ("Cautious, on the turf", "Fast, in the worst districts")
    assert found[fewest_strikes][1] > 2 * found[calmest][1]
    assert found[calmest][0] > 4
