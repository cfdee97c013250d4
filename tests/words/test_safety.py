import pytest

from thirtyone.words.safety import legible, printable


@pytest.mark.parametrize("text", ["李雷", "محمد", "Zoë", "[bold]", "👨\u200d🔧", "می\u200cرود"])
def test_writing_in_any_script_is_kept(text):
    assert printable(text) == text


def test_what_would_act_on_a_screen_is_dropped():
    assert printable("a\x1b[2J\x07\x9b\u202e\udc80b\nc") == "a[2Jb c"


@pytest.mark.parametrize(
    ("encoding", "written"),
    [("utf-8", "„König“ Zoë 李"), ("latin-1", '"König" Zoë ?'), ("ascii", '"Koenig" Zoe ?')],
)
def test_text_suits_the_encoding(encoding, written):
    assert legible("„König“ Zoë 李", encoding) == written
