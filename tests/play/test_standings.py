from random import Random

from webapp.play.pairing.standings import pairs, standings
from webapp.storage.pairing.presence import Away
from webapp.storage.pairing.rooms import Member, MemberState

NOW = 100


def member(number, **changes):
    fields = dict.fromkeys(Member._fields) | {"wins": 0, "losses": 0, "hits": 0, "away": Away.NO}
    fields |= {"id": number, "state": MemberState.PLAYING, "free_since": 50, "seen": NOW}
    return Member(**fields | changes)


def paired(*members):
    return [{first.id, second.id} for first, second in pairs(members, NOW)]


def test_players_meet_the_nearest_score():
    members = [member(number, wins=wins) for number, wins in enumerate([5, 0, 4, 1])]
    assert paired(*members) == [{0, 2}, {1, 3}]


def test_the_odd_one_out_is_first_in_line():
    assert paired(member(1, wins=3), member(2, wins=3), member(3, free_since=10)) == [{3, 1}]


def test_nobody_is_paired_who_is_playing_paused_or_gone():
    busy = [member(1, game="g"), member(2, state=MemberState.PAUSED)]
    assert paired(member(0), *busy, member(3, seen=NOW - 9), member(4, away=Away.LEFT)) == []


def test_two_who_just_met_wait_a_moment_only_if_somebody_else_may_finish():
    both = [member(1, opponent=2, free_since=NOW), member(2, opponent=1, free_since=NOW)]
    assert paired(*both) == [{1, 2}]
    assert paired(*both, member(3, game="g")) == []
    assert paired(*(each._replace(free_since=NOW - 8) for each in both), member(3, game="g"))


def test_nobody_meets_their_last_opponent_if_another_is_free():
    rng = Random(0)
    for _ in range(300):
        count = rng.choice([4, 6, 8, 20])
        members = [member(n, opponent=n ^ 1, wins=rng.randrange(4)) for n in range(count)]
        rng.shuffle(members)
        found = paired(*members)
        assert sorted(n for pair in found for n in pair) == list(range(count))
        assert not any(first ^ 1 == second for first, second in found)


def test_hits_break_a_tie_and_equal_scores_share_a_rank():
    members = [member(0, hits=9), member(1, wins=1), member(2, wins=1), member(3, wins=1, hits=2)]
    ranked = [(each.rank, each.member.id) for each in standings(members, NOW)]
    assert ranked == [(1, 3), (2, 1), (2, 2), (4, 0)]
