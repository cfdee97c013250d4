import pytest

from thirtyone.words.safety import error_line, printable


@pytest.mark.parametrize("text", ["李雷", "محمد", "Zoë", "[bold]", "👨\u200d🔧", "می\u200cرود"])
def test_writing_in_any_script_is_kept(text):
    assert printable(text) == text


def test_what_would_act_on_a_screen_is_dropped():
    assert printable("a\x1b[2J\x07\x9b\u202e\udc80b\nc") == "a[2Jb c"


def test_an_error_suits_the_encoding():
    assert error_line("no 2♥", "utf-8") == "no 2♥"
    assert error_line("Zoë 李 2♥", "latin-1") == "Zoë ? 2H"
