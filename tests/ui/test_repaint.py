from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import BLEND_RGB_MULT, Surface, image

from game.ui import painters, sprites
from game.ui.repaint import repaint

WHOLE = (0, 0, 40, 40)
GROUND = (painters.fill, WHOLE, WHOLE, ((200, 200, 200),))
areas = st.tuples(*[st.integers(-5, 40)] * 2, *[st.integers(0, 14)] * 2)
inks = st.tuples(
    st.sampled_from([(250, 9, 9), (9, 250, 9), (128, 128, 128)]), st.sampled_from([0, BLEND_RGB_MULT])
)
marks = st.lists(
    st.tuples(st.just(painters.fill), areas, st.just(WHOLE) | areas, inks), min_size=1, max_size=6
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data(), marks)
def test_patching_gives_the_pixels_of_a_whole_painting(data, stock):
    patched, whole, before = Surface((40, 40)), Surface((40, 40)), None
    for _ in range(3):
        frame = [GROUND, *data.draw(st.lists(st.sampled_from(stock), max_size=7))]
        repaint(patched, frame, before)
        repaint(whole, frame, None)
        assert image.tobytes(patched, "RGB") == image.tobytes(whole, "RGB")
        before = frame


def test_pixels_far_from_a_change_are_left_alone():
    target = Surface((40, 40))
    repaint(target, [GROUND, (painters.fill, (0, 0, 5, 5), WHOLE, ((9, 9, 9),))], [GROUND])
    assert (target.get_at((2, 2))[:3], target.get_at((30, 30))[:3]) == ((9, 9, 9), (0, 0, 0))


def test_what_lies_under_a_card_shows_at_its_corners_and_through_an_outline():
    whole, card = (0, 0, 300, 300), (20, 20, 260, 260)
    ground = (painters.fill, whole, whole, ((200, 200, 200),))
    for fill, inside in (((9, 9, 9), (9, 9, 9)), (None, (250, 0, 0))):
        box = (sprites.paint_box, card, whole, (30, fill, (9, 9, 9), 2))
        dots = [(painters.fill, (at, at, 3, 3), whole, ((250, 0, 0),)) for at in (20, 150)]
        target = Surface((300, 300))
        repaint(target, [ground, box], None)
        repaint(target, [ground, *dots, box], [ground, box])
        assert (target.get_at((21, 21))[:3], target.get_at((151, 151))[:3]) == ((250, 0, 0), inside)
