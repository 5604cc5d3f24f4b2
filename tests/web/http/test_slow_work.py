from concurrent.futures import BrokenExecutor, Executor, Future

import pytest

from tests.helpers.site import TINY, win
from webapp.web.http.slow_work import MOST_QUEUED, SlowWork
from webapp.web.http.waiting import CAN_WAIT, Wait

TIME_IS_UP = {"environ_base": {CAN_WAIT: False}}


class Helper(Executor):
    """Does its jobs only when the test says so."""

    def __init__(self):
        self.queued = []

    def submit(self, work):
        self.queued.append((job := Future(), work))
        return job

    def finish(self):
        while self.queued:
            job, work = self.queued.pop()
            job.set_result(work())


@pytest.fixture
def helper():
    return Helper()


def use(app, helper):
    app.extensions["slow_work"] = SlowWork(lambda: helper)


def test_a_review_is_held_and_then_says_that_it_is_waiting(app, ann, helper):
    url = win(app, ann.start(TINY, mode="solo")).one("#review")["href"]
    use(app, helper)
    with pytest.raises(Wait):
        ann.get(url, environ_base={CAN_WAIT: True})
    waiting = ann.get(url, **TIME_IS_UP)
    assert (waiting.code, waiting.text("h1")) == (202, "The review is on its way")
    assert ("Refresh" in waiting.response.headers, len(helper.queued)) == (True, 1)
    helper.finish()
    assert ann.get(url, **TIME_IS_UP).all("[data-accuracy]")


def test_the_ending_says_that_its_accuracy_is_waiting(app, ann, helper):
    url = win(app, ann.start(TINY, mode="solo")).one("[data-figures]")["href"]
    use(app, helper)
    assert "waiting in a queue" in ann.get(url, **TIME_IS_UP).text("#figures")
    helper.finish()
    assert "Your accuracy was" in ann.get(url, **TIME_IS_UP).text("#figures")


@pytest.mark.usefixtures("noon")
def test_the_dailys_last_shot_does_not_wait_for_par_which_is_worked_out_once(app, ann, bob, helper):
    use(app, helper)
    ann.client.environ_base[CAN_WAIT] = False
    ending = win(app, ann.start(url="/daily"))
    assert (ending.all("[data-par]"), "still playing" in ending.text(".par")) == ([], True)
    helper.finish()
    par = ending.reload().one("[data-par]")["data-par"]
    use(app, helper)  # This stands for another worker.
    bob.client.environ_base[CAN_WAIT] = False
    assert win(app, bob.start(url="/daily")).one("[data-par]")["data-par"] == par


def test_a_job_is_tried_again_if_the_helper_was_killed(app, ann, helper):
    url = win(app, ann.start(TINY, mode="solo")).one("#review")["href"]
    use(app, helper)
    ann.get(url, **TIME_IS_UP)
    helper.queued.pop()[0].set_exception(BrokenExecutor())
    assert [ann.get(url, **TIME_IS_UP).code for _ in range(2)] == [202, 202]
    helper.finish()
    assert ann.get(url, **TIME_IS_UP).code == 200


def test_a_full_queue_takes_no_job_until_one_is_done(helper):
    queue = SlowWork(lambda: helper)
    jobs = [queue.submit(number, int) for number in range(MOST_QUEUED + 1)]
    assert (all(jobs[:-1]), jobs[-1], queue.submit(0, int)) == (True, None, jobs[0])
    helper.finish()
    assert queue.submit(MOST_QUEUED, int)
