from collections import Counter

from core.dark_heresy.combat import locations


def test_each_location_has_its_share_of_the_hundred_in_order():
    shares = Counter(locations.at(roll) for roll in range(1, 101))
    assert list(shares.items()) == [
        ("head", 10),
        ("right_arm", 10),
        ("left_arm", 10),
        ("body", 40),
        ("right_leg", 15),
        ("left_leg", 15),
    ]
