"""`frozen` classes compare, hash and show as frozen dataclasses do."""

from dataclasses import field, replace

from tdgen.frozen import frozen


@frozen
class Pot:
    size: int
    label: str = field(default="", compare=False)


@frozen
class Jug(Pot):
    spout: bool = field(default=False, repr=False)


def test_equality_goes_by_class_and_compared_fields():
    assert {Pot(1, "a"), Pot(1, "b"), Pot(2), Jug(1)} == {Pot(1), Pot(2), Jug(1)}
    assert Pot(1) != Jug(1) != Jug(1, spout=True)
    assert Pot(1) != (1,)


def test_it_is_a_dataclass_with_the_usual_text():
    assert repr(replace(Jug(1, "tall", True), size=2)) == "Jug(size=2, label='tall')"
