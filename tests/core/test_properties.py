from typing import get_args

from core.long_run import PINNED, long_run
from core.random_runs import play, play_caged
from hypothesis import example, given, settings
from hypothesis import strategies as st

from surefoot import JumpKind
from surefoot._motion.event_log import BY_NAME

seeds = st.integers(0, 2**32)


@settings(max_examples=120)
@given(seeds)
@example(3516)
@example(4125)
@example(6015)
@example(22070)
@example(27556)
def test_stays_out_of_solids_mirrors_exactly_and_restores(seed):
    play(seed)


@settings(max_examples=25)
@given(seeds)
def test_so_do_moves_that_sense_and_shift_the_body(seed):
    play(seed, with_moves=True)


@settings(max_examples=60)
@given(seeds)
def test_never_passes_through_a_wall(seed):
    play_caged(seed)


def test_a_long_run_through_every_feature_has_its_pinned_checksum():
    checksum, seen = long_run()
    jumps = set(get_args(JumpKind))
    assert seen == BY_NAME.keys() - {"jumped", "stuck"} | jumps
    assert checksum == PINNED
