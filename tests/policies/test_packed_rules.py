import pytest

from harness.games import values_of
from thirtyone import Rules
from thirtyone.engine.rules import OPTIONS
from thirtyone.policies.packed_rules import pack_rules


@pytest.mark.parametrize("name", OPTIONS)
def test_each_value_of_an_option_has_a_whole_number_of_its_own(name):
    values = values_of(OPTIONS[name])
    numbers = {getattr(pack_rules(Rules(**{"exchange": "widow", name: value})), name) for value in values}
    assert len(numbers) == len(values)
    assert {type(number) for number in numbers} == {int}
