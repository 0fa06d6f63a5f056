from boulevard.deals.levels import deals_of, next_deal


def test_no_deal_repeats_until_the_level_is_used_up():
    deals, dealt = deals_of("boulevard", "hard"), []
    for _ in range(2 * len(deals)):
        dealt.append(next_deal("boulevard", "hard", dealt, "player"))
    assert sorted(dealt[: len(deals)]) == sorted(dealt[len(deals) :]) == sorted(deals)


def test_players_get_different_deals():
    assert len({next_deal("boulevard", "easy", [], str(player)) for player in range(20)}) > 10
