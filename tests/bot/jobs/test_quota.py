import time
from collections import Counter

from bot.jobs.quota import SILENCE_SECONDS, Quota, Use, Verdict

ANSWER, NOTICE, SILENCE = Verdict


def verdicts(quota, number, chat=1, sender=1, date=0, kind="message"):
    return Counter(quota.judge(Use(kind, sender, chat if chat < 0 else None, date)) for _ in range(number))


def test_silence_lasts_its_stated_time():
    quota = Quota(10)
    assert verdicts(quota, 50) == {ANSWER: 10, NOTICE: 1, SILENCE: 39}
    assert verdicts(quota, 1, date=SILENCE_SECONDS - 2) == {SILENCE: 1}
    assert verdicts(quota, 10, date=SILENCE_SECONDS + 1) == {ANSWER: 10}


def test_a_backlog_that_was_sent_slowly_is_no_flood():
    quota = Quota(10)
    assert {quota.judge(Use("message", 1, None, second)) for second in range(500)} == {ANSWER}


def test_one_member_cannot_use_up_a_groups_quota():
    quota = Quota(10)
    assert verdicts(quota, 50, chat=-1)[ANSWER] == 5
    assert verdicts(quota, 5, chat=-1, sender=2) == {ANSWER: 5}
    assert verdicts(quota, 2, chat=-1, sender=3) == {NOTICE: 1, SILENCE: 1}
    assert verdicts(quota, 1, chat=3, sender=3) == {ANSWER: 1}


def test_a_user_has_one_quota_over_all_chats():
    quota = Quota(10)
    assert sum(verdicts(quota, 1, chat=-group)[ANSWER] for group in range(1, 30)) == 10


def test_typing_inline_does_not_use_up_the_quota_for_messages():
    quota = Quota(10)
    assert verdicts(quota, 100, kind="keystroke") == {ANSWER: 100}
    assert verdicts(quota, 10) == {ANSWER: 10}


def test_a_backlog_is_no_flood_when_the_bot_ran_through_the_outage(monkeypatch):
    quota, later = Quota(10), time.monotonic() + 7200
    verdicts(quota, 1, chat=-1)
    monkeypatch.setattr(time, "monotonic", lambda: later)
    verdicts(quota, 1, chat=-1, date=7200, kind="press")
    assert {quota.judge(Use("message", 1, -1, 60 * minute)) for minute in range(1, 100)} == {ANSWER}
