from webapp.storage.games.recent import LONGEST_RECORD, MOST_MATCHES, RecentMatches


def test_it_forgets_the_oldest_match_and_never_keeps_a_huge_one():
    recent, huge = RecentMatches(), b"x" * (LONGEST_RECORD + 1)
    for record in [*(b"%d" % number for number in range(MOST_MATCHES + 1)), huge]:
        recent.add(record, "match")
    assert [recent.find(record) for record in (b"0", b"1", huge)] == [None, "match", None]
