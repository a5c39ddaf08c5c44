"""A move's notation and parts are its own, whatever moves were made before it."""

from collections import namedtuple

from explorer import Move


def test_equal_parts_of_other_types_keep_their_own_notation():
    assert [Move("keep", part) for part in (1, True, 1.0)] == ["keep 1", "keep True", "keep 1.0"]


def test_a_part_whose_class_is_written_again_in_a_notebook_is_of_the_new_class():
    Move("go", namedtuple("Square", "x y")(1, 2))
    assert Move("go", namedtuple("Square", "row column")(1, 2)).parts[0].row == 1
